//! What the jobs on move logs share: `moves`, `plies`, `explore`, `show` and those of `players`.
//!
//! On the general path, a [`GameJudge`](judge::GameJudge) reads a record's moves, replays them and fills in a
//! [`Verdict`](verdict::Verdict). It does only the work that the output depends on. On the fast path, kernels give each
//! game of a batch a key, and only the first game that has each key is judged. Where no key can stand for the output,
//! the kernels still read the moves, and each game is replayed.
//!
//! | Files | Purpose |
//! |---|---|
//! | `options` | [`Moves`](options::Moves), the options of all these jobs |
//! | `judge`, `explain` | The general path, and its messages about bad games |
//! | `judge_plan`, `scratch` | Where an input has what the judge reads, and what each worker keeps |
//! | `recorded` | The column of recorded results, and what its labels mean |
//! | `verdict`, `misses` | What is known of a game and the columns that show it; the kinds of bad move |
//! | `needs`, `verdict_builder` | Which parts of a verdict are wanted, and the work to fill them in |
//! | `formatter` | Moves as text |
//! | `solving` | Perfect play on the games of a chunk |
//! | `remarks`, `examples`, `repeats` | What is gathered for the end of a run: warnings, the worst blunders, and games that come again |
//! | `fast_plan`, `keys` | The fast path, from a batch of records to a key for each game |
//! | `own_rules` | Games that say what their rules are, as in SGF |

pub mod examples;
mod explain;
pub mod fast_plan;
pub mod formatter;
pub mod judge;
pub mod judge_plan;
pub mod keys;
pub mod misses;
pub mod needs;
pub mod options;
pub mod own_rules;
pub mod recorded;
pub mod remarks;
pub mod repeats;
pub mod scratch;
pub mod solving;
pub mod verdict;
mod verdict_builder;
