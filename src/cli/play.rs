//! `gridtally play`: a game at the terminal.

use std::fs::File;
use std::io::{BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::rules::RuleFlags;
use super::run::Status;
use crate::error::{Error, Result};
use crate::game::board::Seat;
use crate::game::drawing::draw_board;
use crate::game::jobs::solver_pool::solver_for;
use crate::game::position::MARKS;
use crate::game::solver::Solver;
use crate::game::{Game, Outcome, Rules};
use crate::output::{Colour, Destination, TerminalStyle};
use crate::random::Random;
use crate::text::{excerpt, joined, printable};

const EXAMPLES: &str = "\
Examples:
  gridtally play
  gridtally play --opponent perfect --second
  gridtally play --opponent random --seed 7 --log games.txt";

/// The colour of each seat's marks.
const MARK_COLOURS: [Colour; 2] = [Colour::Cyan, Colour::Yellow];
const QUIT_WORDS: [&str; 3] = ["q", "quit", "exit"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Opponent {
    Human,
    Random,
    Perfect,
}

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
        let mut computer = self.computer(rules)?;
        // A log that cannot be written should fail before the game, not after it.
        let log = match &self.log {
            Some(path) => Some(open_log(path).map_err(|error| Error::writing(&path.display().to_string(), error))?),
            None => None,
        };
        let screen = Screen::open()?;

        let mut game = Game::new(rules);
        while game.outcome() == Outcome::Pending {
            if let Some(computer) = &mut computer
                && computer.seat == game.seat_to_move()
            {
                computer.take_turn(&mut game, &screen)?;
            } else if take_human_turn(&mut game, &screen)? == HumanTurn::Quit {
                break;
            }
        }

        if let Some(log) = log {
            append_to_log(log, &game)?;
        }
        screen.print(&screen.ending(&game))?;
        Ok(Status::Clean)
    }

    /// The computer player, unless two people play.
    fn computer(&self, rules: Rules) -> Result<Option<Computer>> {
        let solver = match self.opponent {
            Opponent::Human => return Ok(None),
            Opponent::Random => None,
            Opponent::Perfect => Some(solver_for(rules, "--opponent perfect")?),
        };
        // `--second` is said of the person, so the computer then has the first seat.
        let seat = if self.second { 0 } else { 1 };
        let random = Random::new(self.seed.unwrap_or_else(seed_from_clock));
        Ok(Some(Computer { seat, solver, random }))
    }
}

fn seed_from_clock() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64)
}

/// Standard output, with colours if it is a terminal.
struct Screen {
    destination: Destination,
    style: TerminalStyle,
}

impl Screen {
    fn open() -> Result<Self> {
        let destination = Destination::open(None)?;
        let style = TerminalStyle::new(destination.is_terminal());
        Ok(Self { destination, style })
    }

    fn print(&self, text: &str) -> Result<()> {
        self.destination.write(text.as_bytes())
    }

    /// The board, after an empty line.
    fn drawing(&self, game: &Game) -> String {
        let board = draw_board(game.board(), |player, mark| self.style.paint(MARK_COLOURS[player], &mark));
        format!("\n{board}")
    }

    /// What is shown when play stops.
    fn ending(&self, game: &Game) -> String {
        match game.outcome() {
            Outcome::Pending => "\nThe game was left unfinished.\n".to_owned(),
            Outcome::Draw => format!("{}It's a draw.\n", self.drawing(game)),
            win => format!("{}{} wins!\n", self.drawing(game), win.mark_name()),
        }
    }
}

/// The opponent that the program plays.
struct Computer {
    seat: Seat,
    /// Without one, it plays any move.
    solver: Option<Solver>,
    random: Random,
}

impl Computer {
    fn take_turn(&mut self, game: &mut Game, screen: &Screen) -> Result<()> {
        let cell = self.choose_cell(game);
        screen.print(&format!("{} plays {}.\n", MARKS[self.seat], game.rules().choice_of(cell) + 1))?;
        game.play_cell(cell).map_err(Error::usage)
    }

