//! The jobs on games.

pub mod boards;
pub mod enumerate;
mod explore;
pub mod generate;
pub mod moves;
mod plies;
mod results;
mod show;
pub mod solver_pool;
pub mod standings;

pub use explore::Explore;
pub use plies::Plies;
pub use show::Show;
