//! Games of k in a row: tic-tac-toe, Connect Four, gomoku, and any board up to 26x26.
//!
//! Cells count from 0, row by row from the top left. Player A moves first.
//!
//! ```
//! use gridtally::game::{Game, IllegalMove, Outcome, Rules};
//!
//! let mut game = Game::new(Rules::TIC_TAC_TOE);
//! for cell in [0, 6, 4, 7, 8] {
//!     game.play(cell)?;
//! }
//! // X . .
//! // . X .
//! // O O X
//! assert_eq!(game.outcome(), Outcome::AWins);
//! assert_eq!(game.winning_cells(), [0, 4, 8]);
//! assert_eq!(game.play(1), Err(IllegalMove::AfterEnd));
//! # Ok::<(), IllegalMove>(())
//! ```

mod blunder;
mod board;
mod cell;
mod census;
pub(crate) mod drawing;
mod fast;
pub(crate) mod jobs;
pub(crate) mod moves;
pub(crate) mod notation;
mod opening;
mod player;
pub(crate) mod position;
mod progress;
mod rating;
mod reach;
pub(crate) mod read;
mod replay;
mod review;
mod rules;
pub(crate) mod solver;
mod tree;

pub use cell::Cell;
pub use notation::Notation;
pub use player::Player;
pub use progress::{Game, IllegalMove, Outcome};
pub use read::transcript::InvalidGame;
pub use rules::{InvalidRules, Rules};
pub use solver::{Solution, Solver};
