//! `bingo print`: a deck as one HTML page to print.

use crate::bingo::balls::Balls;
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::shape::Shape;
use crate::engine::{CommittedChunk, RecordJob, Request};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::html::{self, CardLayout};
use crate::output::{Destination, Sink, Totals};

/// `title` goes above each card, beside its id.
pub fn print(deck: DeckOptions, title: &str, request: Request, destination: &Destination) -> Result<Totals> {
    let selection = request.select(&[])?;
    let mut run = request.start(&selection);
    let mut printer = Printer { input: DeckInput::new(deck, false), title, destination, layout: None };
    if run.read_inputs(&mut printer)?.is_none() {
        stop!(Unrecognised, "the deck has no cards to print");
    }
    destination.write(html::END_OF_CARDS.as_bytes())?;
    run.finish()
}

fn layout_of(deck: &Deck) -> CardLayout {
    let (columns, rows) = match deck.reader.shape {
        Shape::List(count) => (count.min(5), count.div_ceil(5)),
        shape => (shape.width(), shape.height()),
    };
    let (across, down) = match (deck.holds.words(), columns, rows) {
        _ if deck.reader.shape == Shape::Ticket && !deck.holds.words() => (1, 6),
        (false, ..=6, ..=6) => (2, 2),
        (true, _, ..=5) => (1, 2),
        _ => (1, 1),
    };
    let heading = if deck.balls == Some(Balls::SeventyFive) { "BINGO" } else { "" };
    CardLayout { columns, rows, across, down, heading, largest_text: if deck.holds.words() { 6.0 } else { 9.0 } }
}

struct Printer<'a> {
    input: DeckInput,
    title: &'a str,
    destination: &'a Destination,
    /// That of the deck that is being read.
    layout: Option<CardLayout>,
}

/// A card that waits for its turn.
struct Drawn {
    id: Option<String>,
    /// Its place in the chunk.
    place: u64,
    grid: String,
}

impl RecordJob for Printer<'_> {
    type Kind = DeckInput;
    type Row = ();
    type Plan = (Deck, CardLayout);
    type Worker = (Written, Vec<Drawn>);
    /// The layout of the last sheet, and how many cards it has.
    type Total = Option<(CardLayout, usize)>;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Self::Plan> {
        if !deck.order_is_known {
            sample_records.warn("the cells are printed along the rows; --order columns puts them down the columns");
        }
        Ok((deck.clone(), *self.layout.insert(layout_of(deck))))
    }

    fn process(
        &self,
        (deck, layout): &Self::Plan,
        (written, drawn): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<()>,
    ) {
        deck.read(record, written, |record, caption, card| {
            match card {
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is not printed"),
                Ok(card) => drawn.push(Drawn {
                    id: caption.or(sink.binding().id(record, &mut String::new())).map(str::to_owned),
                    place: sink.records(),
                    grid: layout.grid(card.cells.iter().map(|&cell| card.text(cell))),
                }),
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        (_, drawn): &mut Self::Worker,
        sheet: &mut Self::Total,
        chunk: &mut CommittedChunk<()>,
    ) -> Result<()> {
        let (Some(layout), mut page) = (self.layout, String::new()) else { return Ok(()) };
        for Drawn { id, place, grid } in drawn.drain(..) {
            let on_sheet = sheet.filter(|&(last, cards)| last == layout && cards < layout.across * layout.down);
            match (*sheet, on_sheet) {
                (None, _) => {
                    page += &html::start_of_cards(if self.title.is_empty() { "Bingo cards" } else { self.title })
                }
                (_, None) => page += html::NEXT_SHEET,
                _ => {}
            }
            *sheet = Some((layout, on_sheet.map_or(0, |(_, cards)| cards) + 1));
            page += &layout.card(self.title, &id.unwrap_or_else(|| (chunk.first_ordinal + place).to_string()), &grid);
        }
        self.destination.write(page.as_bytes())
    }
}
