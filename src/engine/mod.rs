//! Chunks to workers and back in order. It knows no game.
//!
//! Every worker runs the same loop: read a block, cut it, judge it, number its rows, commit it.
//! Reading and judging are parallel. Cutting, numbering and committing are short steps that the
//! blocks pass in order, each behind a [`Sequencer`](turnstile::Turnstile). A worker holds one chunk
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

pub use fast_path::{FastPath, run_fast_path};
pub use files::process_inputs;
pub use generator::Generator;
pub use inputs::{Inputs, Opener};
pub use job::{ChunkResult, CommittedChunk, RecordJob};
pub use run::{Request, Runnable, View};
pub use side_file::SideFile;
pub use tasks::run_tasks;