    /// A random move or, with a solver, a random one of those that win soonest or lose latest.
    fn choose_cell(&mut self, game: &Game) -> usize {
        let board = game.board();
        let mut cells = Vec::new();
        board.list_playable(&mut cells);
        if let Some(solver) = &self.solver {
            let best = solver.score(board, self.seat);
            cells.retain(|&cell| solver.score_move(board, self.seat, cell.into()) == best);
        }
        self.random.pick(&cells).into()
    }
}

/// How a person's turn ended.
#[derive(PartialEq, Eq)]
enum HumanTurn {
    Moved,
    Quit,
}

/// Shows the board, and asks until a legal move has been played or the player has left.
fn take_human_turn(game: &mut Game, screen: &Screen) -> Result<HumanTurn> {
    screen.print(&screen.drawing(game))?;
    let choice_count = game.rules().choice_count();
    loop {
        screen.print(&format!("{} to move (1-{choice_count}, q quits): ", MARKS[game.seat_to_move()]))?;
        let Some(entry) = read_entry()? else { return Ok(HumanTurn::Quit) };
        if QUIT_WORDS.contains(&entry.as_str()) {
            return Ok(HumanTurn::Quit);
        }
        let complaint = match entry.parse::<usize>() {
            Ok(number) if (1..=choice_count).contains(&number) => match game.play(number - 1) {
                Ok(()) => return Ok(HumanTurn::Moved),
                Err(illegal) => format!("Not {entry}: {illegal}."),
            },
            _ => format!("{} is not a number from 1 to {choice_count}.", excerpt(&entry)),
        };
        screen.print(&format!("{} Try again.\n", printable(&complaint)))?;
    }
}

/// The next line of standard input, trimmed and in lower case, or `None` at the end of the input.
fn read_entry() -> Result<Option<String>> {
    // It is read as bytes, so that a line that is not UTF-8 is only another bad entry.
    let mut line = Vec::new();
    std::io::stdin().lock().read_until(b'\n', &mut line).map_err(|error| Error::reading("<stdin>", error))?;
    if line.is_empty() {
        return Ok(None);
    }
    Ok(Some(String::from_utf8_lossy(&line).trim().to_lowercase()))
}

/// Opens the log for appending, and ends its last line if that was left open.
fn open_log(path: &Path) -> std::io::Result<File> {
    let mut log = File::options().read(true).append(true).create(true).open(path)?;
    // The seek fails in an empty file.
    if path.is_file() && log.seek(SeekFrom::End(-1)).is_ok() {
        let mut last_byte = [0];
        log.read_exact(&mut last_byte)?;
        if last_byte != *b"\n" {
            log.write_all(b"\n")?;
        }
    }
    Ok(log)
}

/// Writes the game as a line that `moves` reads, unless no move was made.
fn append_to_log(mut log: File, game: &Game) -> Result<()> {
    if game.plies() == 0 {
        return Ok(());
    }
    let numbers = game.played().iter().map(|&cell| game.rules().choice_of(cell.into()) + 1);
    let line = joined(numbers, " ") + "\n";
    log.write_all(line.as_bytes()).map_err(|error| Error::writing("the log", error))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every move of the human against several of the computer's choices. Returns the number of games played.
    fn play_all(game: &Game, computer: &mut Computer) -> usize {
        if game.outcome() != Outcome::Pending {
            assert_ne!(game.outcome(), Outcome::win_for(1 - computer.seat), "lost {:?}", game.played());
            return 1;
        }
        let cells: Vec<usize> = if game.seat_to_move() == computer.seat {
            (0..3).map(|_| computer.choose_cell(game)).collect()
        } else {
            (0..9).collect()
        };
        let mut games = 0;
        for cell in cells {
            let mut next = game.clone();
            if next.play(cell).is_ok() {
                games += play_all(&next, computer);
            }
        }
        games
    }

    #[test]
    fn the_perfect_opponent_never_loses_from_either_seat() {
        let rules = Rules::TIC_TAC_TOE;
        let mut computer = Computer { seat: 0, solver: Some(Solver::new(rules).unwrap()), random: Random::new(1) };
        for seat in [0, 1] {
            computer.seat = seat;
            assert!(play_all(&Game::new(rules), &mut computer) > 1000);
        }
    }
}
