//! `generate`: test data that is the same for a seed on every machine and in every release.
//!
//! The order in which this file draws from the generator is therefore fixed. A new option must leave
//! the draws of the old ones as they are.

use std::fmt::Write;

use hashbrown::HashSet;

use crate::bingo::Cell;
use crate::bingo::balls::{self, Balls};
use crate::error::Result;
use crate::game::notation::Notation;
use crate::game::{Game, Outcome, Rules};
use crate::output::{Destination, Format};
use crate::random::Random;
use crate::text::joined;

const PLAYERS: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];
/// The letters of English words, each about as often as it occurs in two hundred.
pub const ENGLISH: &str = "eeeeeeeeeeeeeeeeeeeeeeessssssssssssssssssiiiiiiiiiiiiiiiiiaaaaaaaaaaaaaaarrrrrrrrrrrrrrnnnnnnnnnnnnnnttttttttttttttoooooooooooollllllllllccccccccdddddddduuuuuuuggggggppppppmmmmmhhhhbbbbyyyfffvvkkwwzxjq";

pub struct Generator {
    random: Random,
    count: u64,
    text: String,
    destination: Destination,
}

pub struct MoveOptions {
    pub rules: Rules,
    pub notation: Notation,
    /// With one, each game has an id and two players.
    pub format: Option<Format>,
    pub illegal_share: f64,
}

impl Generator {
    pub fn new(seed: u64, count: u64, destination: Destination) -> Self {
        Self { random: Random::new(seed), count, text: String::new(), destination }
    }

    /// Writes what is in `text`, and then the records, which `record` appends given their number from 1.
    fn write(mut self, mut record: impl FnMut(u64, &mut Random, &mut String)) -> Result<()> {
        for number in 1..=self.count {
            record(number, &mut self.random, &mut self.text);
            self.text.push('\n');
            if self.text.len() >= 64 << 10 {
                self.destination.write(self.text.as_bytes())?;
                self.text.clear();
            }
        }
        self.destination.write(self.text.as_bytes())?;
        self.destination.finish()
    }

    /// Random legal games, one in ten of them cut short.
    pub fn moves(mut self, options: &MoveOptions) -> Result<()> {
        let MoveOptions { rules, notation, format, illegal_share } = *options;
        let (mut game, mut cells, mut list) = (Game::new(rules), Vec::new(), String::new());
        self.text.push_str(if format == Some(Format::Csv) { "id,first,second,moves\n" } else { "" });
        self.write(|number, random, text| {
            game.restart();
            let plies = if random.below(10) == 0 { 1 + random.below(rules.cells()) } else { rules.cells() };
            while game.outcome() == Outcome::Pending && game.plies() < plies {
                game.board().playable(&mut cells);
                let _ = game.play_cell(random.pick(&cells).into());
            }
            game.played().clone_into(&mut cells);
            if illegal_share > 0.0 && random.chance(illegal_share) {
                spoil(&mut cells, rules, random);
            }
            list.clear();
            notation.spell(rules, &cells, &mut list);
            let Some(format) = format else { return text.push_str(&list) };
            let mut players = PLAYERS;
            random.draw(&mut players, 2);
            let (first, second) = (players[0], players[1]);
            let quote = if (format == Format::Csv) == (notation == Notation::Pairs) { "\"" } else { "" };
            let _ = match format {
                Format::JsonLines => write!(
                    text,
                    r#"{{"id":{number},"first":"{first}","second":"{second}","moves":{quote}{list}{quote}}}"#
                ),
                _ => write!(text, "{number},{first},{second},{quote}{list}{quote}"),
            };
        })
    }

    /// Groups of 2 to 5 words of 3 to 13 letters.
    pub fn words(self, alphabet: &[&str]) -> Result<()> {
        self.write(|_, random, text| {
            for word in 0..2 + random.below(4) {
                text.push_str(if word > 0 { " " } else { "" });
                (0..3 + random.below(11)).for_each(|_| text.push_str(random.pick(alphabet)));
            }
        })
    }

    /// A line of calls, then 5x5 grids of the numbers 0 to 99.
    pub fn grids(mut self) -> Result<()> {
        let mut numbers: Vec<u8> = (0..100).collect();
        self.random.shuffle(&mut numbers);
        self.text = joined(&numbers, ",") + "\n";
        self.write(|_, random, text| {
            for (cell, number) in random.draw(&mut numbers, 25).iter().enumerate() {
                let tens = if *number < 10 { b' ' } else { b'0' + number / 10 };
                text.extend([if cell % 5 == 0 { b'\n' } else { b' ' }, tens, b'0' + number % 10].map(char::from));
            }
        })
    }

    /// A table of cards with ids, no two of which hold the same numbers.
    pub fn deck(mut self, balls: Balls) -> Result<()> {
        let is_75 = balls == Balls::SeventyFive;
        let name = |cell: usize| {
            if is_75 {
                format!("{}{}", &"BINGO"[cell / 5..=cell / 5], cell % 5 + 1)
            } else {
                format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
            }
        };
        self.text = format!("id,{}\n", joined((0..balls.shape().cells()).map(name), ","));
        let (mut dealt, mut waiting) = (HashSet::new(), Vec::<Vec<Cell>>::new());
        self.write(|number, random, text| {
            while waiting.is_empty() {
                waiting = if is_75 { vec![balls::deal_card(random)] } else { balls::deal_strip(random) };
                let numbers = |card: &Vec<Cell>| {
                    card.iter().filter_map(|cell| cell.number()).fold(0_u128, |set, ball| set | 1 << ball)
                };
                // Half the set's size will do: a false match only deals again.
                let digest = |card| xxhash_rust::xxh3::xxh3_64(&numbers(card).to_le_bytes());
                if !waiting.iter().all(|card| dealt.insert(digest(card))) {
                    waiting.clear();
                }
            }
            let card = waiting.remove(0);
            text.push_str(itoa::Buffer::new().format(number));
            for cell in 0..card.len() {
                text.push(',');
                match card[if is_75 { cell % 5 * 5 + cell / 5 } else { cell }] {
                    Cell::Number(ball) => text.push_str(itoa::Buffer::new().format(ball)),
                    Cell::Free => text.push_str("FREE"),
                    Cell::Blank => {}
                }
            }
        })
    }
}

/// Repeats a move, which takes an occupied cell, overfills a column or comes after the end.
fn spoil(cells: &mut Vec<u16>, rules: Rules, random: &mut Random) {
    let after = 1 + random.below(cells.len());
    let repeats = if rules.has_gravity() { rules.height() } else { 1 };
    let repeated = random.pick(&cells[..after]);
    cells.splice(after..after, std::iter::repeat_n(repeated, repeats));
}
