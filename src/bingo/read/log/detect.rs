//! Finds where a log has the calls of its games: in the columns of `--calls`, else in those with a usual name, else in
//! the whole record, else by their content.

use super::schema::{CallLog, CallLogSchema, GameCalls, first_missing_place, rows_in_order};
use crate::bingo::read::calls::{BALL_NAMES, MAX_COLUMNS_SEARCHED, are_balls, columns_named, table_schema};
use crate::bingo::read::card::{WORD_LIST_NAMES, WORD_NAMES, is_bracketed_list};
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Confidence, Description, Framing, Grade, Grader, JsonContainer, Layout, Record, RecordKind,
    SampleRecords, Vocabulary, name_and_number,
};
use crate::text::{excerpt, is_digits, is_padding, joined, whole_number};

const LIST_NAMES: [&str; 9] =
    ["calls", "balls", "called", "callorder", "numbers", "drawn", "draws", "sequence", "order"];
/// What stands before the number in names such as `call1` and `call2`.
const CALL_STEMS: [&str; 8] = ["call", "calls", "ball", "balls", "number", "draw", "word", "c"];
const ID_NAMES: [&str; 8] = ["gameid", "game", "id", "gamenumber", "gameno", "round", "session", "match"];
const HOW_TO_NAME: &str = "name them with --calls COL, or --calls COL1,COL2,... for a column per call";

/// Fewer different numbers in a row may as well be a date, a score or some settings.
const MIN_CONVINCING_CALLS: usize = 4;
/// What a column holds is decided by more than this share of the sample.
const MAJORITY: f64 = 0.5;

