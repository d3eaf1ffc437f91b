//! `enumerate`: every game or position of some rules, listed or counted. It reads no input.
//!
//! - `job` has the options, and chooses between the two methods.
//! - `games` lists games, by walking the tree in parallel.
//! - `layers` does the rest with a census, a ply at a time: it counts games, and counts or lists positions.
//! - `limits` refuses a job that is too large before it starts.
//! - `rows` has the row and its columns.

mod games;
mod job;
mod layers;
mod limits;
mod rows;

pub use job::Enumerate;
