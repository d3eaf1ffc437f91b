//! `--calls`: a list on the command line, or a file. A table of calls may also say which game each is
//! from, in which order they came, and which balls were called at all.

use std::io::Read;
use std::path::Path;

use crate::bingo::Calls;
use crate::bingo::calls::read_balls;
use crate::error::{Error, Result, stop};
use crate::input::{
    Chunk, Cutter, Detector, Fields, Framing, Grade, Grader, Layout, RECORD_LIMIT, ReadOptions, Reading, Record,
    Records, Sample, Source, Subject, Trial, Vocabulary, is_stdin,
};
use crate::output::Listener;
use crate::pipeline::{Inputs, Opener};
use crate::text::{decimal, excerpt, is_one_of, is_padding, whole_number};

const BALL_NAMES: [&str; 9] = ["ball", "balls", "number", "numbers", "called", "calls", "call", "drawn", "draw"];
const GAME_NAMES: [&str; 7] = ["game", "gameid", "gamenumber", "gameno", "round", "session", "match"];
const ORDER_NAMES: [&str; 10] =
    ["order", "callorder", "callnumber", "callno", "call", "sequence", "seq", "turn", "draw", "called"];
const MARK_NAMES: [&str; 6] = ["called", "iscalled", "drawn", "isdrawn", "marked", "picked"];
const YES: [&str; 6] = ["yes", "y", "true", "1", "x", "✓"];
const NO: [&str; 4] = ["no", "n", "false", "0"];

pub fn read(file_or_list: &str, inputs: &Inputs, listener: &dyn Listener) -> Result<Calls> {
    let (mut path, mut balls, mut options) = (Path::new(file_or_list), Vec::new(), ReadOptions::default());
    if let Some((book, sheet)) = file_or_list.strip_suffix(']').and_then(|rest| rest.rsplit_once('['))
        && !path.exists()
        && Path::new(book).is_file()
    {
        (path, options.sheet) = (Path::new(book), Some(sheet.to_owned()));
    }
    options.encoding = inputs.options.encoding;
    if !is_stdin(path) && !path.exists() {
        return match read_balls(file_or_list, &mut balls) {
            Ok(()) => Ok(Calls::new(balls)),
            Err(why) => stop!(Usage, "--calls {} is not a file, and not a list of calls: {why}", excerpt(file_or_list)),
        };
    }
    if is_stdin(path) && inputs.sources.iter().filter_map(Source::path).any(is_stdin) {
        stop!(Usage, "the calls and the deck cannot both come from standard input");
    }
    let opener = Opener::new(&options, listener);
    let (input, mut bytes) = (opener.open(Source::Path(path.to_owned()))?, Vec::new());
    let name = input.place.name.clone();
    input
        .into_stream()
        .take(RECORD_LIMIT as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::reading(&name, error))?;
    if bytes.len() > RECORD_LIMIT {
        stop!(Limit, "{name}: the calls are longer than the limit of 16 MiB");
    }
    let sample = Sample::new(String::from_utf8_lossy(&bytes).into_owned(), true, None);
    let balls = read_sample(&sample, &mut |notice| opener.tell(&name, notice)).map_err(|error| error.at(&name))?;
    if balls.is_empty() && !sample.is_empty() {
        opener.tell(&name, "it holds no calls");
    }
    Ok(Calls::new(balls))
}

fn read_sample(sample: &Sample, tell: &mut dyn FnMut(&str)) -> Result<Vec<u32>> {
    let Some(member) =
        Detector::new(&ReadOptions::default()).sort(&CallsInput, &[sample]).pop().filter(|_| !sample.is_empty())
    else {
        return Ok(Vec::new());
    };
    let member = member?;
    member.family.notices.iter().for_each(|notice| tell(notice));
    let (layout, way) = (member.layout(), &member.family.reading.way);
    let text = layout.rewritten.as_deref().unwrap_or(&sample.text[layout.start..]);
    let cut = Cutter::new(layout).cut_whole(text.as_bytes());
    cut.failure.map_or(Ok(()), |why| Err(Error::unrecognised(why)))?;
    let (mut fields, mut calls) = (Fields::default(), Vec::new());
    let mut records = Records::new(Chunk::from_text(&text[cut.chunk]), layout, &mut fields);
    while let Some(record) = records.read().map_err(|over| Error::unrecognised(over.message))? {
        let line = || sample.line_number(layout.start + if layout.rewritten.is_some() { 0 } else { record.offset });
        let (balls, place) = (way.balls(&record), way.order.map(|column| whole_number(record.field(column))));
        let balls = balls.map_err(|why| Error::unrecognised(format!("line {}: {why}", line())))?;
        let is_called = place != Some(None) && way.marks.is_none_or(|column| is_one_of(record.field(column), &YES));
        calls.extend(balls.into_iter().filter(|_| is_called).map(|ball| (place, ball)));
    }
    calls.sort_by_key(|(place, _)| *place);
    Ok(calls.into_iter().map(|(_, ball)| ball).collect())
}

