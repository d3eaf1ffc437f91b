//! The quick path for the moves of legal tic-tac-toe games. A row depends only on its position, its move and
//! the game's result, so each of those is a class, which the general path describes when it first comes.

use super::replay::{Asked, Ply, PlyRows};
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::fast::FAULTY;
use crate::game::jobs::moves::fast_path::{Kernel, Reader};
use crate::game::jobs::moves::general::{General, Plan, Scratch};
use crate::game::{Rules, fast as kernel};
use crate::input::{Batch, Record, Records};
use crate::output::Sink;

const UNSEEN: u16 = u16::MAX;
const CELLS: usize = 9;
const POSITIONS: usize = 3_usize.pow(CELLS as u32);
const RESULTS: usize = 4;
/// What a stone of A adds to the number of a position. One of B adds twice as much.
const WEIGHTS: [usize; 16] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];

type Setting<'a> = (&'a General<'a>, &'a Plan, &'a Asked<'a>);

pub fn suits(games: &General, plan: &Plan) -> bool {
    games.options.rules.with_exact(false) == Rules::TIC_TAC_TOE && plan.expect.is_none()
}

pub struct Worker {
    batch: Batch,
    known: Known,
}

struct Known {
    reader: Reader,
    replay: PlyRows,
    classes: Vec<u16>,
    /// With `--players`: the row of each class, to be given its player.
    rows: Vec<Ply>,
}

impl Worker {
    pub fn new(kernel: &Kernel, games: &General, plan: &Plan, records: &Records, sink: &Sink<Ply>) -> Self {
        let (batch, reader) = kernel.new_reader(games, plan, records.layout(), sink.binding());
        let classes = vec![UNSEEN; RESULTS * POSITIONS * CELLS];
        Self { batch, known: Known { reader, replay: PlyRows::new(games.options.rules), classes, rows: Vec::new() } }
    }

    pub fn process(
        &mut self,
        setting: Setting,
        kernel: &Kernel,
        scratch: &mut Scratch,
        records: &mut Records,
        sink: &mut Sink<Ply>,
    ) -> ChunkResult {
        let mut run = Run { setting, kernel, text: records.chunk().text, scratch, known: &mut self.known, sink };
        run_fast_path(&mut run, &mut self.batch, records)
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    setting: Setting<'a>,
    kernel: &'a Kernel,
    text: &'a str,
    scratch: &'a mut Scratch,
    known: &'a mut Known,
    sink: &'a mut Sink<'s, Ply>,
}

/// Where the class of each move of a legal game is kept, and how many moves it has.
#[inline(always)]
fn places(reader: &Reader, game: usize) -> Option<([usize; CELLS], usize)> {
    let (slot, fingerprint) = reader.slot(game).filter(|(_, fingerprint)| *fingerprint < FAULTY)?;
    let plies = kernel::plies_of(fingerprint);
    let result = if kernel::is_won(fingerprint) { plies % 2 } else { 2 + usize::from(plies == CELLS) };
    let mut position = result * POSITIONS;
    let place = |ply: usize| {
        let (cell, before) = (usize::from(slot[ply] % 16), position);
        position += WEIGHTS[cell] << (ply % 2);
        before * CELLS + cell.min(CELLS - 1)
    };
    Some((std::array::from_fn(place), plies))
}

impl FastPath for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.kernel.read(&mut self.known.reader, batch, self.text, self.setting.0);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let mut taken = 0;
        while first + taken < batch.count()
            && let Some((places, plies)) = places(&self.known.reader, first + taken)
            && let classes = places.map(|place| self.known.classes.get(place).copied().unwrap_or(UNSEEN))
            && classes.iter().enumerate().fold(true, |all, (ply, &class)| all & ((class != UNSEEN) | (ply >= plies)))
        {
            let record = batch.record(self.text, first + taken);
            if let Some(players) = self.setting.1.players.filter(|_| self.setting.2.player) {
                for (ply, &class) in classes[..plies].iter().enumerate() {
                    self.sink.add_row(
                        &record,
                        None,
                        self.known.rows[usize::from(class)].by(record.field(players[ply % 2])),
                    );
                }
                self.sink.end_records(1);
            } else {
                self.sink.push_rows_of(&record, &classes[..plies]);
            }
            taken += 1;
        }
        self.sink.credit_kernel(taken);
        taken
    }

    fn process(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        let Known { reader, replay, classes, rows } = &mut *self.known;
        let of_moves = place.and_then(|game| places(reader, game));
        let mut next_places = of_moves.into_iter().flat_map(|(places, _)| places);
        replay.add_game(self.setting, self.scratch, record, self.sink, |row, sink| {
            if let Some(place) = next_places.next().filter(|&place| classes[place] == UNSEEN)
                && sink.cached_verdict_count() < Sink::<Ply>::MAX_CACHED_VERDICTS
            {
                classes[place] = sink.cached_verdict_count() as u16;
                sink.cache_verdict(row.clone());
                rows.extend(self.setting.2.player.then(|| row.clone()));
            }
        });
        self.sink.credit_kernel(of_moves.is_some().into());
        place.into_iter().for_each(|game| reader.learn_from(record, &self.scratch.verdict, batch, self.text, game));
    }
}
