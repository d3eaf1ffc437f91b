//! Where a job puts its rows. Each worker has a sink, and the collector empties it after each chunk.
//!
//! For each chunk, a sink goes through these steps:
//!
//! | Step | Called by | When |
//! |---|---|---|
//! | `Collector::restart` | the engine | before the chunk |
//! | `push`, `problem`, `push_verdicts` and the like | the job | in parallel |
//! | `number` | the engine | in input order |
//! | `encode` | the engine | in parallel |
//! | `Collector::commit` | the engine | in input order |
//!
//! A run that only counts needs neither `number` nor `encode`, and its counts stay in the sink from chunk to chunk.
//!
//! `job_sink` has the [`Sink`] itself, with all that a job or the engine calls. Its work is done in `state`, which
//! knows nothing of the type of the job's rows. `waiting` holds the rows that cannot be tested before their chunk's
//! turn. `verdict_cache` adds records by their verdict ids, and `combinations` counts those together with input
//! columns. `search` is for a job in which each record is a search of its own.

mod combinations;
mod job_sink;
mod search;
mod state;
mod verdict_cache;
mod waiting;

pub use combinations::{CachedRecords, RecordRows};
pub use job_sink::Sink;
pub use search::Search;
pub use state::{FilterResult, MAX_WORKER_GROUPS, SinkState};
