//! Runs a job: hands chunks of records to worker threads, and takes their results back in input order. It knows
//! no subject.
//!
//! Every worker runs the same loop, on one chunk at a time. That bounds memory, and keeps the chunk in the cache of
//! the worker's core.
//!
//! ```text
//! read a block -> cut -> process -> number -> encode -> commit
//!   parallel    in order  parallel  in order  parallel  in order
//! ```
//!
//! The steps that go in order are short. Each block takes a ticket when it is read, and passes those steps in the
//! order of the tickets, so no result depends on the threads.
//!
//! | File | What it does |
//! |---|---|
//! | `request`, `run` | What a job is asked, and one run of it. Start here. |
//! | `job` | [`RecordJob`], which a job implements to turn records into rows |
//! | `inputs`, `opener` | List and open the inputs |
//! | `reading` | Detects the inputs, and has the job plan for each group of them |
//! | `explanation` | The text of `--explain` |
//! | `chunks` | Shares the inputs out among the workers, in chunks of whole records |
//! | `worker` | What a worker does with one chunk |
//! | `dyn_job` | Hides the types of a job from `reading`, so that it is not compiled for each job |
//! | `delivery`, `sequencer` | Start the workers, and keep their results in order |
//! | `fast_path` | Shares a chunk's records between a job's fast path and its general path |
//! | `verdict_cache` | Remembers the row of the first record with each key, for the fast paths |
//! | `tasks` | Workers for rows that are computed and not read |
//! | `side_file`, `generator` | A short file that a flag names, and the loop of `generate` |

mod chunks;
mod delivery;
mod dyn_job;
mod explanation;
mod fast_path;
mod generator;
mod inputs;
mod job;
mod opener;
mod reading;
mod request;
mod run;
mod sequencer;
mod side_file;
mod tasks;
mod verdict_cache;
mod worker;

pub use fast_path::{FastPath, run_fast_path};
pub use generator::Generator;
pub use inputs::Inputs;
pub use job::{ChunkResult, CommittedChunk, RecordJob};
pub use opener::Opener;
pub use request::{Request, Runnable, View};
pub use run::EndedRun;
pub use side_file::SideFile;
pub use tasks::run_tasks;
pub use verdict_cache::{VerdictCache, VerdictKey, cache_every_key};
