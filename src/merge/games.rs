//! Adds up count tables of games for `--standings`, which takes the games counted by their players and result.

use super::row::PartCell;
use crate::error::{Error, Result, stop};
use crate::game::jobs::results::GameResult;
use crate::output::{ColumnType, Counts, Heading, Tally, Value};
use crate::text::{excerpt, joined};

/// If the tables have all of these, the standings have each player's attempted and illegal moves too.
const MOVE_COLUMNS: [&str; 3] = ["plies", "illegal_a", "illegal_b"];
/// The largest numbers that are taken, so that nothing which the standings add up can overflow.
const MAX_MOVES: u128 = u32::MAX as u128;
const MAX_GAMES: u128 = u64::MAX as u128;

/// The games so far, counted by the columns that the standings need. Rows that differ only in other keys are added up.
pub struct GameCounts {
    first_player_column: usize,
    second_player_column: usize,
    result_column: usize,
    /// Where the tables have the `MOVE_COLUMNS`. It is empty unless they have them all.
    move_columns: Vec<usize>,
    counts: Counts,
}

impl GameCounts {
    /// `keys` are the names of the columns before `count`, and `players` are the two that `--standings` names.
    pub fn new(keys: &[String], players: &[String; 2]) -> Result<Self> {
        let [first, second] = players;
        let result_column = find_column(keys, "result").or(find_column(keys, "recorded_result"));
        let (Some(first_player_column), Some(second_player_column), Some(result_column)) =
            (find_column(keys, first), find_column(keys, second), result_column)
        else {
            stop!(
                UnknownColumn,
                "--standings needs tables made with --by {first},{second},result, and this one is by {}",
                joined(keys, ",")
            );
        };
        let move_columns: Option<Vec<usize>> = MOVE_COLUMNS.iter().map(|name| find_column(keys, name)).collect();
        Ok(Self {
            first_player_column,
            second_player_column,
            result_column,
            move_columns: move_columns.unwrap_or_default(),
            counts: Counts::default(),
        })
    }

    /// Adds a row that stands for `games` games.
    pub fn add(&mut self, row: &[PartCell], games: u128) -> Result<()> {
        let result = row[self.result_column].text.as_str();
        // A game with no recorded result has an empty one.
        if !result.is_empty() && GameResult::named(result).is_none() {
            stop!(
                Unrecognised,
                "the result {} is not one that moves gives; merge the files as gridtally wrote them",
                excerpt(result)
            );
        }
        let mut moves = Vec::new();
        for (&column, name) in self.move_columns.iter().zip(MOVE_COLUMNS) {
            moves.push(Value::Integer(at_most(MAX_MOVES, row[column].whole_number(name)?)?));
        }
        let texts = self.text_columns().map(|column| Value::Text(&row[column].text));
        self.counts.add(texts.into_iter().chain(moves), at_most(MAX_GAMES, games)?);
        self.counts.check_limits()
    }

    /// The standings take the keys by their order, so the headings need no names.
    pub fn into_tally(self) -> Tally {
        let keys = self.text_columns().len() + self.move_columns.len();
        Tally::new(vec![Heading::new("", ColumnType::Text); keys], self.counts)
    }

    fn text_columns(&self) -> [usize; 3] {
        [self.first_player_column, self.second_player_column, self.result_column]
    }
}

/// The column with exactly this name, or else with this name in another case.
fn find_column(keys: &[String], name: &str) -> Option<usize> {
    let exact = keys.iter().position(|key| key == name);
    exact.or_else(|| keys.iter().position(|key| key.eq_ignore_ascii_case(name)))
}

fn at_most(max: u128, number: u128) -> Result<u128> {
    if number <= max { Ok(number) } else { Err(Error::unrecognised("a number is too large")) }
}
