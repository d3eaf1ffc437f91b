//! What was released keeps working: programs written against it, and the files that they stored.
//!
//! Each release has a folder, named by its commit. Its `transcript.txt` and `files/stored` were recorded
//! once, from a release build of that commit, and its `library.rs` was written against it. They are never
//! recorded again or edited to suit a change: if a test here fails, the change has broken a promise.
//! A later release gets a folder of its own, with what it adds.
//!
//! What is meant for people (messages, tables, pictures, reports) is not pinned, and neither are the
//! results that were known to be wrong, such as the Elo ratings of 9df8cea. The recording has `<any>` in
//! their place, or leaves the command out.

mod commands;
#[path = "9df8cea/library.rs"]
mod library_9df8cea;
#[path = "ffd2897/library.rs"]
mod library_ffd2897;
