//! The command line. `main` parses the arguments, and a file for each command turns its flags into a job.
//!
//! The flags that several commands share are in `flags`, `game_flags`, `bingo_flags`, `word_flags`, `rules` and
//! `choices`. `run` runs a job with them, `output_files` opens what it writes, `extension` reads the names of those
//! files, and `console` and `progress` write to standard error.
//!
//! The doc comments on clap's items are the text of the help: the first paragraph for `-h`, and all for `--help`. A
//! struct of shared flags has no doc comment, since clap would take it for the description of a command.

mod bingo;
mod bingo_flags;
mod boards;
mod choices;
mod console;
mod enumerate;
mod explore;
mod extension;
mod flags;
mod game_flags;
mod generate;
mod help;
mod main;
mod manual;
mod merge;
mod moves;
mod output_files;
mod patterns;
mod play;
mod players;
mod plies;
mod progress;
mod rules;
mod run;
mod show;
mod word_flags;
mod words;

pub use main::run;
