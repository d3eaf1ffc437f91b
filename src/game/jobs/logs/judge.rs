//! The general path, which judges any game in any layout, a record at a time.

use super::examples::BlunderExample;
use super::explain::explain_fault;
use super::needs::VerdictNeeds;
use super::options::Moves;
use super::remarks::LogWarnings;
use super::solving::ChunkEvaluations;
use super::verdict::{MISMATCH, Verdict};
use super::verdict_builder::VerdictBuilder;
use crate::error::{Error, Result};
use crate::game::Outcome;
use crate::game::moves::SecondSide;
use crate::game::read::log::labels::{LabelContext, LabelDialect, LabelReader, agreed_label, label_in};
use crate::game::read::log::schema::{LogSchema, LoggedGame};
use crate::game::read::moves::MoveList;
use crate::game::review::Ply;
use crate::input::{Layout, Record, SampleRecords};
use crate::output::{FilterResult, Listener, Sink};

/// What logs call the columns of the players who moved first and second.
const PLAYER_NAMES: [[&str; 2]; 5] =
    [["first", "second"], ["black", "white"], ["player1", "player2"], ["playerx", "playero"], ["playera", "playerb"]];

/// Judges the games of one board. All threads share it, and each has its own [`JudgeScratch`].
pub struct GameJudge<'a> {
    pub options: Moves,
    pub needs: VerdictNeeds<'a>,
    labels: LabelReader,
}

/// Where one input group has what the judge reads.
#[derive(Clone)]
pub struct JudgePlan {
    pub schema: LogSchema,
    /// The column of `--expect`.
    pub expect: Option<LabelColumn>,
    /// The columns that name who moved first and second, if they are known and of use.
    pub players: Option<[usize; 2]>,
    /// The name of each input column, for warnings.
    pub column_names: Vec<String>,
}

/// A column of recorded results.
#[derive(Clone, Copy)]
pub struct LabelColumn {
    pub column: usize,
    dialect: LabelDialect,
}

impl JudgePlan {
    /// The columns that the judge reads beside the moves: the recorded result and the players.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> {
        let expect = self.expect.map(|expect| expect.column);
        expect.into_iter().chain(self.players.into_iter().flatten())
    }
}

/// One thread's buffers for judging games, and what it has gathered from its chunk.
#[derive(Default)]
pub struct JudgeScratch {
    /// The last game, as it was read.
    pub logged: LoggedGame,
    /// The verdict on the last game.
    pub verdict: Verdict,
    /// It is made for the first game, since it depends on the rules.
    builder: Option<Box<VerdictBuilder>>,
    pub warnings: LogWarnings,
    /// The chunk's blunders, whose ordinals count from its start. Their games may yet be filtered out.
    pub blunders: Vec<(FilterResult, BlunderExample)>,
    pub evaluations: ChunkEvaluations,
}

impl JudgeScratch {
    /// The cells of the legal moves of the last game.
    #[inline]
    pub fn played(&self) -> &[u16] {
        self.builder.as_ref().map_or(&[], |builder| builder.played())
    }

    /// The moves and attempts of the last game, if the judge needs each ply.
    #[inline]
    pub fn plies(&self) -> &[Ply] {
        self.builder.as_ref().map_or(&[], |builder| builder.plies())
    }
}

impl<'a> GameJudge<'a> {
    pub fn new(options: Moves, needs: VerdictNeeds<'a>) -> Result<Self> {
        let labels = LabelReader::new(&options.labels).map_err(Error::usage)?;
        Ok(Self { options, needs, labels })
    }

    /// A judge for a job that needs no more of a verdict than its result and its fault.
    pub fn for_results(options: &Moves, listener: &'a dyn Listener) -> Result<Self> {
        Self::new(options.clone(), VerdictNeeds::new(options, &|_| false, listener)?)
    }

    /// A judge for a job on each ply of a game, which may also need to know what each missed.
    pub fn for_plies(options: &Moves, finds_misses: bool, listener: &'a dyn Listener) -> Result<Self> {
        let mut judge = Self::for_results(options, listener)?;
        judge.needs.each_ply = true;
        judge.needs.review = finds_misses;
        Ok(judge)
    }

