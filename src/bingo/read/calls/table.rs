//! What a table of calls says beside them: which game each is from, in which order they came, and which balls were
//! called at all.

use hashbrown::HashSet;

use super::balls::parse_balls;
use crate::error::{Result, stop};
use crate::input::{Layout, Record, SampleRecords};
use crate::text::{excerpt, is_one_of, is_padding, whole_number};

pub const BALL_NAMES: [&str; 9] = ["ball", "balls", "number", "numbers", "called", "calls", "call", "drawn", "draw"];
const GAME_NAMES: [&str; 7] = ["game", "gameid", "gamenumber", "gameno", "round", "session", "match"];
const ORDER_NAMES: [&str; 14] = [
    "order",
    "callorder",
    "callnumber",
    "callno",
    "call",
    "sequence",
    "seq",
    "turn",
    "draw",
    "called",
    "draworder",
    "position",
    "pos",
    "place",
];
const MARK_NAMES: [&str; 6] = ["called", "iscalled", "drawn", "isdrawn", "marked", "picked"];
const YES: [&str; 6] = ["yes", "y", "true", "1", "x", "✓"];
const NO: [&str; 4] = ["no", "n", "false", "0"];

/// Calls in a column without a usual name are looked for only among this many columns.
pub const MAX_COLUMNS_SEARCHED: usize = 100;
const MAX_GUESSED_BALL: u32 = 999;
/// Fewer balls may count up, or rise, by chance.
const MIN_BALLS_COUNTING_UP: usize = 3;
const MIN_BALLS_RISING: usize = 5;

/// Which columns hold the calls.
#[derive(Clone, Copy)]
pub struct CallsSchema {
    /// The column that holds the balls or the words.
    pub call_column: usize,
    /// The column that numbers the calls. A ball without a number there was not called.
    pub order_column: Option<usize>,
    /// The column that says whether a ball was called.
    pub mark_column: Option<usize>,
}

impl CallsSchema {
    /// The key by which a row's calls are sorted, or `None` if they were not called. Without a column for the order,
    /// all rows have the same key.
    pub fn place_in_order(&self, row: &Record) -> Option<u64> {
        if self.mark_column.is_some_and(|column| !is_one_of(row.field(column), &YES)) {
            return None;
        }
        match self.order_column {
            Some(column) => whole_number(row.field(column)),
            None => Some(0),
        }
    }
}

/// The columns that have one of these names, in the order of the names.
pub fn columns_named(layout: &Layout, names: &[&str]) -> impl Iterator<Item = usize> {
    names.iter().filter_map(|name| layout.find_usual(&[name]))
}

/// The balls of a column in the order of its rows. `None` unless each row that is filled has one ball.
fn balls_in(sample_records: &SampleRecords, column: usize) -> Option<Vec<u32>> {
    let fields = sample_records.records().map(|row| row.field(column)).filter(|field| !is_padding(field));
    fields.map(|field| if let [ball] = parse_balls(field).ok()?[..] { Some(ball) } else { None }).collect()
}

/// Whether a column that no name points to could be the calls. A setting or a result comes again and again, and a time
/// or a seed is larger than any ball.
pub fn are_like_balls(sample_records: &SampleRecords, column: usize) -> bool {
    let parsed = sample_records.records().filter_map(|row| parse_balls(row.field(column)).ok());
    let balls: Vec<u32> = parsed.flatten().collect();
    let different: HashSet<u32> = balls.iter().copied().filter(|&ball| ball <= MAX_GUESSED_BALL).collect();
    different.len() * 2 > balls.len() || balls.is_empty()
}

/// Whether a column has 1, 2, 3 and so on, or the same from 0.
pub fn counts_up(sample_records: &SampleRecords, column: usize) -> bool {
    let numbers = || sample_records.records().map(|row| whole_number(row.field(column)));
    let counts_from = |first: u64| numbers().zip(first..).all(|(number, expected)| number == Some(expected));
    sample_records.count() > 1 && (counts_from(0) || counts_from(1))
}

