//! `bingo check`: whether one card has won.

use super::deck::{Deck, DeckOptions};
use super::detect::DeckInput;
use super::scorer::Scored;
use crate::bingo::card::Marker;
use crate::bingo::pattern::Ways;
use crate::bingo::reading::{Flaw, Written};
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell, Progress};
use crate::error::{Result, stop};
use crate::game::drawing::draw_grid;
use crate::input::{Record, Trial};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Colour, Column, Query, Rows, Sink, Style, Totals, Value};
use crate::pipeline::{Committed, Judge};
use crate::text::{counted, excerpt, grouped, joined, printable};

/// Checks the claim of one card: a row that says whether it has won. It is the command `bingo check`.
#[derive(Clone, Debug)]
pub struct Check {
    card: String,
    deck: DeckOptions,
}

impl Check {
    /// `card` is the card's id or, in a deck without ids, its place from 1.
    pub fn new(card: &str, deck: DeckOptions) -> Self {
        Self { card: card.trim().to_owned(), deck }
    }

    /// Reads the deck, and if `as_row` writes the claim's row.
    pub(crate) fn find_claim(self, request: Request, as_row: bool) -> Result<(Claim, Totals)> {
        let query = &request.query;
        if !(query.conditions.is_empty() && query.unique.is_empty() && query.by.is_empty()) {
            stop!(Usage, "a claim is one row, which cannot be filtered or counted");
        }
        let (selection, card) = (request.select(&[])?, excerpt(&self.card));
        let mut run = request.start(&selection);
        let mut claims = run.judge(&mut Finder {
            card: self.card,
            input: DeckInput { options: self.deck, needs_calls: true },
            earlier_calls: None,
            game: None,
        })?;
        let claim = match (claims.pop(), claims.is_empty()) {
            (None, _) => {
                stop!(Usage, "the deck has no card {card}; give its id or, in a deck without ids, its place from 1")
            }
            (Some(Ok(claim)), true) => claim,
            (Some(Err(flaw)), true) => stop!(BadRecord, "the card {card} cannot be checked: {}", flaw.message),
            (Some(_), false) => stop!(
                Usage,
                "the deck has more than one card {card}; see `gridtally bingo audit`, or name the right column with --id"
            ),
        };
        let mut ending = run.end()?;
        if as_row {
            ending.write_table(&Rows::of(&columns(), [&claim]))?;
        }
        Ok((claim, ending.finish()?))
    }
}

impl Runnable for Check {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, request: Request) -> Result<Totals> {
        self.find_claim(request, true).map(|(_, totals)| totals)
    }
}

fn columns() -> [Column<Claim>; 7] {
    [
        Column::text("card", |claim| Value::Text(&claim.card)),
        Column::label("won", |claim| Value::Text(if claim.has_won() { "yes" } else { "no" })),
        Column::integer("call", |claim| Value::integer_or_empty(claim.scored().win.map(|win| win.call))),
        Column::integer("number", |claim| Value::integer_or_empty(claim.scored().win.map(|win| win.number))),
        Column::integer("score", |claim| Value::integer_or_empty(claim.scored().win.map(|win| win.score))),
        Column::integer("to_go", |claim| Value::integer_or_empty(claim.scored().to_go)),
        Column::label("numbers", |claim| Value::label(&claim.numbers)),
    ]
}

struct Finder {
    card: String,
    input: DeckInput,
    earlier_calls: Option<Calls>,
    /// The shape, calls and ways of the deck that is being read.
    game: Option<(Shape, Calls, Ways)>,
}

/// A card that may be the one: its place in the chunk, whether it has the wanted id, and its cells.
type Candidate = (u64, bool, std::result::Result<Vec<Cell>, Flaw>);

pub struct Claim {
    card: String,
    shape: Shape,
    calls: Calls,
    cells: Vec<Cell>,
    progress: Progress,
    /// The way that won, or the nearest.
    way: Vec<u32>,
    /// The numbers of the winning way, or those that the nearest way lacks.
    numbers: String,
}

impl Judge for Finder {
    type Subject = DeckInput;
    type Row = ();
    type Plan = Deck;
    type Worker = (Written, Vec<Candidate>);
    /// Every card that goes by the wanted name.
    type Total = Vec<std::result::Result<Claim, Flaw>>;

