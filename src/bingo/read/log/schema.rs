//! Where a record of a log has its calls, how they are read, and what can be wrong with them.

use crate::bingo::balls::BallGame;
use crate::bingo::calls::Calls;
use crate::bingo::read::calls::{CallsSchema, append_balls, parse_word_lines, split_called_words};
use crate::bingo::words::{WordCalls, word_key};
use crate::input::Record;
use crate::output::KeySet;
use crate::text::{excerpt, is_padding};

/// A call must fit in 16 bits, and leave two values for a ball that was not called.
const MAX_CALLS: usize = 65_000;
/// What stands for a called word that no card has.
const ON_NO_CARD: u32 = u32::MAX;

/// The record kind of a log of games: what the user has said about it, and what its deck shows.
#[derive(Clone, Copy)]
pub struct CallLog<'a> {
    /// The columns of `--calls`.
    pub call_columns: &'a [String],
    pub expect: Option<&'a str>,
    pub is_long: bool,
    pub ball_game: Option<BallGame>,
    /// The keys of the words on the cards, if the deck holds words.
    pub deck_words: Option<&'a KeySet>,
}

/// Where each record of a log has its calls.
#[derive(Clone)]
pub enum CallLogSchema {
    /// One column has them all.
    List(usize),
    /// Each of these columns has one.
    OneEach(Vec<usize>),
    /// Each row of the record has one. If the log numbers them without gaps, a gap is a lost call.
    Long { columns: CallsSchema, is_numbered: bool },
}

impl CallLogSchema {
    pub fn call_columns(&self) -> &[usize] {
        match self {
            Self::List(column) | Self::Long { columns: CallsSchema { call_column: column, .. }, .. } => {
                std::slice::from_ref(column)
            }
            Self::OneEach(columns) => columns,
        }
    }
}

/// The calls of one game, in their order.
#[derive(Default, Hash)]
pub struct GameCalls {
    /// For a deck of words, each is the number of a word among the deck's.
    pub balls: Vec<u32>,
    /// It is empty for a deck of numbers.
    pub words: Vec<String>,
}

impl GameCalls {
    /// The called words that no card has.
    pub fn words_on_no_card(&self) -> impl Iterator<Item = &String> {
        self.words.iter().zip(&self.balls).filter(|&(_, &ball)| ball == ON_NO_CARD).map(|(word, _)| word)
    }
}

/// What is wrong with the calls of a game that can still be played.
pub enum CallFault {
    UnknownBall { ball: u32, ball_count: u32 },
    Repeated(String),
}

impl CallFault {
    pub fn code(&self) -> &'static str {
        match self {
            Self::UnknownBall { .. } => "unknown-ball",
            Self::Repeated(_) => "repeated-call",
        }
    }

    pub fn message(&self) -> String {
        let fault = match self {
            Self::UnknownBall { ball, ball_count } => format!("{ball} is no ball of a {ball_count}-ball game"),
            Self::Repeated(call) => format!("{} is called twice", excerpt(call)),
        };
        format!("{fault}; mend it in the log, since the game is played as it stands")
    }
}

