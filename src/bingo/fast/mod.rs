//! The vector code for decks of numbers.
//!
//! - `fast_path` shares a chunk between the kernel and the general path, for `bingo score`.
//! - `kernel` plays 32 cards at once against one order of calls. `grid_tokens` reads grids for it, and `row_rules`
//!   picks the rows of a table that it may take.
//! - `simulation` plays each card against 256 orders of calls at once, for `bingo simulate`.

mod fast_path;
mod grid_tokens;
mod kernel;
mod row_rules;
mod simulation;

pub use fast_path::{CardConsumer, DeckFastPlan, DeckFastScratch};
pub use kernel::{CardKernel, NOT_WON, PlayedCards};
pub use simulation::{BATCH_GAMES, GameOutcome, MAX_BALLS, Simulation};
