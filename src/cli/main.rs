//! The commands, and the one place where errors become exit codes.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::console::Console;
use super::run::Status;
use super::{bingo, boards, enumerate, explore, generate, manual, merge, moves, play, players, plies, show, words};
use crate::error::{Error, ErrorKind, Result};

const EXAMPLES: &str = "\
Examples:
  gridtally moves games.txt --summary
  gridtally standings log.csv.gz --report report.html
  gridtally words rack 'retina?' words.txt
  gridtally bingo score deck.csv --calls calls.txt --pattern line --top 3

Exit codes:
  0  done, no problems
  1  done, but some records had a problem
  2  not done";

/// The exit code of a command that could not be done. [`Status`] has the other two.
const NOT_DONE: u8 = 2;

/// Fast batch analysis of tic-tac-toe, Connect Four and gomoku logs, word lists and bingo decks
#[derive(Parser)]
#[command(name = "gridtally", version, after_help = EXAMPLES, max_term_width = 110)]
// The flags that `--explain` prints may be added to a command that has some of them already.
#[command(args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Worker threads; the output does not depend on it [default: one for each core]
    #[arg(long, short = 'j', global = true, value_name = "N", help_heading = "Running", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Drop notices and progress
    #[arg(long, short, global = true, help_heading = "Running")]
    quiet: bool,

    /// Print what was detected in each input, as flags
    #[arg(long, short, global = true, help_heading = "Running")]
    verbose: bool,
}

// With `defer`, only the flags of the command that runs are built, which is a good part of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Judge move logs: who won each game, and whether every move was legal
    Moves(moves::Command),
    /// Rank the players of a log, with Elo ratings
    Standings(players::StandingsCommand),
    /// Test whether one player is stronger than another, and whether their match can stop
    Compare(players::CompareCommand),
    /// Measure how well the moves were played: by player, training step or phase
    Review(players::ReviewCommand),
    /// List every move of every game, with the position before it and what was wrong with it
    Plies(plies::Command),
    /// Show what was played from a position, and how each move scored
    Explore(explore::Command),
    /// Draw one game with its stones numbered, and list its flagged moves
    Show(show::Command),
    /// Judge positions: who has a line, and whether play can reach them
    Boards(boards::Command),
    /// List or count every game or position
    Enumerate(enumerate::Command),
    /// Play a game at the terminal
    Play(play::Command),
    #[command(subcommand)]
    Words(words::Command),
    #[command(subcommand)]
    Bingo(bingo::Command),
    #[command(subcommand)]
    Generate(generate::Command),
    /// Add up the --by or --summary outputs of the parts of a job
    Merge(merge::Command),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print a manual page
    Man(manual::Man),
}

/// Runs the `gridtally` command with `arguments`, the first of which is the program's name.
///
/// It reads and writes the process's standard streams, as the command does. The exit code is 0 if it
/// is done, 1 if it is done but some records had a problem, and 2 if it is not done.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            // Clap hands over `--help` and `--version` as errors too, but prints them to standard output.
            return if error.use_stderr() { ExitCode::from(NOT_DONE) } else { ExitCode::SUCCESS };
        }
    };
    let console = Console::new(cli.quiet, cli.verbose);
    let result = thread_pool(cli.threads).and_then(|pool| pool.install(|| cli.command.run(&console)));
    match result {
        Ok(status) => ExitCode::from(status as u8),
        // Whoever reads the output has had enough, as with `| head`.
        Err(error) if error.kind() == ErrorKind::ClosedPipe => ExitCode::SUCCESS,
        Err(error) => {
            console.say(&format!("gridtally: {error}"));
            ExitCode::from(NOT_DONE)
        }
    }
}

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    let threads = match threads {
        Some(threads) => usize::from(threads),
        None => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
    };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| Error::usage(format!("cannot start {threads} threads ({error}); lower --threads")))
}

impl Command {
    fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Moves(command) => command.run(console),
            Self::Standings(command) => command.run(console),
            Self::Compare(command) => command.run(console),
            Self::Review(command) => command.run(console),
            Self::Plies(command) => command.run(console),
            Self::Explore(command) => command.run(console),
            Self::Show(command) => command.run(console),
            Self::Boards(command) => command.run(console),
            Self::Enumerate(command) => command.run(console),
            Self::Play(command) => command.run(),
            Self::Words(command) => command.run(console),
            Self::Bingo(command) => command.run(console),
            Self::Generate(command) => command.run(console),
            Self::Merge(command) => command.run(console),
            Self::Completions(command) => command.run(Cli::command()),
            Self::Man(command) => command.run(Cli::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_help_has_examples_that_parse() {
        fn check(command: &clap::Command) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples: Vec<&str> = help
                .lines()
                .filter_map(|line| line.strip_prefix("  "))
                .filter(|line| line.starts_with("gridtally "))
                .collect();
            assert!(!examples.is_empty(), "{} has no examples", command.get_name());
            for example in examples {
                let words = example
                    .split(' ')
                    .take_while(|word| !["|", ">"].contains(word))
                    .map(|word| word.trim_matches('\''));
                super::Cli::command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{example}: {error}"));
            }
            for subcommand in command.get_subcommands() {
                check(subcommand);
            }
        }
        super::Cli::command().debug_assert();
        let mut command = super::Cli::command().disable_help_subcommand(true);
        command.build();
        check(&command);
    }
}
