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

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let out = arguments.next().ok_or("name the file to write, such as src/game/solver/four/opening.bin")?;
    let book = arguments.next().map(std::fs::read).transpose()?.unwrap_or_default();
    let entry = |&[code @ .., distance]: &[u8; 5]| (u32::from_be_bytes(code), distance.cast_signed());
    let distances: HashMap<u32, i8> = book.as_chunks().0.iter().map(entry).collect();
    let (table, searched) = gridtally::build_opening_table(|columns| {
        let codes = [code(columns.iter()), code(columns.iter().rev())];
        codes.iter().find_map(|code| distances.get(code)).map(|&distance| score(distance))
    });
    std::fs::write(&out, &table)?;
    println!("{out} has {} bytes; {searched} positions were searched", table.len());
    Ok(())
}

/// The book spells a stone of the first player as 10, one of the second as 11, and a column's end as 0.
fn code<'a>(columns: impl Iterator<Item = &'a Vec<bool>>) -> u32 {
    let add_stone = |code: u32, &is_first: &bool| code << 2 | if is_first { 0b10 } else { 0b11 };
    columns.fold(0, |code, column| column.iter().fold(code, add_stone) << 1) << 1
}

/// The book has 100 less the plies that are left, with the sign of the result. A score counts the winner's spare stones.
fn score(distance: i8) -> i32 {
    let (plies_left, empty_cells) = (100 - i32::from(distance.abs()), 30);
    i32::from(distance.signum()) * ((empty_cells - plies_left) / 2 + 1)
}
