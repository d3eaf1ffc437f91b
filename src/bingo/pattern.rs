//! A pattern says what wins. It is a list of names and drawn masks, and gives the winning sets for a card's shape.

use std::fmt;
use std::str::FromStr;

use super::named_pattern::{NamedPattern, cells_where};
use super::shape::Shape;
use super::winning_sets::WinningSets;
use crate::text::{excerpt, joined};

/// One or more patterns, any of which wins.
///
/// It is parsed from a list such as `rows,corners`. The names are `rows`, `columns`, `diagonals`,
/// `line`, `two-rows`, `two-lines`, `corners`, `x`, `frame`, `stamp`, `blackout` and `full-house`.
/// A mask is drawn row by row, as in `X.X/.X./X.X`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    parts: Vec<PatternPart>,
    /// Whether masks win in any quarter turn.
    rotate: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum PatternPart {
    Named(NamedPattern),
    Mask(Mask),
}

/// A drawn pattern. It has at least one cell, and its rows are equally long.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Mask {
    /// Whether each cell must be marked.
    rows: Vec<Vec<bool>>,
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
        let parts = text.split(',').map(|part| parse_part(&part.trim().to_lowercase()));
        Ok(Self { parts: parts.collect::<Result<_, _>>()?, rotate: false })
    }
}

fn parse_part(text: &str) -> Result<PatternPart, InvalidPattern> {
    if let Some(named) = NamedPattern::from_name(text) {
        return Ok(PatternPart::Named(named));
    }
    let is_mask = text.contains('x') && text.chars().all(|character| "x./".contains(character));
    if !is_mask {
        let names = joined(NamedPattern::ALL.map(NamedPattern::name), ", ");
        return Err(InvalidPattern(format!(
            "{} is no pattern; use one of {names}, or a mask such as X...X/...../..X../...../X...X",
            excerpt(text)
        )));
    }
    let rows: Vec<Vec<bool>> = text.split('/').map(|row| row.bytes().map(|cell| cell == b'x').collect()).collect();
    if rows.iter().any(|row| row.len() != rows[0].len()) {
        return Err(InvalidPattern(format!("the rows of the mask {} differ in length", excerpt(text))));
    }
    Ok(PatternPart::Mask(Mask { rows }))
}

impl Pattern {
    /// Lets masks win in each of their quarter turns that fits the card.
    #[must_use]
    pub fn with_rotations(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }

    pub(crate) fn any_of(patterns: &[NamedPattern]) -> Self {
        Self { parts: patterns.iter().copied().map(PatternPart::Named).collect(), rotate: false }
    }

    /// The pattern as `--prizes` takes it, such as `corners+x`.
    pub(crate) fn name(&self) -> String {
        let draw_row =
            |row: &Vec<bool>| row.iter().map(|&is_marked| if is_marked { 'X' } else { '.' }).collect::<String>();
        let name = |part: &PatternPart| match part {
            PatternPart::Named(named) => named.name().to_owned(),
            PatternPart::Mask(mask) => joined(mask.rows.iter().map(draw_row), "/"),
        };
        joined(self.parts.iter().map(name), "+")
    }

    /// What wins if the user names no pattern.
    pub(crate) fn default_for(shape: Shape) -> Self {
        Self::any_of(NamedPattern::straight_lines(shape))
    }

    pub(crate) fn winning_sets(&self, shape: Shape) -> Result<WinningSets, InvalidPattern> {
        let mut sets = Vec::new();
        for part in &self.parts {
            sets.extend(self.sets_of_part(part, shape)?);
        }
        let mut winning_sets = WinningSets::new(sets);
        winning_sets.has_ticket_corners =
            shape == Shape::Ticket && self.parts.contains(&PatternPart::Named(NamedPattern::Corners));
        winning_sets.any_two_of = match self.parts[..] {
            [PatternPart::Named(NamedPattern::TwoRows)] => Some(NamedPattern::Rows.sets(shape)),
            [PatternPart::Named(NamedPattern::TwoLines)] => Some(NamedPattern::Line.sets(shape)),
            _ => None,
        };
        Ok(winning_sets)
    }

    fn sets_of_part(&self, part: &PatternPart, shape: Shape) -> Result<Vec<Vec<u32>>, InvalidPattern> {
        let takes_every_cell = matches!(part, PatternPart::Named(NamedPattern::Blackout | NamedPattern::FullHouse));
        if shape.is_list() && !takes_every_cell {
            return Err(InvalidPattern(format!(
                "{shape} has no rows; play it with --pattern blackout, or give each card as a grid with its blanks"
            )));
        }
        match part {
            PatternPart::Named(named) => sets_of_named(*named, shape),
            PatternPart::Mask(mask) => self.sets_of_mask(mask, shape),
        }
    }

    fn sets_of_mask(&self, mask: &Mask, shape: Shape) -> Result<Vec<Vec<u32>>, InvalidPattern> {
        let turns = if self.rotate { 4 } else { 1 };
        let mut turned = mask.clone();
        let mut sets = Vec::new();
        for _ in 0..turns {
            if turned.width() == shape.width() && turned.height() == shape.height() {
                sets.push(cells_where(shape, |row, column| turned.rows[row][column]));
            }
            turned = turned.turned_clockwise();
        }
        if sets.is_empty() {
            return Err(InvalidPattern(format!("a {}x{} mask does not fit {shape}", mask.width(), mask.height())));
        }
        Ok(sets)
    }
}

fn sets_of_named(named: NamedPattern, shape: Shape) -> Result<Vec<Vec<u32>>, InvalidPattern> {
    use NamedPattern::{Columns, Corners, Diagonals, Frame, Stamp, X};

    let name = named.name();
    if shape == Shape::Ticket {
        match named {
            // Each ticket has corners of its own, which `WinningSets::on_card` adds.
            Corners => return Ok(Vec::new()),
            Columns | Diagonals | X | Frame | Stamp => {
                return Err(InvalidPattern(format!(
                    "the pattern {name} does not fit {shape}; use line, two-lines, corners or full-house"
                )));
            }
            _ => {}
        }
    }
    let sets = named.sets(shape);
    if sets.is_empty() {
        return Err(InvalidPattern(format!("the pattern {name} does not fit {shape}")));
    }
    Ok(sets)
}

impl Mask {
    fn width(&self) -> usize {
        self.rows[0].len()
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn turned_clockwise(&self) -> Self {
        let column_upwards = |column: usize| self.rows.iter().rev().map(|row| row[column]).collect();
        Self { rows: (0..self.width()).map(column_upwards).collect() }
    }
}
