//! `gridtally play`: a game at the terminal.

use std::fs::File;
use std::io::{BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::rules::RuleFlags;
use super::run::Status;
use crate::error::{Error, Result};
use crate::game::drawing::draw_board;
use crate::game::jobs::solver_pool::solver_for;
use crate::game::position::MARKS;
use crate::game::solver::Solver;
use crate::game::{Game, Outcome};
use crate::output::{Colour, Destination, Style};
use crate::random::Random;
use crate::text::{excerpt, joined, printable};

const EXAMPLES: &str = "\
Examples:
  gridtally play
  gridtally play --opponent perfect --second
  gridtally play --opponent random --seed 7 --log games.txt";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Opponent {
    Human,
    Random,
    Perfect,
}

/// Play a game at the terminal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// Who plays the other side
    #[arg(long, default_value = "human")]
    opponent: Opponent,

    /// Play O, and let the computer start
    #[arg(long)]
    second: bool,

    /// Make the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Append the game to this file, as a line that `moves` reads
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleFlags,
}

impl Command {
    pub fn run(self) -> Result<Status> {
        let rules = self.rules.rules()?;
        let solver =
            (self.opponent == Opponent::Perfect).then(|| solver_for(rules, "--opponent perfect")).transpose()?;
        // A log that cannot be written should fail before the game, not after it.
        let log = self
            .log
            .as_deref()
            .map(|path| open_log(path).map_err(|error| Error::writing(&path.display().to_string(), error)))
            .transpose()?;
        let mut random = Random::new(
            self.seed.unwrap_or_else(|| std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)),
        );
        let (screen, mut game) = (Destination::open(None)?, Game::new(rules));
        let style = Style::new(screen.is_terminal());
        let draw = |game: &Game| {
            format!(
                "\n{}",
                draw_board(game.board(), |player, mark| style.paint([Colour::Cyan, Colour::Yellow][player], &mark))
            )
        };
        while game.outcome() == Outcome::Pending {
            if self.opponent != Opponent::Human && game.seat_to_move() != usize::from(self.second) {
                let cell = choose(&game, solver.as_ref(), &mut random);
                screen.write(
                    format!("{} plays {}.\n", MARKS[game.seat_to_move()], rules.choice_of(cell) + 1).as_bytes(),
                )?;
                game.play_cell(cell).map_err(Error::usage)?;
                continue;
            }
            screen.write(draw(&game).as_bytes())?;
            if !ask(&mut game, &screen)? {
                break;
            }
        }
        let ending = match game.outcome() {
            Outcome::Pending => "\nThe game was left unfinished.\n".to_owned(),
            Outcome::Draw => draw(&game) + "It's a draw.\n",
            winner => format!("{}{} wins!\n", draw(&game), winner.mark_name()),
        };
        if let Some(mut log) = log.filter(|_| game.plies() > 0) {
            let line = joined(game.played().iter().map(|&cell| rules.choice_of(cell.into()) + 1), " ") + "\n";
            log.write_all(line.as_bytes()).map_err(|error| Error::writing("the log", error))?;
        }
        screen.write(ending.as_bytes()).map(|()| Status::Clean)
    }
}

/// Opens the log at the start of a line.
fn open_log(path: &Path) -> std::io::Result<File> {
    let (mut log, mut last) = (File::options().read(true).append(true).create(true).open(path)?, [b'\n']);
    if path.is_file() && log.seek(SeekFrom::End(-1)).is_ok() {
        log.read_exact(&mut last)?;
    }
    log.write_all(if last == [b'\n'] { b"" } else { b"\n" }).map(|()| log)
}

/// Any move, or with a solver one of the best.
fn choose(game: &Game, solver: Option<&Solver>, random: &mut Random) -> usize {
    let mut cells = Vec::new();
    game.board().playable(&mut cells);
    if let Some(solver) = solver {
        let best = solver.score(game.board(), game.seat_to_move());
        cells.retain(|&cell| solver.score_move(game.board(), game.seat_to_move(), cell.into()) == best);
    }
    random.pick(&cells).into()
}

/// Asks until a move has been played. False if the player has left.
fn ask(game: &mut Game, screen: &Destination) -> Result<bool> {
    let choices = game.board().rules().choices();
    loop {
        screen.write(format!("{} to move (1-{choices}, q quits): ", MARKS[game.seat_to_move()]).as_bytes())?;
        let mut line = Vec::new();
        std::io::stdin().lock().read_until(b'\n', &mut line).map_err(|error| Error::reading("<stdin>", error))?;
        let entry = String::from_utf8_lossy(&line).trim().to_lowercase();
        if line.is_empty() || ["q", "quit", "exit"].contains(&entry.as_str()) {
            return Ok(false);
        }
        let complaint = match entry
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=choices).contains(number))
            .map(|number| game.play(number - 1))
        {
            Some(Ok(())) => return Ok(true),
            Some(Err(illegal)) => format!("Not {entry}: {illegal}."),
            None => format!("{} is not a number from 1 to {choices}.", excerpt(&entry)),
        };
        screen.write(format!("{} Try again.\n", printable(&complaint)).as_bytes())?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    /// Tries every move of the human against several of the computer's choices. Returns the games played.
    fn play_all(game: &Game, computer: usize, solver: &Solver, random: &mut Random) -> usize {
        if game.outcome() != Outcome::Pending {
            assert_ne!(game.outcome(), [Outcome::BWins, Outcome::AWins][computer], "lost {:?}", game.played());
            return 1;
        }
        let cells: Vec<usize> = if game.seat_to_move() == computer {
            (0..3).map(|_| choose(game, Some(solver), random)).collect()
        } else {
            (0..9).collect()
        };
        let play = |cell| {
            let mut next = game.clone();
            next.play(cell).map_or(0, |()| play_all(&next, computer, solver, random))
        };
        cells.into_iter().map(play).sum()
    }

    #[test]
    fn the_perfect_opponent_never_loses_from_either_seat() {
        let (rules, mut random) = (Rules::TIC_TAC_TOE, Random::new(1));
        for computer in [0, 1] {
            assert!(play_all(&Game::new(rules), computer, &Solver::new(rules).unwrap(), &mut random) > 1000);
        }
    }
}
