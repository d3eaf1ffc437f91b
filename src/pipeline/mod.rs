//! Chunks to workers and back in order. It knows no game.
//!
//! Every worker runs the same loop: read a block, cut it, judge it, number its rows, commit it.
//! Reading and judging are parallel. Cutting, numbering and committing are short steps that the
//! blocks pass in order, each behind a [`Turnstile`](turnstile::Turnstile). A worker holds one chunk
//! at a time, which bounds memory and keeps the chunk in that core's cache.

mod chunks;
mod delivery;
mod files;
mod inputs;
mod judge;
mod tasks;
mod turnstile;

pub use files::judge_files;
pub use inputs::{Inputs, Opener};
pub use judge::{Committed, Judge, Judged};
pub use tasks::run_tasks;
