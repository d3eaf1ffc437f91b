//! The vector code for decks of numbers.
//!
//! - `fast_path` shares a chunk between the kernel and the general path, for `bingo score`.
//! - `kernel` plays 32 cards at once against one order of calls. `grid_tokens` reads grids for it, `card_rows`
//!   reads the cards of tables and JSON, and `written_size` and `row_rules` pick those that it may take.
//! - `simulation` plays each card against 256 orders of calls at once, for `bingo simulate`. `replay` runs that
//!   kernel on the calls of a log, and names the winners.

mod card_rows;
mod fast_path;
mod grid_tokens;
mod kernel;
mod replay;
mod row_rules;
mod simulation;
mod written_size;

pub use fast_path::{CardConsumer, DeckFastPlan, DeckFastScratch};
pub use kernel::{CardKernel, NOT_WON, PlayedCards};
pub use replay::{BallIndexes, FirstWinners};
pub use simulation::{BATCH_GAMES, GameOutcome, MAX_BALLS, Simulation};
