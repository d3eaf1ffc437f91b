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
  gridtally standings log.csv --report report.html
  gridtally moves games.txt --summary
  gridtally bingo score deck.csv --calls calls.txt --prizes line,full-house
  gridtally words rack 'retina?' words.txt

The exit code is 0 when done, 1 when done but some records had a problem, and 2 when not done.";

/// The exit code of a command that could not be done. [`Status`] has the other two.
const NOT_DONE: u8 = 2;

/// Lists the flags that every command has after its own.
const GLOBAL_FLAG_ORDER: usize = 900;

/// Check game logs and rate their players, audit bingo decks and search word lists, fast
#[derive(Parser)]
#[command(name = "gridtally", version, after_help = EXAMPLES, max_term_width = 110)]
// The flags that `--explain` prints may be added to a command that has some of them already.
#[command(args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Worker threads; the output does not depend on it [default: one for each core]
    #[arg(long, short = 'j', global = true, hide_short_help = true, display_order = GLOBAL_FLAG_ORDER)]
    #[arg(value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Drop notices and progress
    #[arg(long, short, global = true, hide_short_help = true, display_order = GLOBAL_FLAG_ORDER)]
    quiet: bool,

    /// Print what was detected in each input, as flags
    #[arg(long, short, global = true, hide_short_help = true, display_order = GLOBAL_FLAG_ORDER)]
    verbose: bool,
}

// With `defer`, only the flags of the command that runs are built, which is a good part of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Who is best? Rank the players of a game log, with Elo ratings
    Standings(players::StandingsCommand),
    /// Is the new one better? Test one player against another
    Compare(players::CompareCommand),
    /// How well did each play? Accuracy by player, training step or phase
    Review(players::ReviewCommand),
    /// Who won each game of tic-tac-toe, Connect Four or gomoku, and was it legal?
    Moves(moves::Command),
    #[command(subcommand)]
    Bingo(bingo::Command),
    #[command(subcommand)]
    Words(words::Command),
    /// Draw one game with its stones numbered, and name its blunders
    Show(show::Command),
    /// List every move, with the position before it and what was wrong with it
    Plies(plies::Command),
    /// Count what was played from a position, and how each move scored
    Explore(explore::Command),
    /// Judge positions: who has a line, and whether play can reach them
    Boards(boards::Command),
    /// List or count every game or position
    Enumerate(enumerate::Command),
    /// Play a game at the terminal
    Play(play::Command),
    #[command(subcommand)]
    Generate(generate::Command),
    /// Add up the results of a job that was split into parts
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
    fn the_flags_of_every_command_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
