//! What the fast path learns of a log from its sample records, and the reader that each worker makes from that.

use super::judge::GameJudge;
use super::judge_plan::JudgePlan;
use super::keys::{GameKeys, PlayKernel};
use super::repeats::hash_of_game;
use crate::game::fast::log_reader::{LogReader, RowChecks};
use crate::game::fast::{GameMoves, ShortListParser, cells};
use crate::game::moves::Move;
use crate::game::read::log::schema::{LogSchema, MoveColumns};
use crate::game::read::moves::{MoveList, MoveReader};
use crate::input::{Batch, Layout, RecordTemplate, SampleRecords, WantedColumns, is_from_path};
use crate::output::Binding;
use crate::text::commonest;

/// How many sample records are looked at to learn the brackets and separators of the lists.
const MAX_PUNCTUATED_RECORDS: usize = 100;

/// All that the workers of a job on logs need to know of an input group.
pub struct LogPlan {
    pub general: JudgePlan,
    /// `None` if the log or the job has no fast path.
    pub fast: Option<LogFastPlan>,
}

/// How the kernels find and read the moves of one input group.
pub struct LogFastPlan {
    record_template: RecordTemplate,
    /// The columns that are read as codes, where each move has a field of its own.
    coded_columns: Vec<usize>,
    /// With a row per move: the column of the players, if their names may be too many or too long for codes.
    named_movers: Option<usize>,
    /// How most lists of a tic-tac-toe log are written, if that is short and plain.
    short_lists: Option<ShortListParser>,
}

impl LogFastPlan {
    /// `None` if the kernels cannot read this log, or if its games take a search, beside which reading is nothing.
    pub fn learn(judge: &GameJudge, plan: &JudgePlan, sample: &SampleRecords) -> Option<Self> {
        let schema = &plan.schema;
        if schema.has_own_rules || judge.needs.search().is_some() || plan.other_columns().any(is_from_path) {
            return None;
        }
        let kernel = PlayKernel::new(judge.options.rules(), &judge.needs);
        let MoveColumns::List(column) = schema.moves else { return Self::learn_coded_columns(schema, sample) };
        let record_template = RecordTemplate::learn(sample, Some(column))?;
        let short_lists = if kernel.is_some_and(|kernel| kernel.is_tic_tac_toe()) {
            learn_short_lists(&schema.reader, column, &record_template, sample)
        } else {
            None
        };
        Some(Self { record_template, coded_columns: Vec::new(), named_movers: None, short_lists })
    }

    /// The plan for a log with a column or a row per move.
    fn learn_coded_columns(schema: &LogSchema, sample: &SampleRecords) -> Option<Self> {
        let record_template = RecordTemplate::learn(sample, None)?;
        if matches!(record_template, RecordTemplate::Lines) {
            return None;
        }
        let has_names = |&column: &usize| sample.share(|game| game.field(column).len() > 1) > 0.0;
        let named_movers = schema.long.and_then(|long| long.mover).filter(has_names);
        Some(Self { record_template, coded_columns: cells::coded_columns(schema)?, named_movers, short_lists: None })
    }

    /// A worker's batch, which finds only the fields that are read.
    pub fn new_batch(&self, plan: &JudgePlan, layout: &Layout, binding: &Binding) -> Batch {
        let mut as_text = Vec::new();
        // The kernel for short lists reads lines as they come, which is quicker than as fields.
        let reads_whole_lines = self.short_lists.is_some() && matches!(self.record_template, RecordTemplate::Lines);
        if let &[column] = plan.schema.moves.as_slice()
            && !reads_whole_lines
        {
            as_text.push(column);
        }
        as_text.extend(self.named_movers);
        let mut may_be_lists = columns_beside_moves(plan, binding);
        as_text.extend(&may_be_lists);
        may_be_lists.retain(|column| plan.schema.long.is_none() && !plan.schema.moves.as_slice().contains(column));
        let as_codes = self.coded_columns.clone();
        let wanted = WantedColumns { as_text, as_codes, may_be_lists, ignores_padding: true };
        Batch::new(&self.record_template, layout, wanted)
    }
}

/// The input columns that the output or the judge uses, apart from the moves.
fn columns_beside_moves(plan: &JudgePlan, binding: &Binding) -> Vec<usize> {
    binding.columns().chain(plan.other_columns()).collect()
}

