//! Runs a job over files or readers, as the command line does, and hands over typed rows. Nothing is printed.
//!
//! ```
//! use gridtally::batch::{Moves, Run, Value};
//! use gridtally::game::Rules;
//!
//! let log = "id,first,moves\ng1,mcts,14253\ng2,dqn,142596\ng3,mcts,55\n";
//! let (mut winners, mut problems) = (Vec::new(), Vec::new());
//! let totals = Run::new(Moves::new(Rules::TIC_TAC_TOE))
//!     .reader("log.csv", log.as_bytes())
//!     .select(["first", "plies"])
//!     .filter("result=A")
//!     .on_problem(|problem| problems.push((problem.line, problem.code)))
//!     .for_each_row(|row| {
//!         assert_eq!(row.get("plies"), Some(Value::Integer(5)));
//!         winners.extend(row.get("first").map(|name| name.to_string()));
//!     })?;
//! assert_eq!((winners, problems, totals.records), (vec!["mcts".to_owned()], vec![(4, "occupied")], 3));
//! # Ok::<(), gridtally::batch::Error>(())
//! ```
//!
//! A job has the columns of its command, and its messages name that command's flags. The work runs on
//! rayon's current pool, so `ThreadPool::install` sets the number of threads.

mod callbacks;
mod job;
mod run;

pub use crate::bingo::jobs::{Audit, Check, Odds, Prizes, Replay, Score, Simulate};
pub use crate::bingo::read::deck::DeckOptions;
pub use crate::error::{Error, ErrorKind};
pub use crate::game::jobs::boards::{Boards, Order};
pub use crate::game::jobs::enumerate::Enumerate;
pub use crate::game::jobs::moves::Moves;
pub use crate::game::jobs::players::{Compare, Review, ScoreBy, Standings};
pub use crate::game::jobs::{Explore, Plies};
pub use crate::game::position::First;
pub use crate::merge::Merge;
pub use crate::output::{Problem, Row, Totals, Value};
pub use crate::words::jobs::{Anagrams, CommonLetters, Find, Letters, Rack};
pub use crate::words::read::options::WordOptions;
pub use job::Job;
pub use run::Run;
