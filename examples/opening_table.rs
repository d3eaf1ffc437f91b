//! Makes the table of Connect Four's opening that is built into gridtally.
//!
//! ```sh
//! cargo run --release --features opening-table --example opening_table -- OUT [book_12ply_distances.dat]
//! ```
//!
//! Without the second file, which is in the Python package bitbully-databases, every position is searched.
//! The table is the same either way.

use std::collections::HashMap;
use std::error::Error;

/// The book's positions have 12 stones on 42 cells.
const EMPTY_CELLS: i32 = 30;
/// A distance in the book is this less the plies that are left, with the sign of the result.
const DISTANCE_OF_NO_PLIES: i32 = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let out = arguments.next().ok_or("name the file to write, such as src/game/solver/connect_four/opening.bin")?;
    let book = match arguments.next() {
        Some(path) => parse_book(&std::fs::read(path)?),
        None => HashMap::new(),
    };
    let (table, searched) = gridtally::build_opening_table(|columns| {
        // The book may have the position only as its mirror image.
        let codes = [book_code(columns.iter()), book_code(columns.iter().rev())];
        codes.iter().find_map(|code| book.get(code)).map(|&distance| score_of(distance))
    });
    std::fs::write(&out, &table)?;
    println!("{out} has {} bytes; {searched} positions were searched", table.len());
    Ok(())
}

/// The distance for each position's code. An entry is the code in four bytes, and the distance in one.
fn parse_book(bytes: &[u8]) -> HashMap<u32, i8> {
    let (entries, _) = bytes.as_chunks::<5>();
    entries.iter().map(|&[code @ .., distance]| (u32::from_be_bytes(code), distance.cast_signed())).collect()
}

/// A position as the book writes it: the bits 10 for a stone of the first player, 11 for one of the second, and 0 for
/// the end of a column. One more 0 fills the 32 bits.
fn book_code<'a>(columns: impl Iterator<Item = &'a Vec<bool>>) -> u32 {
    let mut code = 0;
    for column in columns {
        for &is_first_player in column {
            code = (code << 2) | if is_first_player { 0b10 } else { 0b11 };
        }
        code <<= 1;
    }
    code << 1
}

/// Converts the book's distance to gridtally's score, which counts the stones that the winner has left.
fn score_of(distance: i8) -> i32 {
    let plies_left = DISTANCE_OF_NO_PLIES - i32::from(distance.abs());
    i32::from(distance.signum()) * ((EMPTY_CELLS - plies_left) / 2 + 1)
}
