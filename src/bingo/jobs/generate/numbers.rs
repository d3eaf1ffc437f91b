//! Makes random cards of numbers, as grids or as a table.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::bingo::balls::{BallGame, COLUMN_LETTERS};
use crate::bingo::cell::Cell;
use crate::bingo::dealing::{deal_card, deal_strip};
use crate::bingo::shape::{STANDARD_CELLS, STANDARD_SIDE, Shape};
use crate::engine::Generator;
use crate::error::Result;
use crate::output::{ColumnType, Heading, OutputFormat};
use crate::random::Random;
use crate::text::joined;

/// Grids hold the numbers below this, which have at most two digits.
const GRID_NUMBERS: u8 = 100;

/// Writes a line of calls, and then 5x5 grids of the numbers 0 to 99.
pub fn write_grids(mut generator: Generator) -> Result<()> {
    let mut numbers: Vec<u8> = (0..GRID_NUMBERS).collect();
    generator.random.shuffle(&mut numbers);
    generator.text = joined(&numbers, ",") + "\n";
    generator.write(|_, random, text| {
        for (cell, &number) in random.draw(&mut numbers, STANDARD_CELLS).iter().enumerate() {
            // The line end before the first row makes the blank line above the card.
            let before = if cell % STANDARD_SIDE == 0 { b'\n' } else { b' ' };
            let tens = if number < 10 { b' ' } else { b'0' + number / 10 };
            text.extend([before, tens, b'0' + number % 10].map(char::from));
        }
    })
}

/// Writes a table of cards with ids, no two of which hold the same numbers.
pub fn write_deck(generator: Generator, game: BallGame, first_id: u64, format: OutputFormat) -> Result<()> {
    let columns = table_columns(game.shape());
    let mut headings = vec![Heading::new("id", ColumnType::Integer)];
    for column in &columns {
        let is_free = game.shape().centre() == Some(column.cell);
        headings.push(Heading::new(&column.name, if is_free { ColumnType::Text } else { ColumnType::Integer }));
    }
    let mut dealer = CardDealer { game, dealt: HashSet::new(), waiting: Vec::new() };
    let mut digits = itoa::Buffer::new();
    generator.write_table(format, headings, &mut |number, random, record| {
        let card = dealer.next_card(random);
        record.push_field(digits.format(u128::from(first_id) + u128::from(number) - 1).as_bytes());
        for column in &columns {
            let text = match card[column.cell] {
                Cell::Number(ball) => digits.format(ball),
                Cell::Free => "FREE",
                Cell::Blank => "",
            };
            record.push_field(text.as_bytes());
        }
    })
}

/// A column of the table, and the cell of a card that it holds.
struct CellColumn {
    name: String,
    cell: usize,
}

/// A 75-ball card goes down its columns, from `B1` to `O5`. A ticket goes along its rows, from `r1c1`.
fn table_columns(shape: Shape) -> Vec<CellColumn> {
    if shape != Shape::STANDARD {
        return (0..shape.cell_count()).map(|cell| CellColumn { name: cell_heading(shape, cell), cell }).collect();
    }
    let mut columns = Vec::new();
    for (column, letter) in COLUMN_LETTERS.iter().enumerate() {
        for row in 0..STANDARD_SIDE {
            let name = format!("{}{}", letter.to_uppercase(), row + 1);
            columns.push(CellColumn { name, cell: row * STANDARD_SIDE + column });
        }
    }
    columns
}

/// The name of a cell's column in a table, such as `r2c5`.
pub fn cell_heading(shape: Shape, cell: usize) -> String {
    format!("r{}c{}", shape.row_of(cell) + 1, shape.column_of(cell) + 1)
}

/// Deals cards that differ from all earlier ones.
struct CardDealer {
    game: BallGame,
    /// The fingerprint of each card so far.
    dealt: HashSet<u64>,
    /// The rest of the last strip.
    waiting: Vec<Vec<Cell>>,
}

impl CardDealer {
    fn next_card(&mut self, random: &mut Random) -> Vec<Cell> {
        while self.waiting.is_empty() {
            self.waiting =
                if self.game == BallGame::SeventyFive { vec![deal_card(random)] } else { deal_strip(random) };
            // One repeated ticket spoils its whole strip.
            if !self.waiting.iter().all(|card| self.dealt.insert(fingerprint(card))) {
                self.waiting.clear();
            }
        }
        self.waiting.remove(0)
    }
}

/// A hash of the set of a card's numbers. It takes half the memory of that set, and a false match only deals again.
fn fingerprint(card: &[Cell]) -> u64 {
    let numbers = card.iter().filter_map(|cell| cell.number()).fold(0_u128, |set, ball| set | 1 << ball);
    xxh3_64(&numbers.to_le_bytes())
}
