//! The real binary, end to end. A file here mirrors each command, and the rest cover what all share.

mod analysis;
#[path = "../rules/arbitrary.rs"]
mod arbitrary;
mod bingo;
mod boards;
mod cell_kernels;
mod decks;
mod docs;
mod encodings;
mod endings;
mod enumerate;
mod evening;
mod explain;
#[cfg(target_os = "linux")]
mod files;
mod filters;
mod formats;
mod game_formats;
mod generate;
mod help;
mod input;
mod json;
mod kernels;
mod log_kernels;
mod merge;
mod moves;
mod output;
mod play;
mod players;
mod racks;
mod reading;
#[path = "../rules/reference.rs"]
mod reference;
mod renju;
mod replay;
mod reports;
mod searches;
#[path = "../rules/seeded.rs"]
mod seeded;
mod show;
mod solving;
mod standings;
mod support;
mod tallies;
mod training;
mod word_bingo;
mod words;
mod writers;
