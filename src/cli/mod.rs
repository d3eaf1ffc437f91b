//! The command line: a file for each command turns its flags into a job, and `run` opens its files.

mod bingo;
mod bingo_flags;
mod boards;
mod choices;
mod console;
mod enumerate;
mod flags;
mod generate;
mod main;
mod manual;
mod merge;
mod moves;
mod patterns;
mod play;
mod rules;
mod run;
mod words;

pub use main::run;
