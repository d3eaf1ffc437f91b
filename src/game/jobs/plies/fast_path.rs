//! The fast path of `plies`, for legal games of tic-tac-toe.
//!
//! A row depends only on the position, the move and the game's result. There are few enough of those to give each a
//! *place* in one array, which holds the verdict id of its cached row. The general path makes each row when it first
//! comes up, and a game whose moves are all cached is then no more than nine look-ups.
//!
//! A position is a number in base 3, with a digit for each cell: 1 for a stone of A, and 2 for one of B.
//!
//! ```text
//! O . .     weights     1     3     9
//! . X .                27    81   243     position = 2 * 1 + 1 * 81 = 83
//! . . .               729  2187  6561
//! ```
//!
//! A move from there to cell 8 has the place `(result * 3^9 + 83) * 9 + 8`.

use super::row::{PlyNeeds, PlyRow};
use super::row_builder::{PlyContext, PlyRowBuilder};
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::Rules;
use crate::game::fast::{self, MIN_FAULTY_FINGERPRINT};
use crate::game::jobs::logs::fast_plan::{ChunkContext, KeyReader};
use crate::game::jobs::logs::judge::{GameJudge, JudgePlan, JudgeScratch};
use crate::game::jobs::logs::keys::GameKeys;
use crate::input::{Batch, Layout, Record, Records};
use crate::output::{Binding, Sink};

/// In place of a verdict id: this row has not been made.
const UNSEEN: u16 = u16::MAX;
const CELLS: usize = 9;
const POSITIONS: usize = 3_usize.pow(CELLS as u32);
/// A win of B, a win of A, a pending game and a draw, numbered in that order.
const RESULTS: usize = 4;
/// What a stone of A adds to the number of a position. It has 16 entries, so that any byte modulo 16 is an index
/// that needs no bounds check.
const WEIGHTS: [usize; 16] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];

/// Whether the fast path can make the rows. It does not compare recorded results.
pub fn suits(judge: &GameJudge, plan: &JudgePlan) -> bool {
    judge.options.rules().with_exact(false) == Rules::TIC_TAC_TOE && plan.expect.is_none()
}

/// One thread's state for the fast path, which it keeps from chunk to chunk.
pub struct PliesFastWorker {
    batch: Batch,
    index: RowIndex,
}

/// Finds the verdict id of each move, and makes the rows that have none.
struct RowIndex {
    reader: KeyReader,
    builder: PlyRowBuilder,
    id_of_place: Vec<u16>,
    /// With the column `player`: a copy of each cached row, by id, to be given each game's player.
    rows: Vec<PlyRow>,
}

impl PliesFastWorker {
    pub fn new(context: ChunkContext, layout: &Layout, binding: &Binding) -> Self {
        let index = RowIndex {
            reader: KeyReader::new(context.judge, context.plan, binding),
            builder: PlyRowBuilder::new(context.judge.options.rules()),
            id_of_place: vec![UNSEEN; RESULTS * POSITIONS * CELLS],
            rows: Vec::new(),
        };
        Self { batch: context.fast_plan.new_batch(context.plan, layout, binding), index }
    }

    pub fn process_chunk(
        &mut self,
        context: ChunkContext,
        needs: &PlyNeeds,
        scratch: &mut JudgeScratch,
        records: &mut Records,
        sink: &mut Sink<PlyRow>,
    ) -> ChunkResult {
        let mut fast_path = PliesFastPath { context, needs, scratch, index: &mut self.index, sink };
        run_fast_path(&mut fast_path, &mut self.batch, records)
    }
}

/// The places of the moves of one game.
#[derive(Clone, Copy)]
struct GamePlaces {
    /// Those from `plies` on mean nothing. All nine are worked out, since that takes no branch.
    places: [usize; CELLS],
    plies: usize,
}

