//! `bingo print` writes a deck as one HTML page to print.
//!
//! The workers draw each card's grid. The cards are then put on sheets in deck order.

use crate::bingo::balls::BallGame;
use crate::bingo::dealing::TICKETS_IN_A_STRIP;
use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::shape::Shape;
use crate::engine::{CommittedChunk, RecordJob, Request, View};
use crate::error::{Result, stop};
use crate::input::{Record, SampleRecords};
use crate::output::html::{self, CardLayout};
use crate::output::{CallerWriter, Column, Destination, Row, RowOrigin, Selection, Sink, Totals};
use crate::text::joined;

/// A card that is only a list is printed in rows of this many.
const LIST_COLUMNS: usize = 5;
/// Four cards of numbers fit on a sheet if no side is longer than this.
const MAX_SIDE_FOR_FOUR: usize = 6;
/// Words need the whole width of a sheet. Two such cards fit if they have no more rows than this.
const MAX_WORD_ROWS_FOR_TWO: usize = 5;
/// The largest text, in millimetres. Words are longer than numbers, so they are printed smaller.
const LARGEST_WORD_TEXT: f64 = 6.0;
const LARGEST_NUMBER_TEXT: f64 = 9.0;

/// Writes the page to `destination`. `title` and the columns of `--keep` go above each card, beside its id.
pub fn print_deck(deck: DeckOptions, title: &str, request: Request, destination: &Destination) -> Result<Totals> {
    // The page takes the place of any rows.
    let no_writer = CallerWriter::new(|_: Row| Ok(()));
    let request = Request { view: View::PickedRows, writer: &no_writer, ..request };
    let selection = deck.select_cards(request.select(&[Column::record_name("card")])?)?;
    let mut run = request.start(&selection);
    let mut printer =
        Printer { kind: DeckKind::cards_only(deck), title, selection: &selection, destination, layout: None };
    if run.read_inputs(&mut printer)?.is_none() {
        stop!(Unrecognised, "the deck has no cards to print");
    }
    destination.write(html::END_OF_CARDS.as_bytes())?;
    run.finish()
}

fn layout_of(schema: &DeckSchema) -> CardLayout {
    let (columns, rows) = match schema.shape() {
        Shape::List(count) => (count.min(LIST_COLUMNS), count.div_ceil(LIST_COLUMNS)),
        shape => (shape.width(), shape.height()),
    };
    let heading = if schema.ball_game == Some(BallGame::SeventyFive) { "BINGO" } else { "" };
    let mut layout = CardLayout { columns, rows, across: 1, down: 1, heading, largest_text: LARGEST_NUMBER_TEXT };
    if schema.holds_words() {
        layout.largest_text = LARGEST_WORD_TEXT;
        if rows <= MAX_WORD_ROWS_FOR_TWO {
            layout.down = 2;
        }
    } else if schema.shape() == Shape::Ticket {
        layout.down = TICKETS_IN_A_STRIP;
    } else if columns.max(rows) <= MAX_SIDE_FOR_FOUR {
        layout.across = 2;
        layout.down = 2;
    }
    layout
}

/// The record job of `bingo print`.
struct Printer<'a> {
    kind: DeckKind,
    title: &'a str,
    selection: &'a Selection<()>,
    destination: &'a Destination,
    /// The layout of the deck that is being read.
    layout: Option<CardLayout>,
}

struct PrintPlan {
    schema: DeckSchema,
    layout: CardLayout,
}

#[derive(Default)]
struct PrintWorker {
    written: WrittenCard,
    drawn: Vec<DrawnCard>,
}

/// A card that waits for its chunk's turn.
struct DrawnCard {
    /// Its ordinal counts from the start of the chunk.
    origin: RowOrigin,
    /// The HTML of its cells.
    grid: String,
}

/// A sheet of paper. All its cards have one layout.
struct Sheet {
    layout: CardLayout,
    cards: usize,
}

impl Sheet {
    fn can_take(&self, layout: CardLayout) -> bool {
        self.layout == layout && self.cards < layout.across * layout.down
    }
}

impl RecordJob for Printer<'_> {
    type Kind = DeckKind;
    type Row = ();
    type Plan = PrintPlan;
    type Worker = PrintWorker;
    /// The last sheet, once a card has been printed.
    type Total = Option<Sheet>;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<PrintPlan> {
        if !schema.order_is_known {
            sample_records.warn("the cells are printed along the rows; --order columns puts them down the columns");
        }
        let layout = layout_of(schema);
        self.layout = Some(layout);
        Ok(PrintPlan { schema: schema.clone(), layout })
    }

    fn process(&self, plan: &PrintPlan, worker: &mut PrintWorker, record: &Record, sink: &mut Sink<()>) {
        plan.schema.read_cards(record, &mut worker.written, |record, caption, card| {
            match card {
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is not printed"),
                Ok(_) if !sink.is_in_play(record, caption) => {}
                Ok(card) => worker.drawn.push(DrawnCard {
                    origin: sink.binding().origin(record, caption, sink.records()),
                    grid: plan.layout.grid(card.cells.iter().map(|&cell| card.text(cell))),
                }),
            }
            sink.end_records(1);
        });
    }

    fn collect(
        &self,
        worker: &mut PrintWorker,
        last_sheet: &mut Option<Sheet>,
        chunk: &mut CommittedChunk<()>,
    ) -> Result<()> {
        let Some(layout) = self.layout else { return Ok(()) };
        let mut page = String::new();
        for mut card in worker.drawn.drain(..) {
            match last_sheet {
                Some(sheet) if sheet.can_take(layout) => sheet.cards += 1,
                Some(sheet) => {
                    page += html::NEXT_SHEET;
                    *sheet = Sheet { layout, cards: 1 };
                }
                None => {
                    page += &html::start_of_cards(if self.title.is_empty() { "Bingo cards" } else { self.title });
                    *last_sheet = Some(Sheet { layout, cards: 1 });
                }
            }
            card.origin.ordinal += chunk.first_ordinal;
            let kept = self.selection.listed_inputs(&card.origin);
            let note = joined(kept.into_iter().filter(|text| !text.is_empty()), ", ");
            page += &layout.card(self.title, &note, &card.origin.name().to_string(), &card.grid);
        }
        self.destination.write(page.as_bytes())
    }
}