    fn subject(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, trial: &Trial) -> Result<Deck> {
        let calls = deck.calls(&self.input.options, &mut self.earlier_calls, trial)?;
        self.game = Some((deck.reader.shape, calls, deck.ways(&self.input.options, trial)?));
        Ok(deck.clone())
    }

    fn judge(&self, deck: &Deck, (written, candidates): &mut Self::Worker, record: &Record, sink: &mut Sink<()>) {
        deck.read(record, written, |record, id, card| {
            if let Err(flaw) = &card {
                sink.problem(record, flaw.code, || flaw.message.clone());
            }
            let has_id = id.or(sink.binding().id(record, &mut String::new())).map(|id| id == self.card);
            if has_id != Some(false) {
                candidates.push((sink.records(), has_id.is_some(), card.map(<[Cell]>::to_vec)));
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        (_, candidates): &mut Self::Worker,
        claims: &mut Self::Total,
        chunk: &mut Committed<()>,
    ) -> Result<()> {
        let (Some((shape, calls, ways)), ordinal) = (&self.game, self.card.parse::<u64>().ok()) else { return Ok(()) };
        let named =
            candidates.drain(..).filter(|&(place, has_id, _)| has_id || Some(chunk.first_ordinal + place) == ordinal);
        let claim = |cells: Vec<Cell>| {
            let mut marker = Marker::default();
            let progress = marker.play(&cells, calls, ways);
            let (way, missing) = marker.nearest_way(&cells, ways);
            let in_way = way.iter().filter_map(|&cell| cells[cell as usize].number());
            let numbers = if missing.is_empty() { joined(in_way, " ") } else { joined(missing, " ") };
            Claim {
                card: self.card.clone(),
                shape: *shape,
                calls: calls.clone(),
                progress,
                way: way.to_vec(),
                numbers,
                cells,
            }
        };
        claims.extend(named.take(2_usize.saturating_sub(claims.len())).map(|(_, _, card)| card.map(claim)));
        Ok(())
    }
}

impl Claim {
    pub fn has_won(&self) -> bool {
        matches!(self.progress, Progress::Won(_))
    }

    fn scored(&self) -> Scored {
        self.progress.into()
    }

    /// The card with its marks, and the verdict in words.
    pub fn picture(&self, style: Style) -> String {
        let text = |cell: Cell| {
            cell.number().map_or(if cell == Cell::Free { "FREE" } else { "" }.to_owned(), |number| number.to_string())
        };
        let width = self.cells.iter().map(|&cell| text(cell).len()).max().unwrap_or(0) + 2;
        let label = |(index, &cell): (usize, &Cell)| {
            let is_marked = cell
                .number()
                .map_or(cell == Cell::Free, |number| self.calls.call_of(number) != crate::bingo::calls::NEVER);
            match (is_marked, self.has_won() && self.way.contains(&(index as u32))) {
                (true, true) => style.paint(Colour::Marked, &format!("{:^width$}", format!("[{}]", text(cell)))),
                (true, false) => style.paint(Colour::Bold, &format!("{:^width$}", format!("({})", text(cell)))),
                (false, _) => format!("{:^width$}", text(cell)),
            }
        };
        let grid = draw_grid(&self.cells.iter().enumerate().map(label).collect::<Vec<_>>(), self.shape.width(), width);
        let (card, calls, numbers) = (printable(&self.card), self.calls.balls().len(), &self.numbers);
        let verdict = match self.progress {
            Progress::Won(win) => format!(
                "Card {card} has won, on call {} of {} (ball {}).\nWinning numbers: {numbers}",
                grouped(win.call),
                grouped(calls),
                win.number
            ),
            Progress::ToGo(balls) => format!(
                "Card {card} has not won after {}.\nMissing: {numbers} ({} to go)",
                counted(calls, "call"),
                counted(balls, "ball")
            ),
            Progress::Unwinnable => {
                format!("Card {card} has not won, and cannot: the pattern covers none of its numbers.")
            }
        };
        format!("{grid}(n) is called{}\n{verdict}\n", if self.has_won() { ", [n] wins" } else { "" })
    }
}