impl CallLog<'_> {
    /// Replaces `calls` with those of a record. The error is a message for the user.
    #[inline]
    pub fn read(&self, schema: &CallLogSchema, record: &Record, calls: &mut GameCalls) -> Result<(), String> {
        calls.balls.clear();
        calls.words.clear();
        if let Some(flaw) = record.rows().find_map(|row| row.flaw) {
            return Err(flaw.to_owned());
        }
        match schema {
            CallLogSchema::List(column) if !record.has_field(*column) => {
                return Err("the record lacks the column of calls; add it".to_owned());
            }
            CallLogSchema::List(column) => self.add_list(record.field(*column), calls)?,
            CallLogSchema::OneEach(columns) => {
                let count =
                    columns.iter().rposition(|&column| !is_padding(record.field(column))).map_or(0, |last| last + 1);
                for &column in &columns[..count] {
                    self.add_call(record.field(column), calls)?;
                }
            }
            CallLogSchema::Long { columns, is_numbered } => {
                let rows = rows_in_order(columns, record);
                if *is_numbered && let Some(missing) = first_missing_place(&rows) {
                    return Err(format!(
                        "the calls are out of step at number {missing}; add the lost row, or drop the repeat"
                    ));
                }
                for (_, text) in rows {
                    self.add_call(text, calls)?;
                }
            }
        }
        if calls.balls.len() > MAX_CALLS {
            return Err("the game has more calls than the limit of 65,000; check the line ends".to_owned());
        }
        Ok(())
    }

    #[inline]
    pub(super) fn add_list(&self, text: &str, calls: &mut GameCalls) -> Result<(), String> {
        let Some(deck_words) = self.deck_words else { return append_balls(text, &mut calls.balls) };
        let is_on_a_card = |word: &str| deck_words.find(word_key(word).as_bytes()).is_some();
        for word in split_called_words(&parse_word_lines(text)?, &is_on_a_card) {
            self.add_call(&word, calls)?;
        }
        Ok(())
    }

    #[inline]
    fn add_call(&self, text: &str, calls: &mut GameCalls) -> Result<(), String> {
        let count_before = calls.balls.len();
        match self.deck_words {
            Some(_) if text.is_empty() => {}
            Some(deck_words) => {
                calls.balls.push(deck_words.find(word_key(text).as_bytes()).map_or(ON_NO_CARD, |word| word as u32));
                calls.words.push(text.to_owned());
            }
            None => append_balls(text, &mut calls.balls)?,
        }
        if calls.balls.len() != count_before + 1 {
            return Err(format!(
                "call {} is {}, and not one ball; mend it in the log",
                count_before + 1,
                excerpt(text)
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn fault(&self, calls: &GameCalls) -> Option<CallFault> {
        if self.deck_words.is_some() {
            return WordCalls::new(&calls.words).repeats().next().map(|word| CallFault::Repeated(word.to_owned()));
        }
        let ball_count = self.ball_game.map(BallGame::ball_count);
        if are_different_within(&calls.balls, ball_count) {
            return None;
        }
        if let Some(ball_count) = ball_count
            && let Some(&ball) = calls.balls.iter().find(|ball| !(1..=ball_count).contains(ball))
        {
            return Some(CallFault::UnknownBall { ball, ball_count });
        }
        Calls::new(calls.balls.iter().copied()).repeats().next().map(|ball| CallFault::Repeated(ball.to_string()))
    }
}

/// A quick proof that the calls have no fault, for the usual balls below 128.
#[inline]
fn are_different_within(balls: &[u32], ball_count: Option<u32>) -> bool {
    let mut is_called = [0_u8; 128];
    let allowed = ball_count.map_or(0..is_called.len(), |count| 1..count as usize + 1);
    for &ball in balls {
        if let Some(is_called) = is_called.get_mut(ball as usize) {
            *is_called = 1;
        }
    }
    usize::from(is_called[allowed].iter().sum::<u8>()) == balls.len()
}

/// The place and the text of each call of a game with a row per call.
pub(super) fn rows_in_order<'a>(columns: &CallsSchema, record: &Record<'a>) -> Vec<(u64, &'a str)> {
    let with_place = |row: Record<'a>| Some((columns.place_in_order(&row)?, row.field(columns.call_column)));
    let mut rows: Vec<_> = record.rows().filter_map(with_place).collect();
    rows.sort_by_key(|&(place, _)| place);
    rows
}

/// The first number that a row should have and has not. The numbers may start at 0 or at 1.
pub(super) fn first_missing_place(rows: &[(u64, &str)]) -> Option<u64> {
    let first = rows.first()?.0.min(1);
    (first..).zip(rows).find(|&(expected, &(place, _))| place != expected).map(|(expected, _)| expected)
}
