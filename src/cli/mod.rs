//! The command line: a file for each command turns its flags into a job, and `run` opens its files.

mod bingo;
mod bingo_flags;
mod boards;
mod choices;
mod console;
mod enumerate;
mod explore;
mod flags;
mod game_flags;
mod generate;
mod main;
mod manual;
mod merge;
mod moves;
mod patterns;
mod play;
mod plies;
mod rules;
mod run;
mod show;
mod words;

pub use main::run;
