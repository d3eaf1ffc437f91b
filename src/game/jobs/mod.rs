//! The jobs on games, each of which is a command.
//!
//! - `moves` gives a row for each game of a log, `plies` a row for each move, `explore` a row for each move that was
//!   played from one position, and `show` a drawing of one game. `logs` holds what these four share.
//! - `players` has `standings`, `compare` and `review`, which count the rows of `moves` and `plies`.
//! - `boards` judges positions, `enumerate` lists all games or positions, and `generate` writes test data.
//! - `results` names the results of games and counts them, and `standings` ranks players by those counts.
//! - `solver_pool` spreads searches for perfect play over the cores.

pub mod boards;
pub mod enumerate;
mod explore;
pub mod generate;
mod logs;
pub mod moves;
pub mod players;
mod plies;
pub mod results;
mod show;
pub mod solver_pool;
pub mod standings;

pub use explore::Explore;
pub use plies::Plies;
pub use show::Show;
