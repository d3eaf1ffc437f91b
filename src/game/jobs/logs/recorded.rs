//! Finds the column of recorded results, and works out how its labels are meant.
//!
//! For `--expect` in `moves` the labels are what is being checked, so the moves must have no say in their meaning. In
//! `standings` and `compare` a label may decide a game. There each meaning is held against the games that end on the
//! board, and the user is told if two fit equally well.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::game::moves::SecondSide;
use crate::game::read::log::labels::{LabelContext, LabelDialect, LabelReader, label_in};
use crate::game::read::log::players::PlayerColumns;
use crate::game::read::log::schema::{LogSchema, LoggedGame};
use crate::game::read::log::{LogOptions, RESULT_NAMES};
use crate::game::{Game, Outcome, replay};
use crate::input::{Record, SampleRecords, has_usual_name, usual_form};
use crate::text::{decimal, excerpt, is_one_of, joined};

/// How many different labels a notice shows.
const MAX_LABELS_SHOWN: usize = 3;

/// A column of recorded results.
#[derive(Clone)]
pub struct LabelColumn {
    pub column: usize,
    /// Whether no flag has named it. Then a game that ends on the board needs no label.
    pub is_optional: bool,
    dialect: LabelDialect,
    players: Option<PlayerColumns>,
    /// The names of the players' columns, if the labels are those, as in `player1`.
    seat_labels: Option<[String; 2]>,
}

impl LabelColumn {
    /// The column of `--expect`, or else one with a usual name if the options ask for that.
    pub fn find(
        options: &LogOptions,
        reader: &LabelReader,
        schema: &LogSchema,
        players: Option<PlayerColumns>,
        sample: &SampleRecords,
    ) -> Result<Option<Self>> {
        let layout = &sample.layout;
        let columns = match &options.expect {
            Some(name) => vec![layout.require_side_column(name, "--expect")?],
            None if options.finds_results => {
                RESULT_NAMES.iter().filter_map(|name| layout.find_usual(&[name])).collect()
            }
            None => Vec::new(),
        };
        let mut usual = columns.into_iter().map(|column| Self::new(column, options.expect.is_none(), players, sample));
        if !options.finds_results || schema.has_own_rules {
            return Ok(usual.next());
        }

        let games = replay_sample(schema, sample);
        let meanings = usual.flat_map(|usual| usual.in_each_dialect(sample));
        let mut candidates: Vec<LabelCandidate> =
            meanings.map(|labels| LabelCandidate::new(labels, reader, &games)).collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.fit));
        let Some(best) = candidates.first() else { return Ok(None) };
        let is_rival = |other: &LabelCandidate| {
            other.labels.column == best.labels.column && other.fit == best.fit && other.outcomes != best.outcomes
        };
        if candidates.iter().any(is_rival) || (best.fit.agreements == 0 && best.labels.may_be_from_chess(sample)) {
            sample.warn(best.notice(&games, &layout.column_name(best.labels.column)));
        }
        Ok(Some(best.labels.clone()))
    }

    fn new(column: usize, is_optional: bool, players: Option<PlayerColumns>, sample: &SampleRecords) -> Self {
        let layout = &sample.layout;
        let labels = sample.records().map(|game| label_in(&game, column));
        let dialect = LabelDialect::detect(&layout.column_name(column), labels.clone());
        let seat_names = players.map(|players| players.columns.map(|column| usual_form(&layout.column_name(column))));
        let is_used =
            |name: &String| name.parse::<u64>().is_err() && labels.clone().any(|label| has_usual_name(label, name));
        let seat_labels = seat_names.filter(|names| names[0] != names[1] && names.iter().any(is_used));
        Self { column, is_optional, dialect, players, seat_labels }
    }

    /// This column in each dialect that it may have, the likeliest first.
    fn in_each_dialect(self, sample: &SampleRecords) -> impl Iterator<Item = Self> {
        let counts_from_0 =
            self.players.is_some_and(|players| sample.layout.column_name(players.columns[0]).ends_with('0'));
        self.dialect
            .alternatives(counts_from_0, self.has_names(sample))
            .into_iter()
            .map(move |dialect| Self { dialect, ..self.clone() })
    }

    /// Whether any label is the name of one of its game's players.
    fn has_names(&self, sample: &SampleRecords) -> bool {
        let Some(players) = self.players else { return false };
        sample.share(|game| players.names(game, false).iter().any(|name| name == label_in(game, self.column))) > 0.0
    }

    /// The `--label` that fixes the sample's numbers and colours, since another sample could give them another meaning.
    /// There is none where a label's meaning depends on its game: on the players' names, or on the side that began.
    pub fn pinning_flag(&self, reader: &LabelReader, schema: &LogSchema, sample: &SampleRecords) -> Option<String> {
        let is_guessed = |label: &str| decimal(label).is_some() || is_one_of(label, &["B", "W"]);
        if schema.has_own_rules
            || !sample.records().any(|game| is_guessed(label_in(&game, self.column).trim()))
            || self.has_names(sample)
        {
            return None;
        }
        let mut meanings = BTreeSet::new();
        for game in replay_sample(schema, sample) {
            if game.starter.is_some() {
                return None;
            }
            let (label, context) = self.label_of(&game.record, None);
            if is_guessed(label.trim())
                && let Some(outcome) = reader.outcome_of(label, context)
            {
                meanings.insert(format!("{}={}", label.trim(), outcome.name()));
            }
        }
        // The equals sign lets the first label be negative.
        (!meanings.is_empty()).then(|| format!("--label={}", joined(meanings, ",")))
    }

    /// Whether the log lists White before Black and has `1-0`. To whoever wrote it, that may be a win for White.
    fn may_be_from_chess(&self, sample: &SampleRecords) -> bool {
        self.players.is_some_and(|players| players.are_by_side && players.columns[1] < players.columns[0])
            && sample.share(|game| matches!(label_in(game, self.column), "1-0" | "0-1")) > 0.0
    }

    /// A game's label, and all else that its meaning depends on.
    #[inline(always)]
    pub fn label_of<'r>(&'r self, record: &'r Record<'r>, starter: Option<SecondSide>) -> (&'r str, LabelContext<'r>) {
        let Self { column, dialect, players, ref seat_labels, .. } = *self;
        (
            label_in(record, column),
            LabelContext { dialect, starter, record, players, seat_labels: seat_labels.as_ref() },
        )
    }
}

