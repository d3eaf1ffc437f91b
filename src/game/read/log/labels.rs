//! The results that a log records, for `--expect`.

use std::collections::BTreeMap;

use crate::game::Outcome;
use crate::input::{Tree, each_word};
use crate::text::{counted, decimal, excerpt, grouped, is_one_of, joined};

const KNOWN: [(Outcome, &[&str]); 4] = [
    (Outcome::AWins, &["A", "X", "1-0", "black"]),
    (Outcome::BWins, &["B", "O", "0-1", "white"]),
    (Outcome::Draw, &["draw", "tie", "1/2-1/2", "½-½", "0.5-0.5"]),
    (Outcome::Pending, &["pending", "*"]),
];
const MAX_REMEMBERED: usize = 100;
const MAX_SHOWN: usize = 5;

/// The labels that `--label` has taught. They go before the known ones.
#[derive(Default)]
pub struct Labels(Vec<(String, Outcome)>);

fn known(label: &str) -> Option<Outcome> {
    KNOWN.iter().find(|(_, labels)| is_one_of(label, labels)).map(|(outcome, _)| *outcome)
}

/// How one column spells results, as its first labels show.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether B and W are colours. Black moves first.
    b_is_black: bool,
    /// The numbers for a win of A, a win of B and a draw.
    numbers: [f64; 3],
}

impl Dialect {
    pub fn of<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has = |wanted: &str| labels.clone().any(|label| label.eq_ignore_ascii_case(wanted));
        let has_number = |wanted: f64| labels.clone().any(|label| decimal(label) == Some(wanted));
        let numbers =
            [[1.0, 0.0, 0.5], [1.0, 2.0, 0.0]].into_iter().zip([0.5, 2.0]).find(|(_, sign)| has_number(*sign));
        // Where no W has won yet, black's wins still show in the moves, as mismatches.
        Self { b_is_black: has("W") && !has("A"), numbers: numbers.map_or([1.0, -1.0, 0.0], |(numbers, _)| numbers) }
    }

    /// One number, or the rewards of both players, as in `[1, -1]`.
    fn of_numbers(self, label: &str) -> Option<Outcome> {
        const OUTCOMES: [Outcome; 3] = [Outcome::AWins, Outcome::BWins, Outcome::Draw];
        if !label.starts_with(['[', '(']) {
            return self.numbers.iter().position(|&number| decimal(label) == Some(number)).map(|index| OUTCOMES[index]);
        }
        let mut rewards = Vec::new();
        each_word(label, &mut Tree::default(), |word| rewards.push(decimal(word))).ok()?;
        let [Some(first), Some(second)] = rewards[..] else { return None };
        [first > second, first < second, true].iter().position(|&holds| holds).map(|index| OUTCOMES[index])
    }
}

impl Labels {
    /// Reads pairs such as `winner1st=A`.
    pub fn new(pairs: &[String]) -> Result<Self, String> {
        let read = |pair: &String| {
            let taught = pair
                .rsplit_once('=')
                .and_then(|(label, result)| Some((label.trim().to_owned(), known(result.trim())?)));
            taught.ok_or_else(|| {
                format!(
                    "--label takes pairs such as winner1st=A, with A, B, Draw or Pending on the right, not {}",
                    excerpt(pair)
                )
            })
        };
        pairs.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// With `o_starts`, the log says that O moved first. `players` are the names of those who moved first and second.
    #[inline]
    pub fn read(
        &self,
        label: &str,
        dialect: Dialect,
        o_starts: bool,
        players: Option<[&str; 2]>,
        unknown: &mut UnknownLabels,
    ) -> Option<Outcome> {
        let label = label.trim();
        let is_same = |taught: &str| {
            taught.eq_ignore_ascii_case(label) || (!label.is_ascii() && taught.to_lowercase() == label.to_lowercase())
        };
        let taught = self.0.iter().find(|(taught, _)| is_same(taught)).map(|(_, outcome)| *outcome);
        let usual = || match label {
            "B" | "b" if dialect.b_is_black => Some(Outcome::AWins),
            "W" | "w" if dialect.b_is_black => Some(Outcome::BWins),
            "O" | "o" if o_starts => Some(Outcome::AWins),
            "X" | "x" if o_starts => Some(Outcome::BWins),
            _ => known(label),
        };
        // In self-play a name tells nothing.
        let by_name = || match players.filter(|_| !label.is_empty())?.map(|name| name.trim() == label) {
            [true, false] => Some(Outcome::AWins),
            [false, true] => Some(Outcome::BWins),
            _ => None,
        };
        let outcome = taught.or_else(usual).or_else(by_name).or_else(|| dialect.of_numbers(label));
        if outcome.is_none() {
            unknown.add(label, 1);
        }
        outcome
    }
}

#[derive(Default)]
pub struct UnknownLabels {
    games: u64,
    examples: BTreeMap<String, u64>,
}

impl UnknownLabels {
    fn add(&mut self, label: &str, games: u64) {
        self.games += games;
        if let Some(count) = self.examples.get_mut(label) {
            *count += games;
        } else if self.examples.len() < MAX_REMEMBERED {
            self.examples.insert(label.to_owned(), games);
        }
    }

    pub fn absorb(&mut self, other: &mut Self) {
        let (games, other) = (self.games, std::mem::take(other));
        other.examples.iter().for_each(|(label, &count)| self.add(label, count));
        self.games = games + other.games;
    }

    pub fn notice(&self) -> Option<String> {
        let mut examples: Vec<_> = self.examples.iter().collect();
        examples.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let shown = joined(
            examples.iter().take(MAX_SHOWN).map(|(label, count)| format!("{} ({})", excerpt(label), grouped(count))),
            ", ",
        );
        let more = if examples.len() > MAX_SHOWN { " and more" } else { "" };
        (self.games > 0).then(|| {
            format!(
                "{} not compared, for an unknown label: {shown}{more}; teach it with --label NAME=A",
                counted(self.games, "game")
            )
        })
    }
}
