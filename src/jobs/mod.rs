//! The jobs. Each takes its options, declares its columns, finds its data in an input, and turns
//! records into rows. A [`Request`] says where the records come from and where the rows go.

pub mod bingo;
pub mod boards;
pub mod enumerate;
pub mod generate;
pub mod merge;
pub mod moves;
mod page;
mod perfect_play;
mod run;
mod setters;
mod side_file;
pub mod words;

pub use perfect_play::{Analyst, solver_for, too_large};
pub use run::{Request, Runnable, View};
