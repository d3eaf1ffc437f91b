//! `generate moves`: random games, as bare lists of moves or as the records of a tournament.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use std::fmt::Write;

use crate::engine::Generator;
use crate::error::Result;
use crate::game::{Game, Notation, Outcome, Rules};
use crate::output::{ColumnType, Heading, OutputFormat};
use crate::random::Random;

const PLAYERS: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];
/// One game in this many is stopped after a random number of moves.
const GAMES_PER_SHORT_GAME: usize = 10;

/// What kind of games to make, and how to write them.
pub struct RandomGameOptions {
    pub rules: Rules,
    pub notation: Notation,
    /// A format of tables, in which each game has an id and two players. With `None`, a line has only the moves.
    pub format: Option<OutputFormat>,
    /// The share of the games, from 0 to 1, that get an illegal move.
    pub illegal_share: f64,
}

/// Writes a random game on each line.
pub fn write_moves(generator: Generator, options: &RandomGameOptions) -> Result<()> {
    let mut games = RandomGames::new(options);
    match options.format {
        None => generator.write(|_, random, text| text.push_str(games.next_moves(random))),
        Some(OutputFormat::JsonLines) => {
            // Pairs are a JSON list as they stand, and other notations go in a string. Nothing needs an escape.
            let quote = if options.notation == Notation::Pairs { "" } else { "\"" };
            generator.write(|id, random, text| {
                let moves = games.next_moves(random);
                let [first, second] = draw_players(random);
                write!(text, r#"{{"id":{id},"first":"{first}","second":"{second}","moves":{quote}{moves}{quote}}}"#)
                    .expect("a string takes any text");
            })
        }
        Some(format) => {
            let mut headings = vec![Heading::new("id", ColumnType::Integer)];
            headings.extend(["first", "second", "moves"].map(|name| Heading::new(name, ColumnType::Text)));
            generator.write_table(format, headings, &mut |id, random, record| {
                let moves = games.next_moves(random);
                let [first, second] = draw_players(random);
                record.extend([itoa::Buffer::new().format(id), first, second, moves]);
            })
        }
    }
}

/// Two different players.
fn draw_players(random: &mut Random) -> [&'static str; 2] {
    let mut players = PLAYERS;
    let drawn = random.draw(&mut players, 2);
    [drawn[0], drawn[1]]
}

/// Makes one random game after another, in the same buffers.
struct RandomGames<'a> {
    options: &'a RandomGameOptions,
    game: Game,
    playable: Vec<u16>,
    /// The moves of the game, with any illegal ones.
    cells: Vec<u16>,
    text: String,
}

impl<'a> RandomGames<'a> {
    fn new(options: &'a RandomGameOptions) -> Self {
        Self { options, game: Game::new(options.rules), playable: Vec::new(), cells: Vec::new(), text: String::new() }
    }

    /// The moves of the next game, as text.
    fn next_moves(&mut self, random: &mut Random) -> &str {
        let RandomGameOptions { rules, notation, illegal_share, .. } = *self.options;
        self.play_legal_game(random);
        self.game.played().clone_into(&mut self.cells);
        // With a share of 0 there must be no draw, or all later games would change.
        if illegal_share > 0.0 && random.chance(illegal_share) {
            self.insert_illegal_move(random);
        }
        self.text.clear();
        notation.format_moves(rules, &self.cells, &mut self.text);
        &self.text
    }

    fn play_legal_game(&mut self, random: &mut Random) {
        let cell_count = self.options.rules.cell_count();
        let is_short = random.below(GAMES_PER_SHORT_GAME) == 0;
        let max_plies = if is_short { 1 + random.below(cell_count) } else { cell_count };
        self.game.restart();
        while self.game.outcome() == Outcome::Pending && self.game.plies() < max_plies {
            self.game.board().list_playable(&mut self.playable);
            self.game.play_cell(random.pick(&self.playable).into()).expect("the cell is playable");
        }
    }

    /// Repeats an earlier move, which takes an occupied cell, overfills a column or comes after the end.
    fn insert_illegal_move(&mut self, random: &mut Random) {
        let rules = self.options.rules;
        let ply = 1 + random.below(self.cells.len());
        let repeated = random.pick(&self.cells[..ply]);
        // Under gravity a column can be played again until it is full.
        let repeats = if rules.has_gravity() { rules.height() } else { 1 };
        self.cells.splice(ply..ply, std::iter::repeat_n(repeated, repeats));
    }
}
