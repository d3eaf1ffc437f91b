//! Decks as a subject of detection: whether a card is a row, several rows or a grid, and how well it then reads.

use super::card::read_cell;
use super::columns::{self, LEAST_WORDS, LETTERS, LIST_NAMES, NUMBER_NAMES, WORD_LIST_NAMES};
use super::deck::{Deck, DeckOptions};
use super::geometry::{self, Clues};
use super::grids::{card_caption, is_bingo_line};
use super::objects::share_an_id;
use super::preamble::{self, WHOLE_CARDS};
use super::source::Source;
use super::written::{Holds, WORD_NAMES, Wording, Written, is_list};
use crate::bingo::card_view::CardView;
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell};
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Framing, Grade, Grader, Layout, Record, RecordKind, Sample, SampleRecords, Separator, Vocabulary, Within,
};
use crate::text::{commonest, whole_number};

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

const NUMBERS_FIX: &str =
    "write each cell as a whole number below 2^32, or FREE; for a deck of words, pass --holds words";

pub struct DeckInput {
    pub options: DeckOptions,
    /// Whether the job cannot do without calls.
    needs_calls: bool,
    holds_words: bool,
    /// Words are tried only where numbers fail, so that a slip in a deck of numbers is never taken for a word.
    as_words: Option<Box<Self>>,
}

impl RecordKind for DeckInput {
    type Schema = Deck;
    type Scratch = (Written, Vec<u32>);

