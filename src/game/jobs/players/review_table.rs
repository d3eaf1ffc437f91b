//! The rows of `review`, from counts of plies by their group, their flag and whether they were mistakes.

use std::ops::Add;

use crate::game::jobs::plies::{DECISION, ILLEGAL, MISSED_BLOCK, MISSED_WIN, PHASES};
use crate::game::jobs::standings::SCORE;
use crate::output::{Column, ColumnName, ColumnType, Heading, Rows, Tally, Value};

/// Without `--by`, plies are counted by both of these. The first names the groups, unless the log has no players.
const USUAL_GROUPS: [&str; 2] = ["player", "mover"];

/// The columns to count the plies by.
pub fn tally_key(by: &[String]) -> Vec<ColumnName> {
    let groups = if by.is_empty() { USUAL_GROUPS.map(ColumnName::own).into() } else { ColumnName::all_by(by) };
    [groups, ["flag", DECISION].map(ColumnName::own).into()].concat()
}

/// The names that the table may have.
pub fn column_names(by: &[String]) -> Vec<String> {
    let groups = if by.is_empty() { USUAL_GROUPS.map(str::to_owned).into() } else { by.to_vec() };
    groups.into_iter().chain(measure_names()).collect()
}

/// The names of the columns that follow those of the group.
pub fn measure_names() -> Vec<String> {
    columns().into_iter().map(|column| column.heading.name).collect()
}

/// The number of columns that name a group, if the header is that of a whole review.
pub fn review_key_count(header: &[String]) -> Option<usize> {
    header.strip_suffix(&measure_names()[..]).map(<[String]>::len).filter(|&count| count > 0)
}

/// The moves of one group.
#[derive(Clone, Copy, Default)]
pub struct MoveCounts {
    pub moves: u128,
    pub illegal: u128,
    pub missed_wins: u128,
    pub missed_blocks: u128,
    /// This and `mistakes` are `None` if the board cannot be solved.
    pub decisions: Option<u128>,
    pub mistakes: Option<u128>,
}

impl MoveCounts {
    fn new(is_solved: bool) -> Self {
        let none_yet = is_solved.then_some(0);
        Self { decisions: none_yet, mistakes: none_yet, ..Self::default() }
    }

    /// Adds some plies. `key` has their flag, and then their value in the column [`DECISION`].
    fn add(&mut self, key: &[Value], plies: u128) {
        match key[0].as_text() {
            Some(ILLEGAL) => {
                self.illegal += plies;
                return;
            }
            Some(MISSED_WIN) => self.missed_wins += plies,
            Some(MISSED_BLOCK) => self.missed_blocks += plies,
            _ => {}
        }
        self.moves += plies;
        if let Some(is_mistake) = key[1].as_integer() {
            *self.decisions.get_or_insert(0) += plies;
            *self.mistakes.get_or_insert(0) += is_mistake * plies;
        }
    }

    /// The share of the decisions that were no mistake.
    pub fn accuracy(self) -> Option<f64> {
        let decisions = self.decisions.filter(|&decisions| decisions > 0)?;
        Some(1.0 - self.mistakes? as f64 / decisions as f64)
    }
}

fn columns() -> Vec<Column<MoveCounts>> {
    type CountColumn = Column<MoveCounts>;
    vec![
        CountColumn::integer("moves", |row| Value::Integer(row.moves)),
        CountColumn::integer("illegal", |row| Value::Integer(row.illegal)),
        CountColumn::integer("missed_wins", |row| Value::Integer(row.missed_wins)),
        CountColumn::integer("missed_blocks", |row| Value::Integer(row.missed_blocks)),
        CountColumn::integer("decisions", |row| Value::integer_or_empty(row.decisions)),
        CountColumn::integer("mistakes", |row| Value::integer_or_empty(row.mistakes)),
        CountColumn::new("accuracy", SCORE, |row| Value::decimal_or_empty(row.accuracy())),
    ]
}

pub struct ReviewTable<'a> {
    /// Those of the columns that name a group.
    pub headings: Vec<Heading>,
    /// Each group's values in those columns, and its moves.
    pub groups: Vec<(Vec<Value<'a>>, MoveCounts)>,
}

impl<'a> ReviewTable<'a> {
    /// `tally` is counted by [`tally_key`].
    pub fn new(tally: &'a Tally, by: &[String], is_solved: bool) -> Self {
        let group_columns = if !by.is_empty() {
            0..by.len()
        } else if tally.groups().any(|([player], _)| player != Value::Empty) {
            0..1
        } else {
            1..2
        };
        let mut groups = Vec::new();
        for (prefix, plies) in tally.groups_by_prefix(group_columns.end) {
            let mut counts = MoveCounts::new(is_solved);
            for (key, count) in plies {
                let key: Vec<Value> = key.collect();
                counts.add(&key[key.len() - 2..], count);
            }
            groups.push((prefix[group_columns.clone()].to_vec(), counts));
        }
        Self::of_groups(tally.headings()[group_columns].to_vec(), groups)
    }

    /// Takes the groups in the order of their keys.
    pub fn of_groups(headings: Vec<Heading>, mut groups: Vec<(Vec<Value<'a>>, MoveCounts)>) -> Self {
        if let Some(column) = headings.iter().position(|heading| heading.name == "phase") {
            sort_phases(&mut groups, column);
        }
        Self { headings, groups }
    }

    /// The moves of all groups together.
    pub fn total(&self) -> MoveCounts {
        let counts = || self.groups.iter().map(|(_, counts)| counts);
        MoveCounts {
            moves: counts().map(|group| group.moves).sum(),
            illegal: counts().map(|group| group.illegal).sum(),
            missed_wins: counts().map(|group| group.missed_wins).sum(),
            missed_blocks: counts().map(|group| group.missed_blocks).sum(),
            decisions: counts().filter_map(|group| group.decisions).reduce(Add::add),
            mistakes: counts().filter_map(|group| group.mistakes).reduce(Add::add),
        }
    }

    pub fn rows(&self) -> Rows {
        self.first_rows(usize::MAX, SCORE)
    }

    /// The first rows, with their accuracy in a column of this type.
    pub fn first_rows(&self, count: usize, accuracy_type: ColumnType) -> Rows {
        let mut columns = columns();
        columns.last_mut().expect("accuracy is last").heading.kind = accuracy_type;
        let mut rows = Rows::with_groups(&self.headings, &columns);
        for (group, counts) in self.groups.iter().take(count) {
            rows.push_with(group, &columns, counts);
        }
        rows
    }
}

/// Puts the phases in `column` in the order of play, and not that of the alphabet.
fn sort_phases(groups: &mut [(Vec<Value>, MoveCounts)], column: usize) {
    let place = |group: &[Value]| PHASES.iter().position(|&phase| group[column] == Value::Text(phase));
    for alike in groups.chunk_by_mut(|(left, _), (right, _)| left[..column] == right[..column]) {
        alike.sort_by_key(|(group, _)| place(group));
    }
}
