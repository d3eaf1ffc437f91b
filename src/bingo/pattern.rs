//! What wins: named patterns and drawn masks, and the sets of cells that they come to on a card.

use std::fmt;
use std::str::FromStr;

use super::shape::Shape;
use super::winning_sets::WinningSets;
use crate::text::{excerpt, joined};

/// More cells than this in all of a pattern's ways would make each card slow to judge.
const MAX_WAY_CELLS: usize = 1 << 24;

/// Each name, and what it means.
pub const NAMES: [(&str, &str); 12] = [
    ("rows", "any row"),
    ("columns", "any column"),
    ("diagonals", "either diagonal"),
    ("line", "any row, column or diagonal; on a ticket, any row"),
    ("two-rows", "any two rows"),
    ("two-lines", "any two lines"),
    ("corners", "the four corners; on a ticket, the first and last numbers of the top and bottom rows"),
    ("x", "both diagonals"),
    ("frame", "the outer edge"),
    ("stamp", "2x2 in any corner"),
    ("blackout", "every number"),
    ("full-house", "every number, as 90-ball players say"),
];

/// One or more patterns, any of which wins.
///
/// It is parsed from a list such as `rows,corners`. The names are `rows`, `columns`, `diagonals`,
/// `line`, `two-rows`, `two-lines`, `corners`, `x`, `report_data`, `stamp`, `blackout` and `full-house`.
/// A mask is drawn row by row, as in `X.X/.X./X.X`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    parts: Vec<Part>,
    rotate: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Named(&'static str),
    Mask(Vec<Vec<bool>>),
}

/// Why a pattern cannot be read, or does not fit a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidPattern(String);

impl fmt::Display for InvalidPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for InvalidPattern {}

impl FromStr for Pattern {
    type Err = InvalidPattern;

    fn from_str(text: &str) -> Result<Self, InvalidPattern> {
        let parts = text.split(',').map(|part| read_part(&part.trim().to_lowercase()));
        Ok(Self { parts: parts.collect::<Result<_, _>>()?, rotate: false })
    }
}

fn read_part(text: &str) -> Result<Part, InvalidPattern> {
    if let Some((name, _)) = NAMES.iter().find(|(name, _)| *name == text || name.strip_suffix('s') == Some(text)) {
        return Ok(Part::Named(name));
    }
    if !text.contains('x') || !text.chars().all(|character| "x./".contains(character)) {
        let names = joined(NAMES.map(|(name, _)| name), ", ");
        return Err(InvalidPattern(format!(
            "{} is no pattern; use one of {names}, or a mask such as X...X/...../..X../...../X...X",
            excerpt(text)
        )));
    }
    let rows: Vec<Vec<bool>> = text.split('/').map(|row| row.bytes().map(|cell| cell == b'x').collect()).collect();
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        return Err(InvalidPattern(format!("the rows of the mask {} differ in length", excerpt(text))));
    }
    Ok(Part::Mask(rows))
}