    pub fn plan(&self, schema: &LogSchema, sample: &SampleRecords) -> Result<JudgePlan> {
        let layout = &sample.layout;
        let mut expect = None;
        if let Some(name) = &self.options.log.expect {
            let column = layout.require_side_column(name, "--expect")?;
            let dialect =
                LabelDialect::detect(&layout.column_name(column), sample.records().map(|game| label_in(&game, column)));
            expect = Some(LabelColumn { column, dialect });
        }
        let players = self.find_players(layout)?;
        if schema.has_own_rules {
            for flag in self.options.log.flags_for_other_logs() {
                sample.warn(format!("{flag} has no effect, since this format says how its moves are written"));
            }
        }
        let column_names = (0..layout.columns.len()).map(|column| layout.column_name(column)).collect();
        Ok(JudgePlan { schema: schema.clone(), expect, players, column_names })
    }

    fn find_players(&self, layout: &Layout) -> Result<Option<[usize; 2]>> {
        let log = &self.options.log;
        let require = |[first, second]: &[String; 2], flag: &str| {
            Ok(Some([layout.require_side_column(first, flag)?, layout.require_side_column(second, flag)?]))
        };
        if let Some(names) = &log.players {
            return require(names, "--players");
        }
        // Otherwise the judge wants the names only to read a label that names the winner, or to say who blundered.
        if log.expect.is_none() && !self.needs.blunders {
            return Ok(None);
        }
        if let Some(names) = &log.standings {
            return require(names, "--standings");
        }
        let find = |[first, second]: [&str; 2]| Some([layout.find_usual(&[first])?, layout.find_usual(&[second])?]);
        Ok(PLAYER_NAMES.into_iter().find_map(find))
    }

    /// Judges a game, and adds its verdict to the sink as its one row.
    pub fn process(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record, sink: &mut Sink<Verdict>) {
        self.judge(plan, scratch, record, sink);
        if plan.schema.long.is_some() {
            note_changing_columns(plan, record, sink, &mut scratch.warnings);
        }
        self.add_verdict(plan, scratch, record, sink);
    }

    /// Adds the verdict in `scratch` as the one row of `record`, and ends the record.
    #[inline]
    pub fn add_verdict(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record, sink: &mut Sink<Verdict>) {
        let filter_result = sink.add_row(record, None, &scratch.verdict);
        if let Some((blunder, ply)) = scratch.verdict.blunder {
            let example = BlunderExample {
                blunder,
                cells: scratch.played()[..=ply].to_vec(),
                game: sink.binding().origin(record, None, sink.records()),
                player: plan.players.map(|columns| record.side_field(columns[ply % 2]).to_owned()),
            };
            scratch.blunders.push((filter_result, example));
        }
        sink.end_records(1);
    }

    /// Reads a game and judges it into `scratch`. The sink gets its problem, if it has one, but no row.
    #[inline]
    pub fn judge<R>(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record, sink: &mut Sink<R>) {
        self.replay_record(plan, scratch, record);
        let JudgeScratch { logged, verdict, warnings, .. } = scratch;
        verdict.recorded = self.recorded_result(plan, record, Some(logged), warnings);

        match verdict.fault {
            Some((fault, index)) if sink.explains_problems() => {
                let row = logged.row_of(record, index);
                sink.problem(&row, fault.code(), || explain_fault(fault, index, record, logged, &plan.schema));
            }
            _ => count_fault_or_report_mismatch(verdict, record, sink),
        }
    }

    /// As [`Self::judge`], but it notes no problem and no warning, since the game will be judged again.
    pub fn preview(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record) {
        self.replay_record(plan, scratch, record);
        let mut ignored = LogWarnings::default();
        scratch.verdict.recorded = self.recorded_result(plan, record, Some(&scratch.logged), &mut ignored);
    }