/// The kernel for the commonest punctuation of the tic-tac-toe lists in `column`, if there is one for it.
fn learn_short_lists(
    reader: &MoveReader,
    column: usize,
    record_template: &RecordTemplate,
    sample: &SampleRecords,
) -> Option<ShortListParser> {
    if reader.numbered_players || reader.padding.is_some_and(|padding| padding >= 0) {
        return None;
    }
    let mut list = MoveList::default();
    let mut punctuations = Vec::new();
    for game in sample.records().take(MAX_PUNCTUATED_RECORDS) {
        // JSON may have the moves as a list or as a string, and the template takes only one of the two.
        let fits_template = !sample.layout.is_json() || game.is_quoted(column) != record_template.has_lists();
        if game.flaw.is_none() && fits_template {
            let text = if matches!(record_template, RecordTemplate::Lines) { game.text } else { game.field(column) };
            punctuations.extend(ShortListParser::punctuation_of(text, reader, &mut list));
        }
    }
    ShortListParser::new(&commonest(&punctuations)?, reader)
}

/// Reads the games of a batch: all at once to give each its key, or one by one to replay them. Each worker has one.
pub struct GameReader {
    moves: LogReader,
    /// If not, the log has only results.
    has_moves: bool,
    /// The keys of the batch that was read last. `None` if no kernel can work out what the judge needs.
    pub keys: Option<GameKeys>,
    /// Scratch for a game that is read by itself.
    game_moves: Box<GameMoves>,
    list: MoveList,
}

impl GameReader {
    pub fn new(judge: &GameJudge, plan: &JudgePlan, binding: &Binding) -> Self {
        let rules = judge.options.rules();
        let checks =
            RowChecks { constant_columns: columns_beside_moves(plan, binding), x_must_start: plan.needs_starter() };
        Self {
            moves: LogReader::new(&plan.schema, checks),
            has_moves: plan.schema.has_moves(),
            keys: PlayKernel::new(rules, &judge.needs).map(|kernel| GameKeys::new(kernel, rules, &judge.needs)),
            game_moves: Box::default(),
            list: MoveList::default(),
        }
    }

    /// Gives every game of the batch its key, if there are keys.
    pub fn read_keys(&mut self, context: ChunkContext, batch: &Batch) {
        if let Some(keys) = &mut self.keys {
            if !self.has_moves {
                return keys.fill_without_moves(batch);
            }
            let short_lists = context.fast_plan.short_lists.as_ref();
            keys.fill(&mut self.moves, short_lists, batch, context.text, &context.judge.needs);
        }
    }

    /// The moves of one game of the batch, or `None` if only the general path can read it.
    #[inline]
    pub fn read_list(&mut self, batch: &Batch, text: &str, game: usize) -> Option<&MoveList> {
        if !self.has_moves {
            return None;
        }
        self.moves.read(batch, text, game, std::slice::from_mut(&mut self.game_moves));
        if self.game_moves.count == 0 {
            return None;
        }
        let numbers = self.game_moves.moves().iter().copied();
        self.list.clear();
        if self.game_moves.are_cells {
            self.list.moves.extend(numbers.map(Move::Cell));
        } else {
            self.list.moves.extend(numbers.map(Move::Choice));
        }
        Some(&self.list)
    }

    /// The hash of a game of the batch that has a key, for the search for repeats. `None` if it has no legal move.
    #[inline]
    pub fn hash_of(&mut self, context: ChunkContext, batch: &Batch, game: usize, hash_of_players: u64) -> Option<u64> {
        if let Some(cells) = self.keys.as_ref().and_then(|keys| keys.legal_cells(game)) {
            return (!cells.is_empty()).then(|| hash_of_game(hash_of_players, cells.iter().map(|&cell| cell.into())));
        }
        self.moves.read(batch, context.text, game, std::slice::from_mut(&mut self.game_moves));
        let rules = context.judge.options.rules();
        let choices = self.game_moves.moves().iter().map(|&number| rules.choice_of(number.into()));
        (self.game_moves.count > 0).then(|| hash_of_game(hash_of_players, choices))
    }
}

/// What a fast path reads and never changes while it works on one chunk.
#[derive(Clone, Copy)]
pub struct ChunkContext<'a> {
    pub judge: &'a GameJudge<'a>,
    pub plan: &'a JudgePlan,
    pub fast_plan: &'a LogFastPlan,
    /// The text of the chunk.
    pub text: &'a str,
}