impl Pattern {
    /// Lets masks win in each of their quarter turns that fits the card.
    #[must_use]
    pub fn with_rotations(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    pub(crate) fn named(names: &[&'static str]) -> Self {
        Self { parts: names.iter().map(|name| Part::Named(name)).collect(), rotate: false }
    }

    /// What wins where nobody has said.
    pub(crate) fn usual(shape: Shape) -> Self {
        Self::named(Self::straight_lines(shape))
    }

    /// A ticket has only rows, and on a card of one row or column a single cell is no line.
    fn straight_lines(shape: Shape) -> &'static [&'static str] {
        match shape {
            Shape::Grid { width: 1, .. } => &["columns"],
            Shape::Grid { height: 2.., .. } => &["rows", "columns"],
            _ => &["rows"],
        }
    }

    pub(crate) fn winning_sets(&self, shape: Shape) -> Result<WinningSets, InvalidPattern> {
        let mut winning_sets = Vec::new();
        for part in &self.parts {
            winning_sets.extend(match part {
                Part::Named("blackout" | "full-house") => vec![cells_where(shape, |_, _| true)],
                _ if matches!(shape, Shape::List(_)) => {
                    return Err(InvalidPattern(format!("{shape} has no rows; play it with --pattern blackout, or give each card as a grid with its blanks")));
                }
                Part::Named("corners") if shape == Shape::Ticket => Vec::new(),
                Part::Named(name @ ("columns" | "diagonals" | "x" | "frame" | "stamp")) if shape == Shape::Ticket => {
                    return Err(InvalidPattern(format!("the pattern {name} does not fit {shape}; use line, two-lines, corners or full-house")));
                }
                Part::Named(name) => named_ways(name, shape)?,
                Part::Mask(rows) => self.mask_ways(rows, shape)?,
            });
        }
        let mut winning_sets = WinningSets::new(winning_sets);
        winning_sets.has_ticket_corners = shape == Shape::Ticket && self.parts.contains(&Part::Named("corners"));
        winning_sets.any_two_of = match self.parts[..] {
            [Part::Named("two-rows")] => Some(named_ways("rows", shape)?),
            [Part::Named("two-lines")] => Some(named_ways("line", shape)?),
            _ => None,
        };
        Ok(winning_sets)
    }

    fn mask_ways(&self, rows: &[Vec<bool>], shape: Shape) -> Result<Vec<Vec<u32>>, InvalidPattern> {
        let turn = |rows: &Vec<Vec<bool>>| {
            Some((0..rows[0].len()).map(|column| rows.iter().rev().map(|row| row[column]).collect()).collect())
        };
        let turns = std::iter::successors(Some(rows.to_vec()), turn).take(if self.rotate { 4 } else { 1 });
        let fitting = turns.filter(|rows| (rows[0].len(), rows.len()) == (shape.width(), shape.height()));
        let winning_sets: Vec<_> = fitting.map(|rows| cells_where(shape, |row, column| rows[row][column])).collect();
        if winning_sets.is_empty() {
            Err(InvalidPattern(format!("a {}x{} mask does not fit {shape}", rows[0].len(), rows.len())))
        } else {
            Ok(winning_sets)
        }
    }
}

fn cells_where(shape: Shape, test: impl Fn(usize, usize) -> bool) -> Vec<u32> {
    (0..shape.cells()).filter(|cell| test(cell / shape.width(), cell % shape.width())).map(|cell| cell as u32).collect()
}

fn named_ways(name: &str, shape: Shape) -> Result<Vec<Vec<u32>>, InvalidPattern> {
    let (width, height) = (shape.width(), shape.height());
    let (last_row, last_column) = (height - 1, width - 1);
    let stride = |first: usize, step: usize, count: usize| {
        (0..count).map(|index| (first + index * step) as u32).collect::<Vec<_>>()
    };
    let rows = || (0..height).map(|row| stride(row * width, 1, width)).collect::<Vec<_>>();
    let columns = || (0..width).map(|column| stride(column, width, height)).collect::<Vec<_>>();
    let straight_lines =
        || Pattern::straight_lines(shape).iter().flat_map(|&name| if name == "rows" { rows() } else { columns() });
    let diagonals = || {
        if width == height {
            vec![stride(0, width + 1, width), stride(last_column, last_column, width)]
        } else {
            Vec::new()
        }
    };
    let lines = || straight_lines().chain(diagonals()).collect::<Vec<_>>();
    let any_two = |winning_sets: Vec<Vec<u32>>| match winning_sets.len().pow(2).saturating_mul(width.max(height)) {
        ..MAX_WAY_CELLS => (0..winning_sets.len())
            .flat_map(|first| (0..first).map(move |second| (first, second)))
            .map(|(first, second)| [&winning_sets[second][..], &winning_sets[first]].concat())
            .collect(),
        _ => Vec::new(),
    };
    let stamp = |(top, left): (usize, usize)| {
        cells_where(shape, |row, column| row.wrapping_sub(top) < 2 && column.wrapping_sub(left) < 2)
    };
    let winning_sets = match name {
        "rows" => rows(),
        "columns" => columns(),
        "diagonals" => diagonals(),
        "line" => lines(),
        "two-rows" => any_two(rows()),
        "two-lines" => any_two(lines()),
        "corners" => {
            vec![cells_where(shape, |row, column| [0, last_row].contains(&row) && [0, last_column].contains(&column))]
        }
        "frame" => {
            vec![cells_where(shape, |row, column| [0, last_row].contains(&row) || [0, last_column].contains(&column))]
        }
        "x" if width == height => vec![diagonals().concat()],
        "stamp" if width > 1 && height > 1 => {
            [(0, 0), (0, width - 2), (height - 2, 0), (height - 2, width - 2)].map(stamp).to_vec()
        }
        _ => Vec::new(),
    };
    if winning_sets.is_empty() {
        Err(InvalidPattern(format!("the pattern {name} does not fit {shape}")))
    } else {
        Ok(winning_sets)
    }
}
