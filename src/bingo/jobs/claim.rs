//! The verdict on one card's claim, as a row and as a picture.

use unicode_width::UnicodeWidthStr;

use super::scorer::{Detail, Plan, Scored};
use super::winning_call;
use crate::bingo::Cell;
use crate::bingo::called::Won;
use crate::bingo::card::Marker;
use crate::bingo::card_view::CardView;
use crate::output::{Colour, Column, Style, Value};
use crate::text::{counted, draw_grid, grouped, printable};

#[derive(Clone, Copy)]
enum Mark {
    None,
    Called,
    Wins,
}

pub struct Claim {
    card: String,
    width: usize,
    cells: Vec<(String, Mark)>,
    calls: usize,
    scored: Scored,
    /// Whether the card had won before the last call, where that spoils a claim.
    is_late: bool,
    /// The numbers of the winning way, or those that the nearest way lacks.
    numbers: String,
    holds_words: bool,
}

pub fn columns(expects_words: bool) -> [Column<Claim>; 8] {
    [
        Column::text("card", |claim| Value::Text(&claim.card)),
        Column::label("won", |claim| Value::Text(if claim.is_good() { "yes" } else { "no" })),
        Column::integer("call", |claim| winning_call::call(claim.scored.win.as_ref())),
        Column::new("number", winning_call::number_type(expects_words), |claim| {
            winning_call::number(claim.scored.win.as_ref())
        }),
        Column::integer("score", |claim| winning_call::score(claim.scored.win.as_ref())),
        Column::integer("to_go", |claim| Value::integer_or_empty(claim.scored.to_go)),
        Column::text("numbers", |claim| Value::label(&claim.numbers)),
        Column::text("waiting_for", |claim| Value::label(&claim.scored.waiting_for)),
    ]
}

impl Claim {
    pub fn new(name: &str, card: CardView, game: &Plan, on_last_call: bool) -> Self {
        let (mut marker, calls) = (Marker::default(), game.calls.count());
        let scored = game.play(card, Detail::WaitingFor, &mut marker);
        let winning_sets = game.winning_sets.on(|cell| card.cells[cell].number().is_some());
        let (way, missing) = marker.nearest_way(card.cells, &winning_sets);
        let in_way = way.iter().filter_map(|&cell| card.cells[cell as usize].number());
        let numbers = if missing.is_empty() { card.list(in_way) } else { card.sorted_list(missing) };
        let mark = |index: usize| match card.cells[index] != Cell::Blank && marker.is_marked(index) {
            true if scored.win.is_some() && way.contains(&(index as u32)) => Mark::Wins,
            true => Mark::Called,
            false => Mark::None,
        };
        let cell = |(index, &cell): (usize, &Cell)| (printable(&card.text(cell)).into_owned(), mark(index));
        Self {
            card: name.to_owned(),
            width: game.deck.reader.shape.width(),
            cells: card.cells.iter().enumerate().map(cell).collect(),
            calls,
            is_late: on_last_call && scored.win.as_ref().is_some_and(|win| (win.call() as usize) < calls),
            scored,
            numbers,
            holds_words: card.words.is_some(),
        }
    }

    pub fn is_good(&self) -> bool {
        self.scored.win.is_some() && !self.is_late
    }

    /// The card with its marks, and the verdict in words.
    pub fn picture(&self, style: Style) -> String {
        let width = self.cells.iter().map(|(text, _)| text.width()).max().unwrap_or(0) + 2;
        let centred = |text: &str| {
            let room = width.saturating_sub(text.width());
            format!("{}{text}{}", " ".repeat(room / 2), " ".repeat(room - room / 2))
        };
        let label = |(text, mark): &(String, Mark)| match mark {
            Mark::Wins => style.paint(Colour::Marked, &centred(&format!("[{text}]"))),
            Mark::Called => style.paint(Colour::Bold, &centred(&format!("({text})"))),
            Mark::None => centred(text),
        };
        let grid = draw_grid(&self.cells.iter().map(label).collect::<Vec<_>>(), self.width, width);
        format!(
            "{grid}(n) is called{}\n{}\n",
            if self.scored.win.is_some() { ", [n] wins" } else { "" },
            self.verdict()
        )
    }

    fn verdict(&self) -> String {
        let (card, numbers, calls) = (printable(&self.card), printable(&self.numbers), self.calls);
        let (ball, balls) = if self.holds_words { ("word", "words") } else { ("ball", "numbers") };
        match (&self.scored.win, self.scored.to_go) {
            (Some(win), _) => {
                let called = match win {
                    Won::OnBall(win) => format!("ball {}", win.number),
                    Won::OnWord { word, .. } => printable(word).into_owned(),
                };
                let verdict = if self.is_late { "claims too late: it won" } else { "has won," };
                let (call, calls) = (grouped(win.call()), grouped(calls));
                format!("Card {card} {verdict} on call {call} of {calls} ({called}).\nWinning {balls}: {numbers}")
            }
            (None, Some(to_go)) => {
                let (calls, to_go, winning) = (counted(calls, "call"), counted(to_go, ball), &self.scored.waiting_for);
                let has_others = !winning.is_empty() && *winning != self.numbers;
                let others = if has_others {
                    format!("\nAny of these would win: {}", printable(winning))
                } else {
                    String::new()
                };
                format!("Card {card} has not won after {calls}.\nMissing: {numbers} ({to_go} to go){others}")
            }
            (None, None) => format!("Card {card} has not won, and cannot: the pattern covers none of its {balls}."),
        }
    }
}