impl CallLog<'_> {
    /// The number of calls in a cell. A word counts only if it is on a card.
    fn count_calls(&self, text: &str) -> usize {
        let mut calls = GameCalls::default();
        self.add_list(text, &mut calls).map_or(0, |()| calls.balls.len() - calls.words_on_no_card().count())
    }

    /// The share of the rows that have at least `min_calls` in a column. It is 1 if there are no rows.
    fn share_with(&self, min_calls: usize, sample: &SampleRecords, column: usize) -> f64 {
        if sample.count() == 0 { 1.0 } else { sample.share(|row| self.count_calls(row.field(column)) >= min_calls) }
    }

    fn most_rows_have(&self, min_calls: usize, sample: &SampleRecords, column: usize) -> bool {
        self.share_with(min_calls, sample, column) > MAJORITY
    }

    fn some_row_has(&self, min_calls: usize, sample: &SampleRecords, column: usize) -> bool {
        self.share_with(min_calls, sample, column) > 0.0
    }

    /// The columns that have the usual names of one call, or of a list of them.
    fn named_columns(&self, sample: &SampleRecords) -> Vec<usize> {
        let word_names =
            if self.deck_words.is_some() { [&WORD_NAMES[..], &WORD_LIST_NAMES].concat() } else { Vec::new() };
        let names = [&word_names[..], &BALL_NAMES, &LIST_NAMES].concat();
        let has_a_call = |&column: &usize| self.some_row_has(1, sample, column);
        columns_named(&sample.layout, &names).filter(has_a_call).collect()
    }

    fn named_schema(&self, sample: &SampleRecords) -> Result<Option<CallLogSchema>> {
        let layout = &sample.layout;
        match &layout.require_columns(self.call_columns, "--calls")?[..] {
            [] => {}
            &[column] => return Ok(Some(CallLogSchema::List(column))),
            columns => return Ok(Some(CallLogSchema::OneEach(columns.to_vec()))),
        }
        let numbered = layout.find_numbered(&CALL_STEMS);
        if numbered.len() > 1 {
            return Ok(Some(CallLogSchema::OneEach(numbered)));
        }
        // Beside the list, a column `calls` may count them.
        let list = self.named_columns(sample).into_iter().find(|&column| self.some_row_has(2, sample, column));
        Ok(list.map(CallLogSchema::List))
    }

    fn long_candidate(&self, sample: &SampleRecords) -> Result<Option<Candidate<CallLogSchema>>> {
        let layout = &sample.layout;
        let flagged = layout.require_columns(self.call_columns, "--calls")?;
        if flagged.len() > 1 {
            stop!(Usage, "with --long, --calls names one column");
        }
        let named = flagged.into_iter().chain(self.named_columns(sample)).next();
        let Some(column) = named.or(layout.whole_column()) else {
            stop!(
                Unrecognised,
                "cannot find the calls: {}; name their column with --calls COL",
                layout.describe_columns()
            );
        };
        let columns = table_schema(sample, column);
        let mut candidate = sample.candidate((), &[column])?.named(named.is_some());
        candidate.layout.grouped = true;
        let games = sample.with_layout(&candidate.layout);
        let counts_rows = |game: &Record| {
            let numbers = game.rows().map(|row| whole_number(row.field(column)));
            game.rows().len() >= MIN_CONVINCING_CALLS && numbers.zip(1..).all(|(number, place)| number == Some(place))
        };
        if self.call_columns.is_empty() && games.share(counts_rows) > MAJORITY {
            let name = excerpt(&layout.column_name(column));
            stop!(
                Unrecognised,
                "cannot find the calls: {name} only counts them; name the column of the balls with --calls COL"
            );
        }
        let is_numbered = columns.order_column.is_some()
            && games.share(|game| first_missing_place(&rows_in_order(&columns, game)).is_none()) >= MAJORITY;
        let notice = games.grouping_notice();
        Ok(Some(candidate.with_schema(CallLogSchema::Long { columns, is_numbered }).with_notices(notice)))
    }

    /// The candidate for records that are not split into columns.
    fn whole_record_candidate(&self, sample: &SampleRecords, whole: usize) -> Result<Option<Candidate<CallLogSchema>>> {
        let are_items =
            matches!(sample.layout.framing, Framing::JsonValues(within) if within != JsonContainer::Nothing);
        if are_items && !self.most_rows_have(2, sample, whole) {
            // These are the calls of one game, and not a list of games.
            return Ok(None);
        }
        let candidate = sample.candidate(CallLogSchema::List(whole), &[whole])?;
        let is_numbered = sample.layout.framing == Framing::Lines && lines_start_with_numbers(sample);
        let notice =
            is_numbered.then_some("the first number of each line is read as a call; if it names the game, pass --id 1");
        Ok(Some(candidate.rare(is_numbered).with_notices(notice)))
    }

    /// The only column with lists of calls, or else the longest run of columns with one each.
    fn guessed_candidate(
        &self,
        sample: &SampleRecords,
        expect: Option<usize>,
    ) -> Result<Option<Candidate<CallLogSchema>>> {
        let layout = &sample.layout;
        let mut id = sample.candidate((), &[])?.layout.id;
        let is_first_a_name = !self.most_rows_have(1, sample, 0) || (sample.count() > 1 && sample.is_index(0));
        let is_free = |&column: &usize| {
            !id.contains(&column)
                && expect != Some(column)
                && !layout.is_row_index(column)
                && (column > 0 || !is_first_a_name)
        };
        let free: Vec<usize> = (0..layout.columns.len()).filter(is_free).collect();
        let searched = free.iter().copied().take(MAX_COLUMNS_SEARCHED);
        let lists: Vec<usize> =
            searched.filter(|&column| self.most_rows_have(MIN_CONVINCING_CALLS, sample, column)).collect();
        let schema = match layout.only_column(&lists, "lists of calls", "--calls")? {
            Some(column) => CallLogSchema::List(column),
            None => CallLogSchema::OneEach(self.longest_run_of_calls(sample, &free)),
        };
        let refusal = format!("cannot find the calls: {}; {HOW_TO_NAME}", layout.describe_columns());
        let Some(&first) = schema.call_columns().first() else {
            if !layout.has_names() {
                return Ok(None);
            }
            let or_long = if self.named_columns(sample).is_empty() { "" } else { "; for a row per call, pass --long" };
            stop!(Unrecognised, "{refusal}{or_long}");
        };
        if id.is_empty() && first > 0 && !layout.has_names() {
            id.push(0);
        }
        let last = schema.call_columns()[schema.call_columns().len() - 1];
        let columns = if first == last {
            format!("column {}", first + 1)
        } else {
            format!("columns {} to {}", first + 1, last + 1)
        };
        let has_every_column = first == 0 && last + 1 == layout.columns.len();
        let notice = (!has_every_column)
            .then(|| format!("no header names the calls, so they are taken to be in {columns}; --calls names them"));
        let mut candidate = sample.candidate(schema.clone(), schema.call_columns())?;
        candidate.layout.id = id;
        Ok(Some(candidate.guessed(refusal).with_notices(notice)))
    }

    /// A column with a name of its own, such as `winner`, holds what that says.
    fn longest_run_of_calls(&self, sample: &SampleRecords, free: &[usize]) -> Vec<usize> {
        let layout = &sample.layout;
        let is_call = |text: &str| is_padding(text) || self.deck_words.is_some() || self.count_calls(text) == 1;
        let may_hold_calls = |&column: &usize| {
            let name = &layout.columns[column];
            (!layout.has_names() || is_digits(name) || name_and_number(name).is_some())
                && sample.share(|row| is_call(row.field(column))) > MAJORITY
        };
        let columns: Vec<usize> = free.iter().copied().filter(may_hold_calls).collect();
        let run = columns.chunk_by(|left, right| left + 1 == *right).max_by_key(|run| run.len()).unwrap_or_default();
        // The first rows set the width of a table with no header, and a later game may be longer.
        let may_be_cut = !layout.has_names() && sample.share(|row| row.width() == layout.columns.len()) < 1.0;
        if run.len() < MIN_CONVINCING_CALLS || (may_be_cut && run[0] == 0) { Vec::new() } else { run.to_vec() }
    }
}

