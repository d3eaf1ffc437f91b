//! `bingo check`: whether one card has won.

use super::deck::{Deck, DeckOptions, Written};
use super::detect::detect;
use crate::bingo::card::{Marker, Shape};
use crate::bingo::pattern::Ways;
use crate::bingo::reading::Flaw;
use crate::bingo::{Calls, Cell, Progress};
use crate::error::Result;
use crate::game::drawing::draw_grid;
use crate::input::{Layout, Record, Sample};
use crate::output::{Colour, Column, Sink, Style, Table, Value};
use crate::pipeline::{Committed, Job};
use crate::text::{counted, grouped, joined, printable};

pub struct Check {
    card: String,
    options: DeckOptions,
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
    missing: Vec<u32>,
}

impl Check {
    pub fn new(card: &str, options: DeckOptions) -> Self {
        Self { card: card.trim().to_owned(), options, earlier_calls: None, game: None }
    }
}

impl Job for Check {
    type Plan = Deck;
    type Worker = (Written, Vec<Candidate>);
    /// Every card that goes by the wanted name.
    type Total = Vec<std::result::Result<Claim, Flaw>>;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Deck)> {
        let (layout, deck) = detect(sample, &self.options, self.earlier_calls.is_none())?;
        self.game = Some((
            deck.reader.shape,
            deck.calls(&self.options, &mut self.earlier_calls, sample)?,
            deck.ways(&self.options, sample)?,
        ));
        Ok((layout, deck))
    }

    fn plan_as_flags(&self, layout: &Layout, deck: &Deck) -> String {
        deck.as_flags(layout)
    }

    fn judge(&self, deck: &Deck, (written, candidates): &mut Self::Worker, record: &Record, sink: &mut Sink) {
        deck.read(record, written, |record, id, card| {
            if let Err(flaw) = &card {
                sink.problem(record, flaw.code, || flaw.message.clone());
            }
            let has_id = id.or(sink.binding().id(record, &mut String::new())).map(|id| id == self.card);
            if has_id != Some(false) {
                candidates.push((sink.records(), has_id.is_some(), card.map(<[Cell]>::to_vec)));
            }
            sink.pass(1);
        });
    }

    fn collect(
        &self,
        (_, candidates): &mut Self::Worker,
        claims: &mut Self::Total,
        chunk: &mut Committed,
    ) -> Result<()> {
        let (Some((shape, calls, ways)), ordinal) = (&self.game, self.card.parse::<u64>().ok()) else { return Ok(()) };
        let named =
            candidates.drain(..).filter(|&(place, has_id, _)| has_id || Some(chunk.first_ordinal + place) == ordinal);
        let claim = |cells: Vec<Cell>| {
            let mut marker = Marker::default();
            let progress = marker.play(&cells, calls, ways);
            let (way, missing) = marker.nearest_way(&cells, ways);
            Claim {
                card: self.card.clone(),
                shape: *shape,
                calls: calls.clone(),
                progress,
                way: way.to_vec(),
                missing: missing.to_vec(),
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

    /// The numbers of the winning way, or those that the nearest way lacks.
    pub fn numbers(&self) -> String {
        let in_way = self.way.iter().filter_map(|&cell| self.cells[cell as usize].number());
        if self.has_won() { joined(in_way, " ") } else { joined(&self.missing, " ") }
    }

    pub fn table<'a>(&'a self, numbers: &'a str) -> Table<'a> {
        let (win, to_go) = match self.progress {
            Progress::Won(win) => (Some(win), Some(0)),
            Progress::ToGo(balls) => (None, Some(balls as u64)),
            Progress::Unwinnable => (None, None),
        };
        let [call, number, score] =
            [win.map(|win| win.call.into()), win.map(|win| win.number.into()), win.map(|win| win.score)]
                .map(Value::number_or_empty);
        let row = vec![
            Value::Text(&self.card),
            Value::Word(if self.has_won() { "yes" } else { "no" }),
            call,
            number,
            score,
            Value::number_or_empty(to_go),
            Value::Word(numbers),
        ];
        let columns = [Column::text("card"), Column::text("won")]
            .into_iter()
            .chain(["call", "number", "score", "to_go"].map(Column::number));
        Table { columns: columns.chain([Column::text("numbers")]).collect(), rows: vec![row] }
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
        let (card, calls, numbers) = (printable(&self.card), self.calls.balls().len(), self.numbers());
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
