//! Reads the results that a log records, for `--expect`.
//!
//! A label is tried as one that `--label` has taught, as the name of a player's column, as a usual word such as `X` or
//! `1-0`, as the winner's name, and as a number, in that order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::players::PlayerColumns;
use crate::game::Outcome;
use crate::game::moves::SecondSide;
use crate::input::{Record, Tree, each_word, has_usual_name};
use crate::text::{counted, decimal, excerpt, grouped, is_one_of, is_padding, joined};

const USUAL_LABELS: [(Outcome, &[&str]); 4] = [
    (Outcome::AWins, &["A", "X", "1-0", "black"]),
    (Outcome::BWins, &["B", "O", "0-1", "white"]),
    (Outcome::Draw, &["draw", "tie", "1/2-1/2", "½-½", "0.5-0.5"]),
    (Outcome::Pending, &["pending", "*"]),
];
/// How many different unknown labels are counted, which bounds the memory.
const MAX_LABELS_COUNTED: usize = 100;
/// How many of them a warning lists.
const MAX_LABELS_SHOWN: usize = 5;

/// A game's label in `column`. With a row per move, the result may be known only in the last row, and the rows before
/// are then empty or all have something like `ongoing`. Where they differ in any other way, this is `None`.
#[inline]
pub fn agreed_label<'a>(game: &Record<'a>, column: usize) -> Option<&'a str> {
    let first = game.side_field(column);
    let row_count = game.rows().len();
    let mut changes = game.rows().enumerate().skip(1).map(|(index, row)| (index, row.field(column)));
    let Some((index, changed)) = changes.find(|&(_, label)| label != first && !is_padding(label)) else {
        return Some(first);
    };
    let is_settled = changes.all(|(_, label)| label == changed || is_padding(label));
    (is_settled && (is_padding(first) || index + 1 == row_count)).then_some(changed)
}

/// As [`agreed_label`], with the first row's label for a game whose rows disagree.
#[inline]
pub fn label_in<'a>(game: &Record<'a>, column: usize) -> &'a str {
    agreed_label(game, column).unwrap_or_else(|| game.side_field(column))
}

fn usual_outcome(label: &str) -> Option<Outcome> {
    USUAL_LABELS.iter().find(|(_, labels)| is_one_of(label, labels)).map(|(outcome, _)| *outcome)
}

/// The numbers that a log has for the results.
#[derive(Clone, Copy)]
struct ResultNumbers {
    a_wins: f64,
    b_wins: f64,
    draw: f64,
}

/// A's points.
const POINTS: ResultNumbers = ResultNumbers { a_wins: 1.0, b_wins: 0.0, draw: 0.5 };
/// The winner's number.
const WINNERS: ResultNumbers = ResultNumbers { a_wins: 1.0, b_wins: 2.0, draw: 0.0 };
/// A's reward.
const REWARDS: ResultNumbers = ResultNumbers { a_wins: 1.0, b_wins: -1.0, draw: 0.0 };
/// The winner's number from 0.
const SEATS: ResultNumbers = ResultNumbers { a_wins: 0.0, b_wins: 1.0, draw: -1.0 };

/// How one column writes the labels that could mean several things, as its first labels show.
#[derive(Clone, Copy)]
pub struct LabelDialect {
    /// Whether B and W are colours. Black moves first.
    b_is_black: bool,
    numbers: ResultNumbers,
    /// Whether 1 and 2 can only be the players' numbers.
    lacks_rewards: bool,
    /// Whether the column's name says that it has the winner, so that -1 is a player and not a loss.
    names_winner: bool,
    /// Whether a label is a player's name even where it is a usual word too, as for a player who is called `B`.
    has_names_first: bool,
}