/// `None` unless the game of the batch was read, and is legal.
#[inline(always)]
fn places_of(keys: &GameKeys, game: usize) -> Option<GamePlaces> {
    let packed_game = keys.packed_game(game)?;
    let fingerprint = keys.fingerprints[game];
    if fingerprint >= MIN_FAULTY_FINGERPRINT {
        return None;
    }
    let plies = fast::plies_of(fingerprint);
    // The last term is a sum, so that a draw takes no branch of its own.
    let result = if fast::is_won(fingerprint) { plies % 2 } else { 2 + usize::from(plies == CELLS) };
    let mut position = result * POSITIONS;
    let places = std::array::from_fn(|ply| {
        let cell = usize::from(packed_game[ply] % 16);
        let place = position * CELLS + cell.min(CELLS - 1);
        position += WEIGHTS[cell] << (ply % 2);
        place
    });
    Some(GamePlaces { places, plies })
}

/// The work on one chunk.
struct PliesFastPath<'a, 's> {
    context: ChunkContext<'a>,
    needs: &'a PlyNeeds<'a>,
    scratch: &'a mut JudgeScratch,
    index: &'a mut RowIndex,
    sink: &'a mut Sink<'s, PlyRow>,
}

impl PliesFastPath<'_, '_> {
    /// Adds the cached rows with these ids as the rows of one game.
    #[inline(always)]
    fn add_cached_rows(&mut self, record: &Record, ids: &[u16]) {
        if self.needs.player
            && let Some(players) = self.context.plan.players
        {
            for (ply, &id) in ids.iter().enumerate() {
                let row = &mut self.index.rows[usize::from(id)];
                row.set_player(record.field(players[ply % 2]));
                self.sink.add_row(record, None, row);
            }
            self.sink.end_records(1);
        } else {
            self.sink.push_record_with_verdicts(record, ids);
        }
    }
}

impl FastPath for PliesFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let ChunkContext { judge, fast_plan, text, .. } = self.context;
        self.index.reader.read(judge, fast_plan, batch, text);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let mut taken = 0;
        for game in first..batch.count() {
            let Some(GamePlaces { places, plies }) = places_of(&self.index.reader.keys, game) else { break };
            let ids = places.map(|place| self.index.id_of_place.get(place).copied().unwrap_or(UNSEEN));
            // All nine are tested with no branch, since the length of a game is hard to predict.
            let are_cached =
                ids.iter().enumerate().fold(true, |all, (ply, &id)| all & ((id != UNSEEN) | (ply >= plies)));
            if !are_cached {
                break;
            }
            self.add_cached_rows(&batch.record(self.context.text, game), &ids[..plies]);
            taken += 1;
        }
        self.sink.count_kernel_records(taken);
        taken
    }

    fn process(&mut self, record: &Record, batch: &Batch, game: Option<usize>) {
        let ChunkContext { judge, plan, text, .. } = self.context;
        let needs = self.needs;
        let RowIndex { reader, builder, id_of_place, rows } = &mut *self.index;
        let game_places = game.and_then(|game| places_of(&reader.keys, game));
        let mut places = game_places.into_iter().flat_map(|game| game.places);
        let cache_if_new = |row: &PlyRow, sink: &mut Sink<PlyRow>| {
            if let Some(place) = places.next()
                && id_of_place[place] == UNSEEN
                && sink.cached_verdict_count() < Sink::<PlyRow>::MAX_CACHED_VERDICTS
            {
                id_of_place[place] = sink.cached_verdict_count() as u16;
                sink.cache_verdict(row.clone());
                if needs.player {
                    rows.push(row.clone());
                }
            }
        };
        builder.add_game(PlyContext { judge, plan, needs }, self.scratch, record, self.sink, cache_if_new);
        if game_places.is_some() {
            self.sink.count_kernel_records(1);
        }
        if let Some(game) = game {
            reader.learn_from(record, &self.scratch.verdict, batch, text, game);
        }
    }
}
