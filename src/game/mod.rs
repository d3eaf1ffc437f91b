//! Games of k in a row: tic-tac-toe, Connect Four, gomoku, renju, and any board up to 26x26.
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
//!
//! [`Rules`] describes a game, [`Game`] plays one, [`Notation`] reads and writes its moves, and [`Solver`] knows
//! perfect play where the board is small enough.

// The source is in four layers, and each uses only those before it.
//
// 1. The files at this level know the game and nothing of inputs or outputs.
//
//    Playing       `rules`, `cell`, `player`, `outcome`
//                  `board`            stones as bitboards, and the search for lines
//                  `renju`            the moves that Black may not make
//                  `state`            `Game`, which takes only legal moves
//    Writing       `notation`         moves as text
//                  `drawing`          boards as text
//                  `position_text`    a board on one line, kept up to date move by move
//    Logged games  `moves`            moves as they were read, legal or not
//                  `replay`           plays them until one is illegal, and shows each to a visitor
//                  `threats`          the cells on which a player would win
//                  `review`           counts missed wins, missed blocks and mistakes
//                  `blunder`          picks the worst move
//                  `opening`          turns the first moves into a key to count by
//                  `target_position`  tests whether a game passes through a position
//    Lone boards   `position`         who has a line, and whether play can reach the board
//    All games     `tree`             which moves to follow from a position
//                  `position_key`     a position packed for hashing and sorting
//                  `walk`             lists the games one by one
//                  `census`           counts them without listing them
//                  `estimate`         predicts how much there is to list or count
//    Strength      `solver/`          perfect play and forced wins
//                  `rating/`          Elo ratings from results
//
// 2. `read/` finds moves and boards in records, and parses the games' own file formats.
// 3. `fast/` has the vector kernels, which read and play many games at once.
// 4. `jobs/` has the commands: their options, their columns, and how a record becomes rows.

mod blunder;
pub(crate) mod board;
mod cell;
mod census;
pub(crate) mod drawing;
mod estimate;
mod fast;
pub(crate) mod jobs;
pub(crate) mod moves;
pub(crate) mod notation;
mod opening;
mod outcome;
mod player;
pub(crate) mod position;
mod position_key;
mod position_text;
mod rating;
pub(crate) mod read;
mod renju;
mod replay;
mod review;
mod rules;
pub(crate) mod solver;
mod state;
mod target_position;
mod threats;
mod tree;
mod walk;

pub use cell::Cell;
pub use notation::Notation;
pub use outcome::Outcome;
pub use player::Player;
pub use read::transcript::InvalidGame;
pub use rules::{InvalidRules, Rules};
pub use solver::{Solution, Solver};
pub use state::{Game, IllegalMove};
