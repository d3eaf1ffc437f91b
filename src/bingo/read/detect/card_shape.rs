//! Infers the shape of a deck's cards from the size in which they are written, and from their gaps.

use std::ops::{Range, RangeInclusive};

use super::sample_cards::SampleCard;
use crate::bingo::balls::BallGame;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::Arrangement;
use crate::bingo::shape::{
    STANDARD_NUMBERS, STANDARD_SIDE, Shape, TICKET_CELLS, TICKET_HEIGHT, TICKET_ROW_NUMBERS, TICKET_WIDTH,
    is_square_number,
};
use crate::text::commonest;

/// The height of a card whose cells came as one list. Its width is then the number of its cells.
const NO_ROWS: usize = 0;
/// How long a ticket's rows usually are, if the blanks at their ends have been dropped.
const TRIMMED_TICKET_WIDTHS: RangeInclusive<usize> = 6..=TICKET_WIDTH;
/// How long a ticket is as one list, if the blanks at its end have been dropped.
const TRIMMED_TICKET_LENGTHS: Range<usize> = 17..TICKET_CELLS;

/// What the shape is inferred from.
pub struct ShapeEvidence<'a> {
    pub cards: &'a [SampleCard],
    /// The width and the height, if a flag or the header gives them.
    pub known_size: Option<(usize, usize)>,
    /// Whether the cards are all that the input has.
    pub is_whole_deck: bool,
}

impl ShapeEvidence<'_> {
    /// The arrangement as far as the shape decides it. A guess that the user must hear of is added to `notices`.
    pub fn infer_arrangement(&self, notices: &mut Vec<String>) -> Arrangement {
        let (width, height) = self.known_size.unwrap_or_else(|| self.commonest_size());
        if self.is_ticket_with_gaps(width, height) {
            let zero_is_gap = self.count(Cell::Number(0)) > self.count(Cell::Blank);
            return Arrangement { zero_is_gap, ..Arrangement::plain(Shape::Ticket) };
        }
        let has_ticket_rows = width == TICKET_ROW_NUMBERS && height.is_multiple_of(TICKET_HEIGHT);
        if self.known_size.is_none() && has_ticket_rows && self.rows_rise_by_tens() {
            return Arrangement { columns_from: Some(BallGame::Ninety), ..Arrangement::plain(Shape::Ticket) };
        }
        Arrangement::plain(if height == NO_ROWS { shape_of_list(width) } else { self.grid(width, height, notices) })
    }

    fn commonest_size(&self) -> (usize, usize) {
        let size_of =
            |card: &SampleCard| (commonest(&card.row_lengths).unwrap_or(card.cells.len()), card.row_lengths.len());
        let mut sizes: Vec<(usize, usize)> = self.cards.iter().map(size_of).collect();
        // Of two sizes that are equally common the first wins, and a square is the likelier to be right.
        sizes.sort_by_key(|(width, height)| width != height);
        commonest(&sizes).unwrap_or((STANDARD_SIDE, STANDARD_SIDE))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cards.iter().flat_map(|card| &card.cells).copied()
    }

    fn count(&self, wanted: Cell) -> usize {
        self.cells().filter(|&cell| cell == wanted).count()
    }

    fn is_ticket_with_gaps(&self, width: usize, height: usize) -> bool {
        let cells = self.cells().count();
        let blanks = self.count(Cell::Blank);
        // Four in nine cells of a ticket are gaps. On other cards, far fewer than one in five are.
        if (blanks + self.count(Cell::Number(0))) * 5 <= cells {
            return false;
        }
        match (width, height) {
            (TICKET_CELLS, NO_ROWS) | (TICKET_HEIGHT, TICKET_WIDTH) => true,
            // A list of another length needs more evidence: over a quarter of its cells must be real blanks.
            (_, NO_ROWS) => TRIMMED_TICKET_LENGTHS.contains(&width) && blanks * 4 > cells,
            _ => {
                TRIMMED_TICKET_WIDTHS.contains(&width)
                    && (height.is_multiple_of(TICKET_HEIGHT) || self.is_stack(TICKET_WIDTH, height))
            }
        }
    }

    /// Whether so many rows are several square cards. The end of the sample may have cut the last of them short.
    fn is_stack(&self, side: usize, rows: usize) -> bool {
        rows > side && (rows.is_multiple_of(side) || (!self.is_whole_deck && rows > 2 * side))
    }

    /// Whether these are tickets whose blanks are only spaces: each row has five numbers from rising columns, and some
    /// number is too high for a 75-ball card.
    fn rows_rise_by_tens(&self) -> bool {
        let column = |cell: &Cell| cell.number().and_then(|number| BallGame::Ninety.ticket_column_of(number));
        let rises =
            |row: &&[Cell]| column(&row[0]).is_some() && row.windows(2).all(|pair| column(&pair[0]) < column(&pair[1]));
        let cards =
            self.cards.iter().filter(|card| card.row_lengths.iter().all(|&length| length == TICKET_ROW_NUMBERS));
        let rows = cards.flat_map(|card| card.cells.chunks(TICKET_ROW_NUMBERS));
        let most_rows_rise = rows.clone().filter(rises).count() * 2 > rows.count();
        most_rows_rise
            && self.cells().filter_map(Cell::number).any(|number| number > BallGame::SeventyFive.ball_count())
    }

    /// The shape of cards that are written in rows. Where there is only one, it may be a stack of square cards.
    fn grid(&self, width: usize, height: usize, notices: &mut Vec<String>) -> Shape {
        let is_guess = self.known_size.is_none() && self.cards.len() == 1;
        if is_guess && width > 2 && self.is_stack(width, height) {
            notices.push(format!(
                "the rows are read as {width}x{width} cards with no blank line between them; --size WIDTHxHEIGHT sets another size"
            ));
            return Shape::Grid { width, height: width };
        }
        if is_guess && width != height {
            notices
                .push(format!("the rows are read as one {width}x{height} card; --size WIDTHxHEIGHT sets another size"));
        }
        Shape::Grid { width: width.max(1), height }
    }
}

/// The shape of cards that are written as one list of so many cells.
fn shape_of_list(cells: usize) -> Shape {
    if cells == STANDARD_NUMBERS {
        Shape::STANDARD
    } else if cells > 1 && is_square_number(cells) {
        Shape::Grid { width: cells.isqrt(), height: cells.isqrt() }
    } else {
        Shape::List(cells.max(1))
    }
}