/// Whether the lines are like `1,65 21 32`, or their first numbers count up.
fn lines_start_with_numbers(sample: &SampleRecords) -> bool {
    let is_id_and_list = |line: &Record| {
        line.text.split_once([',', ';', '\t']).is_some_and(|(_, rest)| {
            rest.trim().contains(' ') && !rest.contains(&line.text[line.text.len() - rest.len() - 1..][..1])
        })
    };
    let first_number = |line: Record| whole_number(line.text.trim_start().split([',', ';', '\t', ' ']).next()?);
    let numbers: Option<Vec<u64>> = sample.records().map(first_number).collect();
    let count_up =
        |numbers: Vec<u64>| numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    sample.share(is_id_and_list) > MAJORITY || numbers.is_some_and(count_up)
}

impl RecordKind for CallLog<'_> {
    type Schema = CallLogSchema;
    type Scratch = GameCalls;

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            cells_may_be_any_word: self.deck_words.is_some(),
            noun: "game",
            fix: "write its calls like 12 7 63 or B-12,B-7, or name their columns with --calls",
            columns: if self.deck_words.is_some() {
                &[&LIST_NAMES, &BALL_NAMES, &WORD_NAMES, &WORD_LIST_NAMES]
            } else {
                &[&LIST_NAMES, &BALL_NAMES]
            },
            stems: &CALL_STEMS,
            flagged: self.call_columns.iter().map(String::as_str).chain(self.expect).collect(),
            ids: &ID_NAMES,
            lists: &["games"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        if self.deck_words.is_some() {
            return is_bracketed_list(text) || self.count_calls(text) > 0;
        }
        // A game with a slip in it is no title.
        let parts = text.split([',', ';', '\t', ' ']).filter(|part| !part.is_empty());
        let balls = parts.clone().filter(|part| are_balls(part)).count();
        are_balls(text) || (balls >= MIN_CONVINCING_CALLS && balls * 2 > parts.count())
    }

    fn candidates(&self, sample: &SampleRecords) -> Result<Vec<Candidate<CallLogSchema>>> {
        let layout = &sample.layout;
        if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
            return Ok(Vec::new());
        }
        if layout.is_subject_format() {
            stop!(Unrecognised, "it is the record of a board game, and no log of calls");
        }
        let expect = self.expect.map(|name| layout.require_side_column(name, "--expect")).transpose()?;
        let candidate = if self.is_long {
            self.long_candidate(sample)?
        } else if let Some(schema) = self.named_schema(sample)? {
            Some(sample.candidate(schema.clone(), schema.call_columns())?.named(true))
        } else if let Some(whole) = layout.whole_column() {
            self.whole_record_candidate(sample, whole)?
        } else {
            self.guessed_candidate(sample, expect)?
        };
        if layout.columns.len() == 1 && (expect.is_some() || candidate.as_ref().is_some_and(|it| it.layout.id == [0])) {
            stop!(UnknownColumn, "--id and --expect name a column beside the calls, but {}", layout.describe_columns());
        }
        Ok(Vec::from_iter(candidate))
    }

    fn grade(&self, schema: &CallLogSchema, record: &Record, calls: &mut GameCalls, grader: &mut Grader) {
        if self.read(schema, record, calls).is_err() {
            return grader.add(Grade::UNREADABLE, ());
        }
        let on_no_card = calls.words_on_no_card().count();
        let grade = if on_no_card * 2 > calls.balls.len() {
            Grade::MISFIT.because("has words that are on no card")
        } else if self.fault(calls).is_some() {
            Grade::FAULTY.because("has balls that are called twice, or that the game does not have")
        } else if calls.balls.len() < 2 {
            Grade::FAULTY.because("has one call or none")
        } else {
            let grade = if on_no_card > 0 { Grade::FAULTY.without_complaint() } else { Grade::SOUND };
            grade.with_confidence(Confidence::high_if(calls.balls.len() >= MIN_CONVINCING_CALLS))
        };
        grader.add(grade, &*calls);
    }

    fn describe(&self, schema: &CallLogSchema, record: &Record) -> Vec<Description> {
        let mut calls = GameCalls::default();
        let read = self.read(schema, record, &mut calls);
        vec![read.map(|()| if calls.words.is_empty() { joined(&calls.balls, " ") } else { joined(&calls.words, ", ") })]
    }

    fn data_columns(&self, schema: &CallLogSchema) -> Vec<usize> {
        let mut columns = schema.call_columns().to_vec();
        if let CallLogSchema::Long { columns: beside, .. } = schema {
            columns.extend(beside.order_column.into_iter().chain(beside.mark_column));
        }
        columns
    }

    fn flags(&self, schema: &CallLogSchema, layout: &Layout) -> Vec<String> {
        Vec::from_iter(layout.column_flag("--calls", schema.call_columns()))
    }

    fn pinning_flags(&self, schema: &CallLogSchema, layout: &Layout) -> Vec<String> {
        let mut flags = self.flags(schema, layout);
        if self.is_long {
            flags.push("--long".to_owned());
        }
        flags
    }

    fn hints(&self) -> Vec<(String, Self)> {
        if self.is_long { Vec::new() } else { vec![("--long".to_owned(), Self { is_long: true, ..*self })] }
    }
}
