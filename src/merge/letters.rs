//! Adds up the tables of `words letters`, with or without positions.

use std::collections::BTreeMap;

use super::parts::Parts;
use super::row::PartCell;
use crate::error::Result;
use crate::output::{Column, Listing, Rows};
use crate::words::frequencies::Frequency;
use crate::words::jobs::letters::row::{LetterRow, letter_columns, position_columns};
use crate::words::read::weights::units_of_sum;

/// The columns of `words letters` that a header has, if it has just those.
pub fn find_letter_columns(header: &[String]) -> Option<Vec<Column<LetterRow>>> {
    let is_header = |columns: &Vec<Column<LetterRow>>| columns.iter().map(|column| &column.heading.name).eq(header);
    [letter_columns(), position_columns()].into_iter().find(is_header)
}

/// One letter, or one letter at one position, in the parts so far.
struct LetterSum {
    frequency: Frequency,
    /// How many parts have it.
    parts: usize,
}

pub fn merge_letters(parts: Parts, columns: &[Column<LetterRow>], listing: &mut Listing) -> Result<u64> {
    let mut sums: BTreeMap<(usize, String), LetterSum> = BTreeMap::new();
    let mut parts_with_words = 0;
    let rows = parts.for_each_part(&mut |part| {
        let rows = part.for_each_row(&mut |cells| {
            let row = read_row(cells)?;
            let sum = sums.entry((row.position, row.letter));
            let sum = sum.or_insert(LetterSum { frequency: Frequency::NONE, parts: 0 });
            sum.frequency.add(row.frequency);
            sum.parts += 1;
            Ok(())
        })?;
        parts_with_words += usize::from(rows > 0);
        Ok(rows)
    })?;

    let mut merged = Vec::new();
    for ((position, letter), LetterSum { mut frequency, parts }) in sums {
        // A part that lacks the letter has words without it.
        if parts < parts_with_words {
            frequency.min = 0;
        }
        merged.push(LetterRow { position, letter, frequency, is_weighted: true });
    }
    listing.write(&Rows::of(columns, &merged))?;
    Ok(rows)
}

/// A table does not say whether its words were weighted, so all its sums are read as weights.
fn read_row(cells: &[PartCell]) -> Result<LetterRow> {
    let mut frequency = Frequency::NONE;
    let (position, letter) = match cells {
        [position, letter, count] => {
            frequency.count = units(count, "count")?;
            (position.small_number("position")? as usize, letter)
        }
        [letter, count, words, min, max] => {
            frequency.count = units(count, "count")?;
            frequency.words = units(words, "number of words")?;
            frequency.min = min.small_number("min")? as usize;
            frequency.max = max.small_number("max")? as usize;
            (0, letter)
        }
        _ => unreachable!("a row has the columns of its header"),
    };
    Ok(LetterRow { position, letter: letter.text.clone(), frequency, is_weighted: true })
}

fn units(cell: &PartCell, column: &str) -> Result<u128> {
    units_of_sum(&cell.text).ok_or_else(|| cell.is_not(column, "a sum of weights"))
}