    fn vocabulary(&self) -> Vocabulary<'_> {
        const STEMS: [&str; 13] = ["n", "cell", "c", "num", "number", "square", "s", "pos", "b", "i", "g", "o", "r"];
        const WORD_STEMS: [&str; 13] =
            ["n", "cell", "c", "word", "w", "square", "item", "pos", "b", "i", "g", "o", "r"];
        let (fix, columns, stems): (_, &[&[&str]], _) = match self.holds_words {
            true => ("check --size and --cells", &[&LIST_NAMES, &LETTERS, &WORD_LIST_NAMES, &WORD_NAMES], &WORD_STEMS),
            false => (NUMBERS_FIX, &[&LIST_NAMES, &LETTERS, &NUMBER_NAMES], &STEMS),
        };
        Vocabulary {
            noun: "card",
            names_may_be_data: self.holds_words,
            fix,
            columns,
            stems,
            flagged: self.options.cell_columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["cards", "tickets", "boards", "deck"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        let is_caption = card_caption(text).is_some_and(|name| {
            name.contains(|digit: char| digit.is_ascii_digit()) && !name.contains([',', ';', '\t'])
        });
        let is_cells = || match self.holds_words {
            true => is_list(text),
            false => read_cell(text).map_or_else(|| Holds::Numbers.cells_in(text) >= 2, |cell| cell != Cell::Blank),
        };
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
        let expects_calls = self.needs_calls && !self.options.has_calls();
        match self.holds_words {
            true => Ok(preamble::find_end_of_words(sample, start, expects_calls)),
            false => preamble::find_end(sample, start, expects_calls),
        }
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<Deck>>> {
        if !self.holds_words {
            return self.candidates_of(&Holds::Numbers, sample_records);
        }
        let occurs =
            |separator: &Separator| *separator == Separator::Space || separator.find(sample_records.text()).is_some();
        let (mut candidates, mut failure) = (Vec::new(), None);
        for separator in Separator::ALL.into_iter().filter(occurs) {
            match self.candidates_of(&Holds::Words(Wording { separator, free: None }), sample_records) {
                Ok(found) => candidates.extend(found),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        // A header that only seems to be one must not end the search, as an error under it would.
        failure.filter(|_| candidates.is_empty() && self.options.holds_words.is_some()).map_or(Ok(candidates), Err)
    }

    fn fallback(&self) -> Option<&Self> {
        self.as_words.as_deref()
    }

    fn grade(&self, deck: &Deck, record: &Record, (written, numbers): &mut Self::Scratch, grader: &mut Grader) {
        let shape = deck.reader.shape;
        let is_usual = self.options.size.is_some()
            || shape.width() == shape.height()
            || matches!(shape, Shape::Ticket | Shape::List(15));
        deck.read(record, written, |_, _, card| {
            numbers.clear();
            numbers.extend(card.iter().flat_map(|card| card.cells.iter().filter_map(|cell| cell.number())));
            numbers.sort_unstable();
            let repeats = numbers.windows(2).filter(|pair| pair[0] == pair[1]).count();
            let grade = match &card {
                Err(flaw) if flaw.code == "unreadable" => Grade::UNREADABLE,
                Err(_) => Grade::MISFIT.because("has cards of different shapes"),
                Ok(card) if card.cells.len() == 1 || (repeats > 2 && repeats * 8 > numbers.len()) => {
                    Grade::MISFIT.because("has numbers again and again on a card")
                }

                Ok(_) if !is_usual => Grade::ODD.expected(),
                Ok(_) if repeats > 0 => Grade::FAULTY.expected(),
                Ok(_) => Grade::SOUND,
            };
            let Some(card) = card.as_ref().ok().filter(|card| card.words.is_some()) else {
                return grader.add(grade, card.ok().map(|card| card.cells));
            };
            let words: Vec<_> = card.cells.iter().map(|cell| cell.number().map(|ball| card.identity(ball))).collect();
            grader.add(self.grade_words(deck, *card).map_or(grade, |doubt| doubt.or_worse(grade)), words);
        });
    }

    fn flags(&self, deck: &Deck, layout: &Layout) -> Vec<String> {
        let (reader, shape) = (deck.reader, deck.reader.shape);
        let size = (!matches!(shape, Shape::List(_))).then(|| format!("--size {}x{}", shape.width(), shape.height()));
        let order = format!("--order {}", if reader.by_columns { "columns" } else { "rows" });
        let centre = reader.free_centre.then(|| "--centre free".to_owned());
        [
            layout.column_flag("--cells", deck.source.columns()),
            size,
            Some(order),
            centre,
            deck.holds.words().then(|| "--holds words".to_owned()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl DeckInput {
    /// `needs_calls` is whether the job cannot do without calls.
    pub fn new(options: DeckOptions, needs_calls: bool) -> Self {
        let as_words = || Box::new(Self { options: options.clone(), needs_calls, holds_words: true, as_words: None });
        let (holds_words, as_words) = (options.holds_words == Some(true), options.holds_words.is_none().then(as_words));
        Self { options, needs_calls, holds_words, as_words }
    }

    fn candidates_of(&self, holds: &Holds, sample_records: &SampleRecords) -> Result<Vec<Candidate<Deck>>> {
        let found = match sample_records.layout.framing {
            Framing::Dictionary => Vec::new(),
            Framing::Blocks if self.options.cell_columns.is_empty() => {
                vec![sample_records.candidate((Source::Grids, Some(false)), &[])?]
            }
            _ => columns::find(&self.options, holds, sample_records, self.rows_are_cards(holds, sample_records))?,
        };
        let calls = preamble::balls_in(sample_records.preamble()).filter(|_| !holds.words()).map(Calls::new);
        let called_words = preamble::words_in(sample_records.preamble()).filter(|_| holds.words());
        let told = match called_words {
            Some((_, has_label)) => {
                (!has_label).then_some("the first line is read as the calls; write Calls: before it to say so")
            }
            None => preamble::title_notice(sample_records.preamble()),
        };
        let with_geometry = |found: columns::Found| {
            let regrouped = found.layout.grouped.then(|| sample_records.under(&found.layout));
            let (source, known_order) = found.schema.clone();
            let is_in_named_columns =
                holds.words() && matches!(source, Source::Columns(_)) && self.options.cell_columns.is_empty();
            let size = self
                .options
                .size
                .or_else(|| columns::size_in_names(&sample_records.layout).filter(|_| is_in_named_columns));
            let (clues, sample_records) = (
                Clues { source, holds: holds.clone(), known_order, size },
                regrouped.as_ref().unwrap_or(sample_records),
            );
            let (mut deck, mut notices) = geometry::infer(sample_records, clues, &self.options, calls.clone())?;
            deck.called_words = called_words.map(|(line, _)| line.trim().to_owned());
            let is_guess = holds.words() && self.options.holds_words.is_none() && !found.is_named();
            notices.extend(is_guess.then(|| "the cells are read as words; --holds words says so".to_owned()));
            // Such a list is better read as a table, which gives the card that name.
            let lists_named_cells = sample_records.layout.is_json()
                && sample_records.count() == 1
                && sample_records
                    .share(|card| deck.source.columns().iter().any(|&list| share_an_id(card.field(list), &ID_NAMES)))
                    > 0.0;
            Ok(found.with(deck).unusual(lists_named_cells).with_notices(notices).with_notices(told))
        };
        found.into_iter().map(with_geometry).collect()
    }

    /// What makes a card an unlikely one of words.
    fn grade_words(&self, deck: &Deck, card: CardView) -> Option<Grade> {
        let (words, shape) = (card.words?, deck.reader.shape);
        let is_placed =
            matches!((&deck.source, shape), (Source::Columns(_), Shape::Grid { .. })) && deck.order_is_known;
        let is_sized = is_placed || self.options.size.is_some();
        let share = |test: &dyn Fn(&str) -> bool| {
            words.keys().filter(|word| test(word)).count() as f64 / words.keys().len() as f64
        };
        let sides = [shape.width(), shape.height()];
        let is_likely = sides.iter().all(|side| (3..=7).contains(side)) || (sides[0] == sides[1] && sides[0] > 2);
        if self.options.holds_words.is_none()
            && share(&|word| whole_number(word).is_some() || Holds::Numbers.cells_in(word) > 1) >= 0.5
        {
            Some(Grade::MISFIT.because("has numbers where words should be"))
        } else if share(&|word| word.contains([',', ';', '|', '\t', '[', '{'])) > 0.5 {
            Some(Grade::MISFIT.because("has words that are not told apart"))
        } else {
            (!is_sized && !is_likely).then(|| Grade::ODD.because("has cards of an unusual size; --size sets it"))
        }
    }
    /// Whether a row is long enough for a card, and is not one line of a large grid.
    fn rows_are_cards(&self, holds: &Holds, sample_records: &SampleRecords) -> bool {
        let (layout, has_calls) = (&sample_records.layout, !sample_records.preamble().is_empty());
        let cells_in = |field: &str, is_alone: bool| match holds {
            Holds::Numbers => {
                read_cell(field).map_or_else(|| holds.cells_in(field), |cell| usize::from(cell != Cell::Blank))
            }
            Holds::Words(_) if is_alone || is_list(field) => holds.cells_in(field),
            Holds::Words(_) => Some(holds.cells_in(field))
                .filter(|&count| count >= LEAST_WORDS)
                .unwrap_or(usize::from(!field.is_empty())),
        };
        let numbers_in = |row: Record| row.fields().map(|field| cells_in(field, row.width() == 1)).sum();
        let width: usize =
            commonest(&sample_records.records().take(50).map(numbers_in).collect::<Vec<_>>()).unwrap_or(0);
        if matches!(layout.framing, Framing::JsonValues(Within::List { .. } | Within::Object { .. })) {
            // A few short lists are the rows of one card.
            return width > 9
                || sample_records.first_count() > 27
                || layout.has_names() && layout.whole_column().is_none()
                || sample_records.share(|item| item.text.matches('[').count() > 1) > 0.5
                || (width == 9 && sample_records.first_count() != 9);
        }
        if layout.is_json() || sample_records.text().trim_start().starts_with('[') || (layout.has_names() && width >= 9)
        {
            return true;
        }
        let lines: Vec<bool> = sample_records
            .text()
            .lines()
            .take(2000)
            .map(|line| line.trim_matches([' ', ',', ';', '\t']).is_empty())
            .collect();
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
