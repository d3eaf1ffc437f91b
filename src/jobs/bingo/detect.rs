//! Decks as a subject of detection: whether a card is a row, several rows or a grid, and how well it then reads.

use super::columns::{self, LETTERS, LIST_NAMES, NUMBER_NAMES, cells_in};
use super::deck::{Deck, DeckOptions};
use super::geometry;
use super::grids::{card_caption, is_bingo_line};
use super::preamble::{self, WHOLE_CARDS};
use super::source::Source;
use crate::bingo::objects::share_an_id;
use crate::bingo::reading::{Written, read_cell};
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell};
use crate::error::{Result, stop};
use crate::input::{Framing, Grade, Grader, Layout, Reading, Record, Sample, Subject, Trial, Vocabulary, Within};
use crate::text::commonest;

const ID_NAMES: [&str; 14] = [
    "cardid",
    "ticketid",
    "id",
    "card",
    "ticket",
    "cardnumber",
    "cardno",
    "ticketnumber",
    "ticketno",
    "serial",
    "serialnumber",
    "no",
    "number",
    "name",
];

pub struct DeckInput {
    pub options: DeckOptions,
    /// Whether the job cannot do without calls.
    pub needs_calls: bool,
}

impl Subject for DeckInput {
    type Way = Deck;
    type Room = (Written, Vec<u32>);