impl LabelDialect {
    pub fn detect<'a>(column_name: &str, labels: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has = |wanted: &str| labels.clone().any(|label| label.eq_ignore_ascii_case(wanted));
        let has_number = |wanted: f64| labels.clone().any(|label| decimal(label) == Some(wanted));
        let numbers = if has_number(POINTS.draw) {
            POINTS
        } else if has_number(WINNERS.b_wins) {
            WINNERS
        } else {
            REWARDS
        };
        // If no W has won yet, B is taken for the second player, and black's wins show up as mismatches.
        Self {
            b_is_black: has("W") && !has("A"),
            numbers,
            lacks_rewards: !has_number(POINTS.draw) && !has_number(REWARDS.b_wins),
            names_winner: column_name.to_lowercase().contains("winner"),
            has_names_first: false,
        }
    }

    /// This dialect and the others that its column may have, the likeliest first. `counts_from_0` says whether the log
    /// numbers its players from 0, and `has_names` whether any label is a player's name.
    pub fn alternatives(self, counts_from_0: bool, has_names: bool) -> Vec<Self> {
        let mut numbers = vec![self.numbers, POINTS, WINNERS, REWARDS];
        if self.names_winner {
            numbers.insert(if counts_from_0 { 0 } else { numbers.len() }, SEATS);
        }
        let mut dialects: Vec<Self> = numbers.into_iter().map(|numbers| Self { numbers, ..self }).collect();
        if has_names {
            let place = if self.names_winner { 0 } else { dialects.len() };
            dialects.insert(place, Self { has_names_first: true, ..dialects[0] });
        }
        dialects
    }

    pub fn has_names_first(self) -> bool {
        self.has_names_first
    }

    /// Reads one number, or the rewards of both players, as in `[1, -1]`.
    fn read_numbers(self, label: &str) -> Option<Outcome> {
        if label.starts_with(['[', '(']) {
            return read_rewards(label);
        }
        let number = decimal(label)?;
        if number == self.numbers.a_wins {
            Some(Outcome::AWins)
        } else if number == self.numbers.b_wins {
            Some(Outcome::BWins)
        } else if number == self.numbers.draw {
            Some(Outcome::Draw)
        } else {
            None
        }
    }
}

fn read_rewards(label: &str) -> Option<Outcome> {
    let plain = || {
        let (of_a, of_b) = label[1..].strip_suffix([']', ')'])?.split_once(',')?;
        decimal(of_a.trim_ascii()).zip(decimal(of_b.trim_ascii()))
    };
    let in_any_syntax = || {
        let mut rewards = Vec::new();
        each_word(label, &mut Tree::default(), |word| rewards.push(decimal(word))).ok()?;
        let [of_a, of_b] = rewards[..] else { return None };
        of_a.zip(of_b)
    };
    let (of_a, of_b) = plain().or_else(in_any_syntax)?;
    if of_a > of_b {
        Some(Outcome::AWins)
    } else if of_a < of_b {
        Some(Outcome::BWins)
    } else {
        Some(Outcome::Draw)
    }
}

/// What the meaning of one game's label depends on.
#[derive(Clone, Copy)]
pub struct LabelContext<'a> {
    pub dialect: LabelDialect,
    /// `Some` if the log says that a side moved first which usually moves second.
    pub starter: Option<SecondSide>,
    pub record: &'a Record<'a>,
    pub players: Option<PlayerColumns>,
    /// The names of the players' columns, in their usual form, if those are labels.
    pub seat_labels: Option<&'a [String; 2]>,
}

impl LabelContext<'_> {
    /// Reads a label that names a side, in a game that the usual second side has started.
    #[inline]
    fn read_changed_sides(&self, label: &str) -> Option<Outcome> {
        let (of_starter, of_other): (&[&str], &[&str]) = match self.starter? {
            SecondSide::O => (&["O"], &["X"]),
            SecondSide::White => (&["white", "W"], &["black", "B"]),
            SecondSide::Two if self.dialect.lacks_rewards => (&["2", "2.0"], &["1", "1.0"]),
            SecondSide::MinusOne if self.dialect.names_winner => (&["-1", "-1.0"], &["1", "1.0"]),
            SecondSide::Two | SecondSide::MinusOne => return None,
        };
        if is_one_of(label, of_starter) {
            Some(Outcome::AWins)
        } else {
            is_one_of(label, of_other).then_some(Outcome::BWins)
        }
    }

    #[inline]
    fn read_seat(&self, label: &str) -> Option<Outcome> {
        let column = self.seat_labels?.iter().position(|name| has_usual_name(label, name))?;
        Some(Outcome::win_for(column ^ usize::from(self.players?.are_reversed(self.starter))))
    }

    #[inline]
    fn read_word(&self, label: &str) -> Option<Outcome> {
        match label {
            "B" | "b" if self.dialect.b_is_black => Some(Outcome::AWins),
            "W" | "w" if self.dialect.b_is_black => Some(Outcome::BWins),
            _ => usual_outcome(label),
        }
    }

    #[inline]
    fn read_winner_name(&self, label: &str) -> Option<Outcome> {
        if label.is_empty() || label.starts_with('[') {
            return None;
        }
        let players = self.players?;
        match players.names(self.record, players.are_reversed(self.starter)).map(|name| name.trim() == label) {
            [true, false] => Some(Outcome::AWins),
            [false, true] => Some(Outcome::BWins),
            // In self-play the name fits both, and says nothing.
            _ => None,
        }
    }
}