struct SampleGame<'a> {
    record: Record<'a>,
    starter: Option<SecondSide>,
    /// `None` unless it ends on the board.
    outcome: Option<Outcome>,
}

fn replay_sample<'a>(schema: &LogSchema, sample: &'a SampleRecords) -> Vec<SampleGame<'a>> {
    let mut logged = LoggedGame::default();
    let mut game = Game::new(schema.reader.rules);
    let replay_record = |record: Record<'a>| {
        schema.read(&record, &mut logged);
        let replay = replay::replay(&mut game, &logged.list.moves, logged.list.movers(), schema.skips_illegal);
        let outcome = replay.outcome(&game).filter(|&outcome| outcome != Outcome::Pending);
        SampleGame { record, starter: logged.starter(), outcome }
    };
    sample.records().map(replay_record).collect()
}

/// How well one meaning fits the sample. The greater fits better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The labels that agree with their game's moves.
    agreements: usize,
    understood: usize,
}

/// One meaning of a column, and what it makes of the sample.
struct LabelCandidate {
    labels: LabelColumn,
    outcomes: Vec<Option<Outcome>>,
    fit: Fit,
}

impl LabelCandidate {
    fn new(labels: LabelColumn, reader: &LabelReader, games: &[SampleGame]) -> Self {
        let outcome_of = |game: &SampleGame| {
            let (label, context) = labels.label_of(&game.record, game.starter);
            reader.outcome_of(label, context)
        };
        let outcomes: Vec<_> = games.iter().map(outcome_of).collect();
        let agrees = |(game, outcome): &(&SampleGame, &Option<Outcome>)| outcome.is_some() && **outcome == game.outcome;
        let fit = Fit {
            agreements: games.iter().zip(&outcomes).filter(agrees).count(),
            understood: outcomes.iter().flatten().count(),
        };
        Self { labels, outcomes, fit }
    }

    /// Says how the labels are read, when they could be read in another way.
    fn notice(&self, games: &[SampleGame], column_name: &str) -> String {
        let column = excerpt(column_name);
        if self.labels.dialect.has_names_first() {
            return format!(
                "the column {column} is read as the winners' names; if it has their seats, pass --label A=A,B=B or the like"
            );
        }
        let mut meanings = Vec::new();
        for (game, outcome) in games.iter().zip(&self.outcomes) {
            let Some(outcome) = outcome else { continue };
            let meaning = format!("{}={}", label_in(&game.record, self.labels.column).trim(), outcome.name());
            if meanings.len() < MAX_LABELS_SHOWN && !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        meanings.sort();
        let meanings = excerpt(&joined(meanings, ","));
        format!(
            "the column {column} can be read in several ways; it is read as --label {meanings}, where A moved first, \
             and that flag changes it"
        )
    }
}