    fn vocabulary(&self) -> Vocabulary<'_> {
        const STEMS: [&str; 13] = ["n", "cell", "c", "num", "number", "square", "s", "pos", "b", "i", "g", "o", "r"];
        Vocabulary {
            noun: "card",
            fix: "write each cell as a whole number below 2^32, or FREE",
            columns: &[&LIST_NAMES, &LETTERS, &NUMBER_NAMES],
            stems: &STEMS,
            flagged: self.options.cell_columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["cards", "tickets", "boards", "deck"],
        }
    }

    fn is_datum(&self, text: &str) -> bool {
        let is_caption = card_caption(text).is_some_and(|name| {
            name.contains(|digit: char| digit.is_ascii_digit()) && !name.contains([',', ';', '\t'])
        });
        let is_cells = || read_cell(text).map_or_else(|| cells_in(text) >= 2, |cell| cell != Cell::Blank);
        is_caption || (is_bingo_line(text) && text.len() > "BINGO".len()) || is_cells()
    }

    fn preamble_end(&self, sample: &Sample, start: usize) -> Result<usize> {
        if self
            .options
            .size
            .is_some_and(|(width, height)| [width, height].iter().any(|side| !(1..=4096).contains(side)))
        {
            stop!(Usage, "each side of a card must be from 1 to 4,096");
        }
        preamble::find_end(sample, start, self.needs_calls && self.options.calls.is_none())
    }

    fn readings(&self, trial: &Trial) -> Result<Vec<Reading<Deck>>> {
        let found = match trial.layout.framing {
            Framing::Dictionary => Vec::new(),
            Framing::Blocks if self.options.cell_columns.is_empty() => {
                vec![trial.reading((Source::Grids, Some(false)), &[])?]
            }
            _ => columns::find(&self.options, trial, self.rows_are_cards(trial))?,
        };
        let calls = preamble::balls_in(trial.preamble()).map(Calls::new);
        let with_geometry = |found: columns::Found| {
            let regrouped = found.layout.grouped.then(|| trial.under(&found.layout));
            let (source, by_columns) = found.way.clone();
            let (deck, notices) =
                geometry::infer(regrouped.as_ref().unwrap_or(trial), source, by_columns, &self.options, calls.clone())?;
            // Such a list is better read as a table, which gives the card that name.
            let lists_named_cells = trial.layout.is_json()
                && trial.count() == 1
                && trial
                    .share(|card| deck.source.columns().iter().any(|&list| share_an_id(card.field(list), &ID_NAMES)))
                    > 0.0;
            Ok(found
                .with(deck)
                .unusual(lists_named_cells)
                .telling(notices)
                .telling(preamble::title_notice(trial.preamble())))
        };
        found.into_iter().map(with_geometry).collect()
    }

    fn grade(&self, deck: &Deck, record: &Record, (written, numbers): &mut Self::Room, grader: &mut Grader) {
        let shape = deck.reader.shape;
        let is_usual = self.options.size.is_some()
            || shape.width() == shape.height()
            || matches!(shape, Shape::Ticket | Shape::List(15));
        deck.read(record, written, |_, _, card| {
            numbers.clear();
            numbers.extend(card.iter().flat_map(|cells| cells.iter().filter_map(|cell| cell.number())));
            numbers.sort_unstable();
            let repeats = numbers.windows(2).filter(|pair| pair[0] == pair[1]).count();
            let grade = match &card {
                Err(flaw) if flaw.code == "unreadable" => Grade::UNREADABLE,
                Err(_) => Grade::MISFIT.because("has cards of different shapes"),
                Ok(cells) if cells.len() == 1 || (repeats > 2 && repeats * 8 > numbers.len()) => {
                    Grade::MISFIT.because("has numbers again and again on a card")
                }
                Ok(_) if !is_usual => Grade::ODD.expected(),
                Ok(_) if repeats > 0 => Grade::FAULTY.expected(),
                Ok(_) => Grade::SOUND,
            };
            grader.add(grade, card.ok());
        });
    }

    fn flags(&self, deck: &Deck, layout: &Layout) -> Vec<String> {
        let (reader, shape) = (deck.reader, deck.reader.shape);
        let size = (!matches!(shape, Shape::List(_))).then(|| format!("--size {}x{}", shape.width(), shape.height()));
        let order = format!("--order {}", if reader.by_columns { "columns" } else { "rows" });
        let centre = reader.free_centre.then(|| "--centre free".to_owned());
        [layout.column_flag("--cells", deck.source.columns()), size, Some(order), centre]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl DeckInput {
    /// Whether a row is long enough for a card, and is not one line of a large grid.
    fn rows_are_cards(&self, trial: &Trial) -> bool {
        let (layout, has_calls) = (&trial.layout, !trial.preamble().is_empty());
        let numbers_in = |row: Record| {
            row.fields()
                .map(|field| read_cell(field).map_or_else(|| cells_in(field), |cell| usize::from(cell != Cell::Blank)))
                .sum()
        };
        let width: usize = commonest(&trial.records().take(50).map(numbers_in).collect::<Vec<_>>()).unwrap_or(0);
        if matches!(layout.framing, Framing::JsonValues(Within::List { .. } | Within::Object { .. })) {
            // A few short lists are the rows of one card.
            return width > 9
                || trial.first_count() > 27
                || layout.has_names() && layout.whole_column().is_none()
                || trial.share(|item| item.text.matches('[').count() > 1) > 0.5
                || (width == 9 && trial.first_count() != 9);
        }
        if layout.is_json() || trial.text().trim_start().starts_with('[') || (layout.has_names() && width >= 9) {
            return true;
        }
        let lines: Vec<bool> =
            trial.text().lines().take(2000).map(|line| line.trim_matches([' ', ',', ';', '\t']).is_empty()).collect();
        let heights: Vec<usize> =
            lines.split(|&is_blank| is_blank).map(<[bool]>::len).filter(|&height| height > 0).collect();
        let height = commonest(&heights).unwrap_or(0);
        let is_regular = heights.len() > 1
            && height > 1
            && heights.iter().filter(|&&other| other == height).count() * 2 > heights.len();
        let is_large_grid = (is_regular && (has_calls || height == width))
            || (has_calls && (height == width || !WHOLE_CARDS.contains(&width)));
        match self.options.size {
            Some((columns, rows)) => width > columns && width + 12 >= columns * rows,
            None => (width >= 15 && !is_large_grid) || ((9..=10).contains(&width) && !is_regular && height != width),
        }
    }
}