    /// As [`Self::judge`], for a game whose moves the fast path has read into `list`. That has neither their text nor
    /// their players, so this returns false, and notes nothing, if a fault must be explained or a move was skipped.
    #[inline]
    pub fn judge_list<R>(
        &self,
        plan: &JudgePlan,
        scratch: &mut JudgeScratch,
        list: &MoveList,
        record: &Record,
        sink: &mut Sink<R>,
    ) -> bool {
        let JudgeScratch { verdict, builder, warnings, evaluations, .. } = scratch;
        self.builder_in(builder).build(list, &self.options, &self.needs, evaluations, verdict);
        if verdict.skipped > 0 || (verdict.fault.is_some() && sink.explains_problems()) {
            return false;
        }
        verdict.recorded = self.recorded_result(plan, record, None, warnings);
        count_fault_or_report_mismatch(verdict, record, sink);
        true
    }

    /// Reads a game into `scratch`, and fills in all of its verdict but the recorded result.
    #[inline]
    fn replay_record(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record) {
        let JudgeScratch { logged, verdict, builder, evaluations, .. } = scratch;
        plan.schema.read(record, logged);
        self.builder_in(builder).build(&logged.list, &self.options, &self.needs, evaluations, verdict);
    }

    #[inline]
    fn builder_in<'b>(&self, slot: &'b mut Option<Box<VerdictBuilder>>) -> &'b mut VerdictBuilder {
        slot.get_or_insert_with(|| Box::new(VerdictBuilder::new(self.options.rules())))
    }

    /// The result that the log records for a game that X starts. It is `None` for a label that must be warned of.
    #[inline]
    pub fn known_label(&self, plan: &JudgePlan, record: &Record) -> Option<Outcome> {
        let (label, context) = label_of(plan, record, None)?;
        self.labels.outcome_of(label, context)
    }

    /// The result in the column of `--expect`. `logged` says who started. The fast path passes `None`, since it
    /// leaves the games in which that matters to the general path.
    #[inline(always)]
    fn recorded_result(
        &self,
        plan: &JudgePlan,
        record: &Record,
        logged: Option<&LoggedGame>,
        warnings: &mut LogWarnings,
    ) -> Option<Outcome> {
        plan.expect?;
        let starter = logged.and_then(|logged| logged.list.movers().first()?.second_side());
        let (label, context) = label_of(plan, record, starter)?;
        self.labels.read(label, context, &mut warnings.unknown_labels)
    }
}

/// A game's text in the column of `--expect`, and all else that its meaning depends on.
#[inline(always)]
fn label_of<'r>(
    plan: &JudgePlan,
    record: &Record<'r>,
    starter: Option<SecondSide>,
) -> Option<(&'r str, LabelContext<'r>)> {
    let expect = plan.expect?;
    let players = plan.players.map(|columns| columns.map(|column| record.side_field(column)));
    Some((label_in(record, expect.column), LabelContext { dialect: expect.dialect, starter, players }))
}

#[inline]
fn count_fault_or_report_mismatch<R>(verdict: &Verdict, record: &Record, sink: &mut Sink<R>) {
    if verdict.fault.is_some() {
        sink.count_problems(1);
    } else if let Some(recorded) = verdict.mismatch() {
        sink.problem(record, MISMATCH, || {
            format!("the log records {}, but the moves give {}", recorded.name(), verdict.result().name())
        });
    }
}

/// With a row per move, a game has the values of its first row. This notes the columns in use where a later row has
/// another.
fn note_changing_columns(plan: &JudgePlan, game: &Record, sink: &Sink<Verdict>, warnings: &mut LogWarnings) {
    let unsettled_label =
        plan.expect.map(|expect| expect.column).filter(|&column| agreed_label(game, column).is_none());
    for column in sink.binding().columns().chain(unsettled_label) {
        let changes = game.rows().any(|row| !row.field(column).is_empty() && row.field(column) != game.field(column));
        if changes && !warnings.changing_columns.contains(&plan.column_names[column]) {
            warnings.changing_columns.insert(plan.column_names[column].clone());
        }
    }
}
