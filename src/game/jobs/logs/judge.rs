//! The general path, which judges any game in any layout, a record at a time.

use super::explain::explain_fault;
use super::judge_plan::JudgePlan;
use super::needs::VerdictNeeds;
use super::options::Moves;
use super::recorded::LabelColumn;
use super::remarks::{LogRemarks, LogWarnings};
use super::repeats::hash_of_game;
use super::scratch::JudgeScratch;
use super::verdict::{MISMATCH, Verdict};
use super::verdict_builder::VerdictBuilder;
use crate::engine::CommittedChunk;
use crate::error::{Error, Result, stop};
use crate::game::Outcome;
use crate::game::moves::SecondSide;
use crate::game::read::log::labels::{LabelReader, agreed_label};
use crate::game::read::log::players::PlayerColumns;
use crate::game::read::log::schema::LogSchema;
use crate::game::read::moves::MoveList;
use crate::input::{Record, SampleRecords};
use crate::output::{FilterResult, Listener, Sink};

/// Judges the games of one board. All threads share it, and each has its own [`JudgeScratch`].
pub struct GameJudge<'a> {
    pub options: Moves,
    pub needs: VerdictNeeds<'a>,
    labels: LabelReader,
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
        let log = &self.options.log;
        let players = self.find_players(schema, sample)?;
        if log.needs_players && players.is_none() {
            let columns = layout.describe_columns();
            stop!(UnknownColumn, "cannot find the players: {columns}; name their columns with --players FIRST,SECOND");
        }
        let expect = LabelColumn::find(log, &self.labels, schema, players, sample)?;
        if log.needs_results && expect.is_none() {
            let columns = layout.describe_columns();
            stop!(UnknownColumn, "cannot find the recorded results: {columns}; name their column with --expect COL");
        }
        if schema.has_own_rules {
            for flag in self.options.log.flags_for_other_logs() {
                sample.warn(format!("{flag} has no effect, since this format says how its moves are written"));
            }
        }
        let column_names = (0..layout.columns.len()).map(|column| layout.column_name(column)).collect();
        Ok(JudgePlan { schema: schema.clone(), expect, players, column_names })
    }

    fn find_players(&self, schema: &LogSchema, sample: &SampleRecords) -> Result<Option<PlayerColumns>> {
        let log = &self.options.log;
        if let Some(names) = &log.players {
            return PlayerColumns::named(sample, names, "--players").map(Some);
        }
        // A label may name the winner, and a report says who blundered.
        if !(log.finds_players || log.needs_players || log.expect.is_some() || self.needs.blunders) {
            return Ok(None);
        }
        if let Some(names) = &log.standings {
            return PlayerColumns::named(sample, names, "--standings").map(Some);
        }
        // A job on single moves can also take a name from each move's own row.
        let mover = if self.needs.each_ply { schema.long.and_then(|long| long.mover) } else { None };
        Ok(PlayerColumns::find(sample).or(mover.map(|column| PlayerColumns::by_seat([column; 2]))))
    }

    /// Moves what a worker has gathered from a chunk into the `total`.
    pub fn collect<R>(&self, scratch: &mut JudgeScratch, total: &mut LogRemarks, chunk: &CommittedChunk<R>) {
        total.warnings.absorb(&mut scratch.warnings);
        if !scratch.blunders.is_empty() {
            for (filter_result, mut example) in scratch.blunders.drain(..) {
                if chunk.was_kept(filter_result) {
                    example.game.ordinal += chunk.first_ordinal;
                    total.blunders.add(example);
                }
            }
            scratch.thresholds = total.blunders.thresholds();
        }
        if let Some(search) = &self.needs.repeats {
            for (filter_result, hash) in scratch.waiting_hashes.drain(..) {
                if chunk.was_kept(filter_result) {
                    scratch.distinct_games.add(hash, search);
                }
            }
            total.distinct_games.absorb(&mut scratch.distinct_games);
        }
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
        if self.needs.blunders {
            let names = plan.names(record, &scratch.verdict);
            let mut worst_moves = scratch.verdict.worst_moves;
            worst_moves.sort_by_key(|worst| worst.map(|(_, ply)| ply));
            for (blunder, ply) in worst_moves.into_iter().flatten() {
                scratch.offer_blunder((blunder, ply), &names[usize::from(ply) % 2], record, filter_result, sink);
            }
        }
        if self.needs.repeats.is_some() {
            self.note_game(plan, scratch, record, filter_result);
        }
        sink.end_records(1);
    }

    /// Notes the last game in the search for repeats.
    fn note_game(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record, filter_result: FilterResult) {
        if let Some(search) = &self.needs.repeats
            && !scratch.distinct_games.has_stopped()
            && !scratch.played().is_empty()
            && let Some(players) = search.hash_of_players(&plan.names(record, &scratch.verdict))
        {
            let rules = self.options.rules();
            let hash = hash_of_game(players, scratch.played().iter().map(|&cell| rules.choice_of(cell.into())));
            match filter_result {
                FilterResult::Kept => scratch.distinct_games.add(hash, search),
                FilterResult::Waiting(_) => scratch.waiting_hashes.push((filter_result, hash)),
                FilterResult::Dropped => {}
            }
        }
    }

    /// Reads a game and judges it into `scratch`. The sink gets its problem, if it has one, but no row.
    #[inline]
    pub fn judge<R>(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record, sink: &mut Sink<R>) {
        self.replay_record(plan, scratch, record);
        let JudgeScratch { logged, verdict, warnings, .. } = scratch;
        verdict.recorded = self.recorded_result(plan, record, logged.starter(), verdict, warnings);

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
        scratch.verdict.recorded =
            self.recorded_result(plan, record, scratch.logged.starter(), &scratch.verdict, &mut ignored);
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
        verdict.recorded = self.recorded_result(plan, record, None, verdict, warnings);
        count_fault_or_report_mismatch(verdict, record, sink);
        true
    }

    /// Reads a game into `scratch`, and fills in all of its verdict but the recorded result.
    #[inline]
    fn replay_record(&self, plan: &JudgePlan, scratch: &mut JudgeScratch, record: &Record) {
        let JudgeScratch { logged, verdict, builder, evaluations, .. } = scratch;
        plan.schema.read(record, logged);
        self.builder_in(builder).build(&logged.list, &self.options, &self.needs, evaluations, verdict);
        verdict.has_reversed_players = plan.players.is_some_and(|players| players.are_reversed(logged.starter()));
    }

    #[inline]
    fn builder_in<'b>(&self, slot: &'b mut Option<Box<VerdictBuilder>>) -> &'b mut VerdictBuilder {
        slot.get_or_insert_with(|| Box::new(VerdictBuilder::new(self.options.rules())))
    }

    /// The result that the log records for a game that X starts. It is `None` for a label that must be warned of.
    #[inline]
    pub fn known_label(&self, plan: &JudgePlan, record: &Record) -> Option<Outcome> {
        let (label, context) = plan.expect.as_ref()?.label_of(record, None);
        self.labels.outcome_of(label, context)
    }

    /// The result that the log records. The fast path passes no `starter`, since it leaves the games in which that
    /// matters to the general path.
    #[inline(always)]
    fn recorded_result(
        &self,
        plan: &JudgePlan,
        record: &Record,
        starter: Option<SecondSide>,
        verdict: &Verdict,
        warnings: &mut LogWarnings,
    ) -> Option<Outcome> {
        let labels = plan.expect.as_ref()?;
        let (label, context) = labels.label_of(record, starter);
        if labels.is_optional && (verdict.result().is_finished() || (label.is_empty() && plan.schema.has_moves())) {
            self.labels.outcome_of(label, context)
        } else {
            self.labels.read(label, context, &mut warnings.unknown_labels)
        }
    }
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
        plan.expect.as_ref().map(|expect| expect.column).filter(|&column| agreed_label(game, column).is_none());
    for column in sink.binding().columns().chain(unsettled_label) {
        let changes = game.rows().any(|row| !row.field(column).is_empty() && row.field(column) != game.field(column));
        if changes && !warnings.changing_columns.contains(&plan.column_names[column]) {
            warnings.changing_columns.insert(plan.column_names[column].clone());
        }
    }
}