pub struct CallsInput;

#[derive(Clone, Copy, Default)]
pub struct Way {
    ball: usize,
    /// The column that numbers the calls. A ball without a number there was not called.
    order: Option<usize>,
    /// The column that says whether a ball was called.
    marks: Option<usize>,
}

impl Way {
    fn balls(&self, record: &Record) -> std::result::Result<Vec<u32>, String> {
        let mut balls = Vec::new();
        record.flaw.map_or(Ok(()), |flaw| Err(flaw.to_owned()))?;
        read_balls(record.field(self.ball), &mut balls).map(|()| balls)
    }
}

impl Subject for CallsInput {
    type Way = Way;
    type Room = ();

    fn vocabulary(&self) -> Vocabulary<'_> {
        let (noun, fix) = ("call", "write each as a whole number below 2^32, or the like of B-7");
        Vocabulary { noun, fix, columns: &[&BALL_NAMES], stems: &[], flagged: Vec::new(), ids: &[], lists: &BALL_NAMES }
    }

    fn is_datum(&self, text: &str) -> bool {
        read_balls(text, &mut Vec::new()).is_ok()
    }

    fn readings(&self, trial: &Trial) -> Result<Vec<Reading<Way>>> {
        let (layout, reading) = (&trial.layout, |way: Way| trial.reading(way, &[]));
        let holds_balls = |&column: &usize| {
            trial.count() == 0
                || trial.share(|row| !row.field(column).is_empty() && self.is_datum(row.field(column))) > 0.5
        };
        let named = BALL_NAMES.iter().filter_map(|name| layout.find_usual(&[name])).find(holds_balls);
        match (layout.framing, layout.whole_column()) {
            (Framing::Blocks | Framing::Dictionary, _) => return Ok(Vec::new()),
            // A line that is pinned is read even if it is wrong, so that the message names the ball.
            (_, Some(ball)) => {
                return Ok(vec![reading(Way { ball, ..Way::default() })?.named(named.is_some()).pinned(true)]);
            }
            _ => {}
        }
        let is_index = |column: usize| {
            let is_unnamed_first = column == 0 && layout.has_header && layout.columns[0].is_empty();
            is_unnamed_first || (column + 1 < layout.columns.len() && trial.count() > 1 && trial.is_index(column))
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
        check_one_game(trial, ball)?;
        let others = |names: &'static [&str]| {
            names.iter().filter_map(|name| layout.find_usual(&[name])).filter(move |&column| column != ball)
        };
        let is_mark = |cell: &str| is_one_of(cell, &YES) || is_one_of(cell, &NO) || is_padding(cell);
        let marks = others(&MARK_NAMES).find(|&column| trial.share(|row| is_mark(row.field(column))) == 1.0);
        let is_place = |cell: &str| whole_number(cell).is_some() || is_padding(cell);
        let order = others(&ORDER_NAMES)
            .find(|&column| Some(column) != marks && trial.share(|row| is_place(row.field(column))) == 1.0);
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
        let reading = reading(Way { ball, order, marks })?.telling(notices.into_iter().flatten());
        Ok(vec![
            reading
                .named(named.is_some() || layout.has_header || trial.count() > 2)
                .unusual(named.is_none() && !layout.has_header),
        ])
    }

    fn grade(&self, way: &Way, record: &Record, (): &mut (), grader: &mut Grader) {
        let balls = way.balls(record).ok();
        grader.add(
            if balls.is_some() { Grade::SOUND } else { Grade::UNREADABLE },
            balls.map(|balls| crate::text::joined(balls, ",")),
        );
    }

    fn flags(&self, way: &Way, layout: &Layout) -> Vec<String> {
        vec![if layout.whole_column().is_some() {
            "a list of balls".to_owned()
        } else {
            format!("balls in column {}", way.ball + 1)
        }]
    }
}

/// The calls of several games, read as one, would name a winner of none of them.
fn check_one_game(trial: &Trial, ball: usize) -> Result<()> {
    for column in GAME_NAMES.iter().filter_map(|name| trial.layout.find_usual(&[name])).filter(|&column| column != ball)
    {
        let games: hashbrown::HashSet<&str> =
            trial.records().map(|row| row.field(column)).filter(|game| !game.is_empty()).collect();
        // A `round` that is new in every row only counts the calls.
        let counts_calls = games.len() == trial.count() && trial.layout.find_usual(&["round"]) == Some(column);
        if games.len() > 1 && !counts_calls {
            let name = excerpt(&trial.layout.columns[column]);
            stop!(
                Unrecognised,
                "the column {name} shows the calls of {} games; give those of one game at a time",
                games.len()
            );
        }
    }
    Ok(())
}
