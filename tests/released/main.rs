//! What was released keeps working: programs written against it, and the files that they stored.
//!
//! `transcript.txt` and `files/stored` were recorded once, from a release build of commit 9df8cea, and
//! `library.rs` was written against that commit. They are never recorded again or edited to suit a
//! change: if a test here fails, the change has broken a promise. A later release gets files of its own.
//!
//! What is meant for people (messages, tables, pictures, reports) is not pinned, and neither are the
//! results that were known to be wrong, such as the Elo ratings. The recording has `<any>` in their place.

mod commands;
mod library;