/// Turns labels into outcomes.
pub struct LabelReader {
    /// The labels of `--label`. They go before the usual ones.
    taught: Vec<(String, Outcome)>,
}

impl LabelReader {
    /// Learns pairs such as `winner1st=A`. The error is a message for the user.
    pub fn new(pairs: &[String]) -> Result<Self, String> {
        let mut taught = Vec::new();
        for pair in pairs {
            if let Some((label, result)) = pair.rsplit_once('=')
                && let Some(outcome) = usual_outcome(result.trim())
            {
                taught.push((label.trim().to_owned(), outcome));
            } else {
                return Err(format!(
                    "--label takes pairs such as winner1st=A, with A, B, Draw or Pending on the right, not {}",
                    excerpt(pair)
                ));
            }
        }
        Ok(Self { taught })
    }

    /// The outcome that a label stands for. One that stands for none is counted in `unknown`.
    #[inline]
    pub fn read(&self, label: &str, context: LabelContext, unknown: &mut UnknownLabels) -> Option<Outcome> {
        let outcome = self.outcome_of(label, context);
        if outcome.is_none() {
            unknown.add_game(label.trim());
        }
        outcome
    }

    /// As [`Self::read`], but it counts nothing.
    #[inline]
    pub fn outcome_of(&self, label: &str, context: LabelContext) -> Option<Outcome> {
        let label = label.trim();
        self.read_taught(label)
            .or_else(|| if context.dialect.has_names_first { context.read_winner_name(label) } else { None })
            .or_else(|| context.read_changed_sides(label))
            .or_else(|| context.read_seat(label))
            .or_else(|| context.read_word(label))
            .or_else(|| context.read_winner_name(label))
            .or_else(|| context.dialect.read_numbers(label))
    }

    #[inline]
    fn read_taught(&self, label: &str) -> Option<Outcome> {
        let is_same = |taught: &str| {
            taught.eq_ignore_ascii_case(label) || (!label.is_ascii() && taught.to_lowercase() == label.to_lowercase())
        };
        self.taught.iter().find(|(taught, _)| is_same(taught)).map(|(_, outcome)| *outcome)
    }
}

/// The games whose label meant nothing, for a warning at the end of the run.
#[derive(Default)]
pub struct UnknownLabels {
    games: u64,
    /// The games that have each of the first [`MAX_LABELS_COUNTED`] labels.
    games_by_label: BTreeMap<String, u64>,
}

impl UnknownLabels {
    fn add_game(&mut self, label: &str) {
        self.games += 1;
        self.remember(label, 1);
    }

    fn remember(&mut self, label: &str, games: u64) {
        if let Some(count) = self.games_by_label.get_mut(label) {
            *count += games;
        } else if self.games_by_label.len() < MAX_LABELS_COUNTED {
            self.games_by_label.insert(label.to_owned(), games);
        }
    }

    /// Adds the counts of `other`, and leaves it empty.
    pub fn absorb(&mut self, other: &mut Self) {
        let other = std::mem::take(other);
        self.games += other.games;
        for (label, games) in other.games_by_label {
            self.remember(&label, games);
        }
    }

    /// The warning, with the commonest labels. `None` if every label was understood.
    pub fn notice(&self) -> Option<String> {
        if self.games == 0 {
            return None;
        }
        let mut labels: Vec<_> = self.games_by_label.iter().collect();
        labels.sort_by_key(|&(_, games)| Reverse(games));
        let shown = labels
            .iter()
            .take(MAX_LABELS_SHOWN)
            .map(|(label, games)| format!("{} ({})", excerpt(label), grouped(games)));
        let shown = joined(shown, ", ");
        let more = if labels.len() > MAX_LABELS_SHOWN { " and more" } else { "" };
        let games = counted(self.games, "game");
        Some(format!("{games} not compared, for an unknown label: {shown}{more}; teach it with --label NAME=A"))
    }
}
