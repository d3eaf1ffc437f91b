//! `--calls`: a list on the command line, or a file. A table of calls may also say which game each is
//! from, in which order they came, and which balls were called at all.

use std::path::Path;

use super::columns::WORD_LIST_NAMES;
use super::deck::DeckOptions;
use super::written::{WORD_NAMES, is_list};
use crate::bingo::Calls;
use crate::bingo::calls::read_balls;
use crate::engine::{Inputs, SideFile};
use crate::error::{Error, Result, stop};
use crate::input::{
    Candidate, Framing, Grade, Grader, Layout, ReadOptions, Record, RecordKind, SampleRecords, Tree, Vocabulary,
    each_word, unquoted,
};
use crate::output::Listener;
use crate::text::{decimal, excerpt, is_one_of, is_padding, whole_number};

const BALL_NAMES: [&str; 9] = ["ball", "balls", "number", "numbers", "called", "calls", "call", "drawn", "draw"];
const CALL_NAMES: [&str; 2] = ["calls", "called"];
const GAME_NAMES: [&str; 7] = ["game", "gameid", "gamenumber", "gameno", "round", "session", "match"];
const ORDER_NAMES: [&str; 10] =
    ["order", "callorder", "callnumber", "callno", "call", "sequence", "seq", "turn", "draw", "called"];
const MARK_NAMES: [&str; 6] = ["called", "iscalled", "drawn", "isdrawn", "marked", "picked"];
const YES: [&str; 6] = ["yes", "y", "true", "1", "x", "✓"];
const NO: [&str; 4] = ["no", "n", "false", "0"];

/// Adds the calls to `options`, as balls and as words. Only the deck will show which they are.
pub fn read(file_or_list: &str, options: &mut DeckOptions, inputs: &Inputs, listener: &dyn Listener) -> Result<()> {
    let (balls, words) = if SideFile::exists(Path::new(file_or_list)) {
        let file = SideFile::open(Path::new(file_or_list), "--calls", inputs, listener)?;
        let balls = in_order(&file, CallsInput::Balls, CallsSchema::balls).map(|(balls, notices)| {
            notices.iter().for_each(|notice| file.warn(notice));
            if balls.is_empty() && !file.sample.is_empty() {
                file.warn("it holds no calls");
            }
            balls
        });
        let words = read_words(&file).ok().map(|(words, notices)| {
            options.word_call_notices = notices.iter().map(|notice| format!("{}: {notice}", file.name)).collect();
            words
        });
        (balls, words)
    } else {
        let mut balls = Vec::new();
        let read = read_balls(file_or_list, &mut balls).map_err(|why| {
            Error::usage(format!("--calls {} is not a file, and not a list of calls: {why}", excerpt(file_or_list)))
        });
        let has_extension = Path::new(file_or_list).extension().is_some_and(|end| (2..=7).contains(&end.len()));
        let is_path = has_extension && !file_or_list.contains([',', ';']);
        (read.map(|()| balls), words_in(file_or_list).ok().filter(|_| !is_path))
    };
    let are_likely_words = |words: &Vec<String>| {
        let parts: Vec<&str> = words.iter().flat_map(|line| line.split([',', ';', '\t'])).collect();
        parts.iter().filter(|part| read_balls(part, &mut Vec::new()).is_ok()).count() * 2 <= parts.len()
    };
    match balls {
        Ok(balls) => options.calls = Some(Calls::new(balls)),
        Err(error) if words.as_ref().is_some_and(|words| options.holds_words.unwrap_or(are_likely_words(words))) => {
            options.why_not_balls = Some(error.to_string())
        }
        Err(error) => return Err(error),
    }
    options.called_words = words;
    Ok(())
}

/// The words of a list or a table in their order, and the notices about them. A line may still hold several.
pub fn read_words(file: &SideFile) -> Result<(Vec<String>, Vec<String>)> {
    in_order(file, CallsInput::Words, |schema, record| words_in(record.field(schema.ball)))
}

fn words_in(text: &str) -> Parsed<String> {
    let mut words = Vec::new();
    match is_list(text) {
        true => each_word(text, &mut Tree::default(), |word| words.push(word.to_owned()))?,
        false => words.extend(Some(unquoted(text).trim().to_owned()).filter(|word| !word.is_empty())),
    }
    Ok(words)
}

