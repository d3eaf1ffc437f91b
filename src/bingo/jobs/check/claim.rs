//! The verdict on one card's claim, as a row and as a picture.

use unicode_width::UnicodeWidthStr;

use crate::bingo::called::Won;
use crate::bingo::card_view::CardView;
use crate::bingo::cell::Cell;
use crate::bingo::jobs::game::{BingoGame, CardDetail, CardResult};
use crate::bingo::jobs::win_columns;
use crate::bingo::marker::{Marker, NearestSet};
use crate::bingo::read::deck::DeckOptions;
use crate::output::{Colour, Column, TerminalStyle, Value};
use crate::text::{counted, draw_grid, grouped, printable};

/// A card that has been checked.
pub struct Claim {
    card_name: String,
    card_width: usize,
    cells: Vec<MarkedCell>,
    holds_words: bool,
    call_count: usize,
    result: CardResult,
    /// Whether the card had won before the last call, where that spoils a claim.
    is_late: bool,
    pub is_in_play: bool,
    /// The numbers of the set that won, or those that the nearest set lacks.
    numbers: String,
}

struct MarkedCell {
    text: String,
    mark: CellMark,
}

#[derive(Clone, Copy)]
enum CellMark {
    Unmarked,
    Called,
    /// It is in the set that won.
    Winning,
}

pub fn columns(options: &DeckOptions) -> [Column<Claim>; 8] {
    [
        Column::text("card", |claim| Value::Text(&claim.card_name)),
        Column::label("won", |claim| Value::Text(if claim.is_good() { "yes" } else { "no" })),
        Column::integer("call", |claim| win_columns::call(claim.win())),
        Column::new("number", win_columns::number_type(options), |claim| win_columns::number(claim.win())),
        Column::integer("score", |claim| win_columns::score(claim.win())),
        Column::integer("to_go", |claim| Value::integer_or_empty(claim.result.to_go)),
        Column::text("numbers", |claim| Value::label(&claim.numbers)),
        Column::text("waiting_for", |claim| Value::label(&claim.result.waiting_for)),
    ]
}

impl Claim {
    pub fn new(card_name: &str, card: CardView, game: &BingoGame, on_last_call: bool, is_in_play: bool) -> Self {
        let mut marker = Marker::default();
        let result = game.play(card, CardDetail::WaitingFor, &mut marker);
        let winning_sets = game.winning_sets.on_card(card.cells);
        let NearestSet { cells: nearest_set, missing_balls } = marker.nearest_set(card.cells, &winning_sets);
        let numbers = if missing_balls.is_empty() {
            card.list(nearest_set.iter().filter_map(|&cell| card.cells[cell as usize].number()))
        } else {
            card.sorted_list(missing_balls)
        };
        let marked_cell = |(index, &cell): (usize, &Cell)| {
            let mark = if cell == Cell::Blank || !marker.is_marked(index) {
                CellMark::Unmarked
            } else if result.win.is_some() && nearest_set.contains(&(index as u32)) {
                CellMark::Winning
            } else {
                CellMark::Called
            };
            MarkedCell { text: printable(&card.text(cell)).into_owned(), mark }
        };
        let call_count = game.calls.count();
        Self {
            card_name: card_name.to_owned(),
            card_width: game.schema.shape().width(),
            cells: card.cells.iter().enumerate().map(marked_cell).collect(),
            holds_words: card.words.is_some(),
            call_count,
            is_late: on_last_call && result.win.as_ref().is_some_and(|win| (win.call() as usize) < call_count),
            is_in_play,
            result,
            numbers,
        }
    }

    fn win(&self) -> Option<&Won> {
        self.result.win.as_ref()
    }

    /// Whether the card is in play, and has won in time.
    pub fn is_good(&self) -> bool {
        self.is_in_play && self.win().is_some() && !self.is_late
    }

    /// The card with its marks, and the verdict in words.
    pub fn picture(&self, style: TerminalStyle) -> String {
        let label_width = self.cells.iter().map(|cell| cell.text.width()).max().unwrap_or(0) + "[]".len();
        let label = |MarkedCell { text, mark }: &MarkedCell| match mark {
            CellMark::Winning => style.paint(Colour::Inverse, &centred(&format!("[{text}]"), label_width)),
            CellMark::Called => style.paint(Colour::Bold, &centred(&format!("({text})"), label_width)),
            CellMark::Unmarked => centred(text, label_width),
        };
        let labels: Vec<String> = self.cells.iter().map(label).collect();
        let grid = draw_grid(&labels, self.card_width, label_width);
        let legend = if self.win().is_some() { "(n) is called, [n] wins" } else { "(n) is called" };
        format!("{grid}{legend}\nCard {} {}\n", printable(&self.card_name), self.verdict())
    }

    /// The rest of a sentence that starts with the card's name.
    fn verdict(&self) -> String {
        match (self.win(), self.result.to_go) {
            _ if !self.is_in_play => "is not in play, and so cannot win.".to_owned(),
            (Some(win), _) => self.describe_win(win),
            (None, Some(to_go)) => self.describe_missing(to_go),
            (None, None) => format!("has not won, and cannot: the pattern covers none of its {}.", self.cells_noun()),
        }
    }

    fn cells_noun(&self) -> &'static str {
        if self.holds_words { "words" } else { "numbers" }
    }

    fn describe_win(&self, win: &Won) -> String {
        let verb = if self.is_late { "claims too late: it won" } else { "has won," };
        let called = match win {
            Won::OnBall(win) => format!("ball {}", win.number),
            Won::OnWord { word, .. } => printable(word).into_owned(),
        };
        format!(
            "{verb} on call {} of {} ({called}).\nWinning {}: {}",
            grouped(win.call()),
            grouped(self.call_count),
            self.cells_noun(),
            printable(&self.numbers)
        )
    }

    fn describe_missing(&self, to_go: u64) -> String {
        let mut text = format!(
            "has not won after {}.\nMissing: {} ({} to go)",
            counted(self.call_count, "call"),
            printable(&self.numbers),
            counted(to_go, if self.holds_words { "word" } else { "ball" })
        );
        let waiting_for = &self.result.waiting_for;
        if !waiting_for.is_empty() && *waiting_for != self.numbers {
            text += &format!("\nAny of these would win: {}", printable(waiting_for));
        }
        text
    }
}

/// Pads text on both sides to a width on the screen, which the formatter's `^` does not measure.
fn centred(text: &str, width: usize) -> String {
    let padding = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(padding / 2), " ".repeat(padding - padding / 2))
}
