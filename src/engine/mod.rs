//! Chunks to workers and back in order. It knows no game.
//!
//! Every worker runs the same loop: read a block, cut it, judge it, number its rows, commit it.
//! Reading and judging are parallel. Cutting, numbering and committing are short steps that the
//! blocks pass in order, each behind a [`Turnstile`](turnstile::Turnstile). A worker holds one chunk
//! at a time, which bounds memory and keeps the chunk in that core's cache.

mod delivery;
mod fast_path;
mod files;
mod generator;
mod inputs;
mod job;
mod run;
mod sequencer;
mod side_file;
mod tasks;
mod workers;

pub use fast_path::{Shortcut, take_shortcut};
pub use files::judge_files;
pub use generator::Generator;
pub use inputs::{Inputs, Opener};
pub use job::{Committed, Judge, Judged};
pub use run::{Request, Runnable, View};
pub use side_file::SideFile;
pub use tasks::run_tasks;
