//! The general path: any game in any layout, a record at a time.

use std::collections::BTreeSet;

use super::examples::{Example, Examples};
use super::options::Moves;
use super::solving::Answers;
use super::verdict::Verdict;
use super::verdict_builder::{Extras, VerdictBuilder};
use crate::error::{Error, Result};
use crate::game::moves::Mover;
use crate::game::read::log::labels::{Dialect, Labels, UnknownLabels};
use crate::game::read::log::schema::{Log, LogSchema, Source};
use crate::game::read::moves::Reader;
use crate::game::replay::Fault;
use crate::game::{Game, IllegalMove, Notation, replay};
use crate::input::{Record, SampleRecords};
use crate::output::{Listener, Sink};
use crate::text::excerpt;

/// What logs call the columns of the players who moved first and second.
const PLAYER_NAMES: [[&str; 2]; 5] =
    [["first", "second"], ["black", "white"], ["player1", "player2"], ["playerx", "playero"], ["playera", "playerb"]];

pub struct General<'a> {
    pub options: Moves,
    pub extras: Extras<'a>,
    pub labels: Labels,
}

/// How one input is read.
#[derive(Clone)]
pub struct Plan {
    pub schema: LogSchema,
    /// The column of `--expect`, and how it spells results.
    pub expect: Option<(usize, Dialect)>,
    /// The columns that name who moved first and second, if they are known and of use.
    pub players: Option<[usize; 2]>,
    pub column_names: Vec<String>,
}

/// What the user must hear of at the end of a run.
#[derive(Default)]
pub struct Remarks {
    pub unknown_labels: UnknownLabels,
    /// With `--long`: the columns in use that changed within a game.
    pub varying: BTreeSet<String>,
    pub examples: Examples,
}

impl Remarks {
    pub fn absorb(&mut self, other: &mut Self) {
        self.unknown_labels.absorb(&mut other.unknown_labels);
        self.varying.append(&mut other.varying);
    }

    pub fn warn(&self, listener: &dyn Listener) {
        self.unknown_labels.notice().inspect(|notice| listener.notice(notice));
        for column in self.varying.iter().map(|column| excerpt(column)) {
            listener.notice(&format!(
                "the column {column} changes within a game, and each game has the value of its first row"
            ));
        }
    }
}

/// One thread's room to judge games in.
#[derive(Default)]
pub struct Scratch {
    pub log: Log,
    pub verdict_builder: Option<Box<VerdictBuilder>>,
    pub verdict: Verdict,
    pub remarks: Remarks,
    pub answers: Answers,
}

impl<'a> General<'a> {
    pub fn new(options: Moves, extras: Extras<'a>) -> Result<Self> {
        Ok(Self { labels: Labels::new(&options.labels).map_err(Error::usage)?, options, extras })
    }

    /// For a job that needs no more of a verdict than its result.
    pub fn for_results(options: &Moves, listener: &'a dyn Listener) -> Result<Self> {
        Self::new(options.clone(), Extras::new(&options.clone().solve(false), |_| false, listener)?)
    }

    pub fn plan(&self, schema: &LogSchema, sample_records: &SampleRecords) -> Result<Plan> {
        let (layout, options) = (&sample_records.layout, &self.options);
        let expect = options.expect.as_ref().map(|name| layout.require(name, "--expect")).transpose()?;
        let expect =
            expect.map(|column| (column, Dialect::of(sample_records.records().map(|game| game.field(column)))));
        let both = |[first, second]: &[String; 2], flag| {
            Ok::<_, Error>([layout.require(first, flag)?, layout.require(second, flag)?])
        };
        let usual = |[first, second]: &[&str; 2]| Some([layout.find_usual(&[first])?, layout.find_usual(&[second])?]);
        let players = match (&options.players, &options.standings) {
            (Some(players), _) => Some(both(players, "--players")?),
            _ if expect.is_none() && !self.extras.finds_blunders => None,
            (_, Some(players)) => Some(both(players, "--standings")?),
            _ => PLAYER_NAMES.iter().find_map(usual),
        };
        let column_names = (0..layout.columns.len()).map(|column| layout.column_name(column)).collect();
        Ok(Plan { schema: schema.clone(), expect, players, column_names })
    }

    pub fn process(&self, plan: &Plan, scratch: &mut Scratch, record: &Record, sink: &mut Sink<Verdict>) {
        self.rule(plan, scratch, record);
        let Scratch { log, verdict, remarks, verdict_builder, .. } = scratch;
        if plan.schema.long.is_some() {
            for column in sink.binding().columns().chain(plan.expect.map(|(column, _)| column)) {
                let varies =
                    record.rows().any(|row| !row.field(column).is_empty() && row.field(column) != record.field(column));
                if varies && !remarks.varying.contains(&plan.column_names[column]) {
                    remarks.varying.insert(plan.column_names[column].clone());
                }
            }
        }
        self.tell_problem(plan, verdict, remarks, record, Some(log), sink);
        let filter_result = sink.add_row(record, None, verdict);
        if let (Some((blunder, ply)), Some(verdict_builder)) = (verdict.texts().blunder, verdict_builder) {
            let (cells, game) =
                (verdict_builder.played()[..=ply].to_vec(), sink.binding().origin(record, None, sink.records()));
            let player = plan.players.map(|columns| record.field(columns[ply % 2]).to_owned());
            remarks.examples.waiting.push((filter_result, Example { blunder, cells, game, player }));
        }
        sink.end_records(1);
    }