/// The column that has the balls, if the one that is `named` like them, such as `Number`, only counts the rows.
///
/// A list of all the balls counts up too. What stands beside it is the order of the calls, which has every number up to
/// its highest, or else marks or counts, which repeat.
pub fn balls_beside_counter(sample_records: &SampleRecords, named: usize) -> Option<usize> {
    let layout = &sample_records.layout;
    if !counts_up(sample_records, named) || layout.find_usual(&["ball", "balls"]) == Some(named) {
        return None;
    }
    let holds_balls = |&column: &usize| {
        let Some(mut balls) = balls_in(sample_records, column) else { return false };
        balls.sort_unstable();
        let is_order = balls.last().is_some_and(|&last| last as usize <= balls.len());
        let has_letters = sample_records.share(|row| row.field(column).starts_with(char::is_alphabetic)) > 0.5;
        let are_different = balls.windows(2).all(|pair| pair[0] != pair[1]);
        balls.len() == sample_records.count() && (has_letters || (are_different && !is_order))
    };
    let columns: Vec<usize> = (0..layout.columns.len().min(MAX_COLUMNS_SEARCHED)).filter(holds_balls).collect();
    let named_too = columns_named(layout, &BALL_NAMES).find(|column| columns.contains(column));
    if let [only] = columns[..] { Some(only) } else { named_too }
}

/// Checks a table whose rows are taken for the order of the calls. A counter is refused unless its name says that it is
/// the balls, and balls that are sorted get a notice.
pub fn check_order_of_rows(sample_records: &SampleRecords, column: usize) -> Result<Option<String>> {
    let layout = &sample_records.layout;
    let name = excerpt(&layout.column_name(column));
    let is_counter = sample_records.count() >= MIN_BALLS_COUNTING_UP && counts_up(sample_records, column);
    if is_counter && layout.has_header && layout.find_usual(&["ball", "balls"]) != Some(column) {
        stop!(
            Unrecognised,
            "cannot find the calls: {}; {name} only counts the rows; name the column of the balls ball",
            layout.describe_columns()
        );
    }
    let is_sorted =
        balls_in(sample_records, column).is_some_and(|balls| balls.len() >= MIN_BALLS_RISING && balls.is_sorted());
    Ok((is_counter || is_sorted).then(|| {
        format!("the balls in the column {name} rise, and are taken for the order of the calls; if another column has that order, name it order")
    }))
}

/// Finds the columns beside the calls that mark them and that number them.
pub fn table_schema(sample_records: &SampleRecords, call_column: usize) -> CallsSchema {
    let layout = &sample_records.layout;
    let holds_only = |column: usize, test: fn(&str) -> bool| {
        column != call_column && sample_records.share(|row| test(row.field(column))) == 1.0
    };
    let is_mark = |text: &str| is_one_of(text, &YES) || is_one_of(text, &NO) || is_padding(text);
    let is_place = |text: &str| whole_number(text).is_some() || is_padding(text);
    let mark_column = columns_named(layout, &MARK_NAMES).find(|&column| holds_only(column, is_mark));
    let order_column =
        columns_named(layout, &ORDER_NAMES).find(|&column| Some(column) != mark_column && holds_only(column, is_place));
    CallsSchema { call_column, order_column, mark_column }
}

/// Says which column marks the called balls, and which has such a name but is not used.
pub fn notices_of_marks(schema: &CallsSchema, layout: &Layout) -> Vec<String> {
    let name_of = |column: usize| excerpt(&layout.columns[column]);
    let mut notices = Vec::new();
    if let Some(column) = schema.mark_column {
        let order = match schema.order_column {
            Some(_) => "",
            None => ", and the order of the rows is taken for that of the calls",
        };
        notices.push(format!("only the balls that the column {} marks are calls{order}", name_of(column)));
    }
    let used = [Some(schema.call_column), schema.mark_column, schema.order_column];
    if let Some(column) = columns_named(layout, &MARK_NAMES).find(|&column| !used.contains(&Some(column))) {
        notices.push(format!("the column {} is not understood, so every ball is a call", name_of(column)));
    }
    notices
}

/// Refuses the calls of several games. Read as one, they would name a winner of none of them.
pub fn check_one_game(sample_records: &SampleRecords, call_column: usize) -> Result<()> {
    let layout = &sample_records.layout;
    for column in columns_named(layout, &GAME_NAMES).filter(|&column| column != call_column) {
        let games: HashSet<&str> =
            sample_records.records().map(|row| row.field(column)).filter(|game| !game.is_empty()).collect();
        // A `round` that is new in every row only counts the calls.
        let counts_calls = games.len() == sample_records.count() && layout.find_usual(&["round"]) == Some(column);
        if games.len() > 1 && !counts_calls {
            stop!(
                Unrecognised,
                "the column {} shows the calls of {} games; give those of one, or play them all with `gridtally bingo replay`",
                excerpt(&layout.columns[column]),
                games.len()
            );
        }
    }
    Ok(())
}