type Parsed<T> = std::result::Result<Vec<T>, String>;

fn in_order<T>(
    file: &SideFile,
    input: CallsInput,
    parse: impl Fn(&CallsSchema, &Record) -> Parsed<T>,
) -> Result<(Vec<T>, Vec<String>)> {
    // Any line may be a word, so none is passed over as a title.
    let options = ReadOptions { skip_lines: (input == CallsInput::Words).then_some(0), ..ReadOptions::default() };
    let mut calls = Vec::new();
    let notices = file.each_record(&input, &options, |schema, record| {
        let place = schema.order.map(|column| whole_number(record.field(column)));
        let is_called = place != Some(None) && schema.marks.is_none_or(|column| is_one_of(record.field(column), &YES));
        calls.extend(parse(schema, record)?.into_iter().filter(|_| is_called).map(|call| (place, call)));
        Ok(())
    })?;
    calls.sort_by_key(|(place, _)| *place);
    Ok((calls.into_iter().map(|(_, call)| call).collect(), notices))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallsInput {
    Balls,
    Words,
}

#[derive(Clone, Copy, Default)]
pub struct CallsSchema {
    ball: usize,
    /// The column that numbers the calls. A ball without a number there was not called.
    order: Option<usize>,
    /// The column that says whether a ball was called.
    marks: Option<usize>,
}

impl CallsSchema {
    fn balls(&self, record: &Record) -> Parsed<u32> {
        let mut balls = Vec::new();
        record.flaw.map_or(Ok(()), |flaw| Err(flaw.to_owned()))?;
        read_balls(record.field(self.ball), &mut balls).map(|()| balls)
    }
}

impl RecordKind for CallsInput {
    type Schema = CallsSchema;
    type Scratch = ();

    fn vocabulary(&self) -> Vocabulary<'_> {
        let (noun, fix) = ("call", "write each as a whole number below 2^32, or the like of B-7");
        let columns: &[&[&str]] =
            if *self == Self::Words { &[&WORD_NAMES, &WORD_LIST_NAMES, &CALL_NAMES] } else { &[&BALL_NAMES] };
        Vocabulary {
            noun,
            fix,
            columns,
            stems: &[],
            flagged: Vec::new(),
            ids: &[],
            lists: &BALL_NAMES,
            names_may_be_data: *self == Self::Words,
        }
    }

    fn is_data(&self, text: &str) -> bool {
        if *self == Self::Words { is_list(text) } else { read_balls(text, &mut Vec::new()).is_ok() }
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<CallsSchema>>> {
        let (layout, are_words) = (&sample_records.layout, *self == Self::Words);
        let candidate = |schema: CallsSchema| {
            sample_records.candidate(schema, &[]).map(|mut candidate| {
                candidate.layout.hash_may_be_text |= are_words;
                candidate
            })
        };
        let is_call = |cell: &str| if are_words { decimal(cell).is_none() } else { self.is_data(cell) };
        let holds_balls = |&column: &usize| {
            sample_records.count() == 0
                || sample_records.share(|row| !row.field(column).is_empty() && is_call(row.field(column))) > 0.5
        };
        let names = WORD_NAMES.iter().chain(&WORD_LIST_NAMES).filter(|_| are_words).chain(&BALL_NAMES);
        let named = names.filter_map(|name| layout.find_usual(&[name])).find(holds_balls);
        match (layout.framing, layout.whole_column()) {
            (Framing::Blocks | Framing::Dictionary, _) => return Ok(Vec::new()),
            // A line that is pinned is read even if it is wrong, so that the message names the ball.
            (_, Some(ball)) => {
                let header = (are_words && layout.has_header && named.is_some())
                    .then(|| format!("the first line, {}, is taken for a header", excerpt(&layout.columns[ball])));
                let candidate = candidate(CallsSchema { ball, ..CallsSchema::default() })?.with_notices(header);
                return Ok(vec![candidate.named(named.is_some()).pinned(true)]);
            }
            _ => {}
        }
        // A comma in a phrase or two makes no table.
        if are_words && named.is_none() && sample_records.share(|row| row.width() == layout.columns.len()) < 1.0 {
            return Ok(Vec::new());
        }
        let is_index = |column: usize| {
            let is_unnamed_first = column == 0 && layout.has_header && layout.columns[0].is_empty();
            is_unnamed_first
                || (column + 1 < layout.columns.len() && sample_records.count() > 1 && sample_records.is_index(column))
        };
        let numeric: Vec<usize> =
            (0..layout.columns.len().min(100)).filter(|&column| !is_index(column)).filter(holds_balls).collect();
        let ball = match (named, &numeric[..]) {
            (Some(ball), _) | (None, &[ball]) => ball,
            (None, _)
                if layout.has_names()
                    && layout.has_header
                    && !layout.columns.iter().all(|name| decimal(name).is_some() || name.is_empty()) =>
            {
                stop!(Unrecognised, "cannot find the calls: {}; name their column ball", layout.describe_columns())
            }
            (None, _) => return Ok(Vec::new()),
        };
        check_one_game(sample_records, ball)?;
        let others = |names: &'static [&str]| {
            names.iter().filter_map(|name| layout.find_usual(&[name])).filter(move |&column| column != ball)
        };
        let is_mark = |cell: &str| is_one_of(cell, &YES) || is_one_of(cell, &NO) || is_padding(cell);
        let marks = others(&MARK_NAMES).find(|&column| sample_records.share(|row| is_mark(row.field(column))) == 1.0);
        let is_place = |cell: &str| whole_number(cell).is_some() || is_padding(cell);
        let order = others(&ORDER_NAMES)
            .find(|&column| Some(column) != marks && sample_records.share(|row| is_place(row.field(column))) == 1.0);
        let notices = [
            (named.is_none() && !layout.has_header)
                .then(|| format!("only column {} is read as balls; a header `ball` above it says so", ball + 1)),
            marks.map(|column| {
                let order =
                    if order.is_some() { "" } else { ", and the order of the rows is taken for that of the calls" };
                format!("only the balls that the column {} marks are calls{order}", excerpt(&layout.columns[column]))
            }),
            others(&MARK_NAMES).find(|&column| ![marks, order].contains(&Some(column))).map(|column| {
                format!("the column {} is not understood, so every ball is a call", excerpt(&layout.columns[column]))
            }),
        ];
        let candidate = candidate(CallsSchema { ball, order, marks })?.with_notices(notices.into_iter().flatten());
        Ok(vec![
            candidate
                .named(named.is_some() || layout.has_header || sample_records.count() > 2)
                .unusual(named.is_none() && !layout.has_header),
        ])
    }

    fn grade(&self, schema: &CallsSchema, record: &Record, (): &mut (), grader: &mut Grader) {
        if *self == Self::Words {
            let words = words_in(record.field(schema.ball)).ok().filter(|_| record.flaw.is_none());
            // A header that pandas or R made up, or a row of a table.
            let is_odd = |word: &String| word.len() < 3 || word.contains([',', ';', '\t']);
            let grade =
                |words: &Vec<String>| if words.iter().any(is_odd) { Grade::ODD.expected() } else { Grade::SOUND };
            return grader.add(words.as_ref().map_or(Grade::UNREADABLE, grade), words);
        }
        let balls = schema.balls(record).ok();
        grader.add(
            if balls.is_some() { Grade::SOUND } else { Grade::UNREADABLE },
            balls.map(|balls| crate::text::joined(balls, ",")),
        );
    }

    fn flags(&self, schema: &CallsSchema, layout: &Layout) -> Vec<String> {
        vec![if layout.whole_column().is_some() {
            "a list of balls".to_owned()
        } else {
            format!("balls in column {}", schema.ball + 1)
        }]
    }
}

/// The calls of several games, read as one, would name a winner of none of them.
fn check_one_game(sample_records: &SampleRecords, ball: usize) -> Result<()> {
    for column in
        GAME_NAMES.iter().filter_map(|name| sample_records.layout.find_usual(&[name])).filter(|&column| column != ball)
    {
        let games: hashbrown::HashSet<&str> =
            sample_records.records().map(|row| row.field(column)).filter(|game| !game.is_empty()).collect();
        // A `round` that is new in every row only counts the calls.
        let counts_calls =
            games.len() == sample_records.count() && sample_records.layout.find_usual(&["round"]) == Some(column);
        if games.len() > 1 && !counts_calls {
            let name = excerpt(&sample_records.layout.columns[column]);
            stop!(
                Unrecognised,
                "the column {name} shows the calls of {} games; give those of one game at a time",
                games.len()
            );
        }
    }
    Ok(())
}