    /// Reads a game and judges it, into `scratch`.
    #[inline]
    pub fn rule(&self, plan: &Plan, scratch: &mut Scratch, record: &Record) {
        plan.schema.read(record, &mut scratch.log);
        let verdict_builder =
            scratch.verdict_builder.get_or_insert_with(|| Box::new(VerdictBuilder::new(self.options.rules)));
        verdict_builder.rule(&scratch.log.list, &self.options, &self.extras, &scratch.answers, &mut scratch.verdict);
    }

    /// Compares a verdict with the recorded result, and notes its problem. A kernel has no `log` to give, and
    /// leaves it to `process` to explain a fault.
    #[inline]
    pub fn tell_problem<R>(
        &self,
        plan: &Plan,
        verdict: &mut Verdict,
        remarks: &mut Remarks,
        record: &Record,
        log: Option<&Log>,
        sink: &mut Sink<R>,
    ) {
        verdict.recorded = plan.expect.and_then(|(column, dialect)| {
            let o_starts = log.is_some_and(|log| log.list.movers().first() == Some(&Mover::O));
            let names = plan.players.map(|columns| columns.map(|column| record.field(column)));
            self.labels.read(record.field(column), dialect, o_starts, names, &mut remarks.unknown_labels)
        });
        match (verdict.fault, log.filter(|_| sink.explains_problems()), verdict.mismatch()) {
            (Some((fault, index)), Some(log), _) => {
                let culprit = log.row_of(record, index);
                sink.problem(&culprit, fault.code(), || explain(fault, index, record, &culprit, log, &plan.schema));
            }
            (Some(_), None, _) => sink.count_problems(1),
            (None, _, Some(recorded)) => sink.problem(record, "mismatch", || {
                format!("the log records {}, but the moves give {}", recorded.name(), verdict.result())
            }),
            (None, _, None) => {}
        }
    }
}

/// What is wrong with the move at `index`, which stands in the row `culprit`, and what would mend it.
fn explain(fault: Fault, index: usize, game: &Record, culprit: &Record, log: &Log, schema: &LogSchema) -> String {
    let (number, moves, reader) = (index + 1, excerpt(&schema.source.text(culprit)), schema.reader);
    let mends = |reader: Reader, skip_illegal: bool| {
        let mut log = Log::default();
        LogSchema { reader, ..schema.clone() }.read(game, &mut log);
        let mut replay = Game::new(reader.rules);
        replay::replay(&mut replay, &log.list.moves, log.list.movers(), skip_illegal).fault.is_none()
            && replay.plies() > 0
    };
    let other_base = Reader { base: 1 - reader.base, ..reader };
    let in_other_notation = [Notation::Cells, Notation::Pairs, Notation::Algebraic].into_iter().find(|&notation| {
        fault == Fault::Unreadable && mends(Reader { notation, base: notation.usual_base(), ..reader }, false)
    });
    let hint = match fault {
        _ if schema.has_own_rules => String::new(),
        Fault::Illegal(IllegalMove::AfterEnd) | Fault::TurnOrder => String::new(),
        Fault::Illegal(IllegalMove::OffBoard) if mends(other_base, false) => {
            format!("; it is legal with --base {}", other_base.base)
        }
        Fault::Unreadable if in_other_notation.is_some() => {
            format!("; it reads as --notation {}", in_other_notation.map_or("", Notation::name))
        }
        _ if mends(reader, true) => "; if the player tried again, pass --on-illegal skip".to_owned(),
        _ => "; mend it in the log".to_owned(),
    };
    match (fault, culprit.flaw, &schema.source, log.list.missing) {
        (_, Some(flaw), ..) => flaw.to_owned(),
        (_, _, Source::List(column), _) if !culprit.has(*column) => {
            "the record has no moves field; add one, empty if no move was made".to_owned()
        }
        (Fault::Unreadable, .., Some(ply)) if number == log.list.moves.len() => {
            format!(
                "the game has no move numbered {ply}; check that none of its moves was lost, and that they stand together"
            )
        }
        (Fault::Unreadable, ..) => {
            format!("move {number} of {moves} cannot be read as {}{hint}", reader.notation.name())
        }
        (Fault::TurnOrder, ..) => {
            format!("move {number} of {moves} is by the player who made the move before; check for a lost move")
        }
        (Fault::Illegal(IllegalMove::OffBoard), ..) => {
            format!(
                "move {number} of {moves} is off the {}x{} board{hint}",
                reader.rules.width(),
                reader.rules.height()
            )
        }
        (Fault::Illegal(IllegalMove::AfterEnd), ..) => {
            format!("move {number} of {moves} comes after the end of the game, and is not counted")
        }
        (Fault::Illegal(illegal), ..) => format!("move {number} of {moves} is illegal: {illegal}{hint}"),
    }
}
