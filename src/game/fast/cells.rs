//! Moves that have a cell each: a column per move, or a row per move. Such a table has few different cells,
//! so the general parser reads each of them once.

use super::{MAX_MOVES, Played};
use crate::game::moves::{Move, MoveList, Mover};
use crate::game::read::log::schema::{LogSchema, Long, Source};
use crate::game::read::moves::Reader;
use crate::input::{Batch, HIGHEST_NUMBER, RowCodes, UNKNOWN_CODE};

/// A move is its number, with this bit for a cell as against a choice.
const IS_CELL: u16 = 1 << 12;
const PADDING: u16 = 1 << 13;
const FOREIGN: u16 = 1 << 14;
const UNASKED: u16 = u16::MAX;
// With a row per move, the lanes of a row's codes. The first two are the move.
const PLY_LANE: usize = 2;
const MOVER_LANE: usize = 3;

pub struct CellReader {
    reader: Reader,
    /// By a cell's code, plus 256 times that of the second cell if a move has two.
    moves: Box<[u16; 1 << 16]>,
    /// By a cell's code, as from `mover_number`. 0 until it is asked.
    movers: [u64; 256],
    list: MoveList,
}

/// The columns whose codes are read. `None` if there are too many.
pub fn coded_columns(LogSchema { source, long, .. }: &LogSchema) -> Option<Vec<usize>> {
    let columns = source.columns();
    let Some(Long { ply, mover }) = *long else { return (columns.len() <= 32).then(|| columns.to_vec()) };
    let or_first = |column: Option<usize>| column.unwrap_or(columns[0]);
    Some(vec![columns[0], columns[columns.len() - 1], or_first(ply.map(|(column, _)| column)), or_first(mover)])
}

impl CellReader {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            moves: vec![UNASKED; 1 << 16].try_into().expect("the length is the same"),
            movers: [0; 256],
            list: MoveList::default(),
        }
    }

    /// False unless the row's first `columns` codes are one or more moves, and then only padding.
    #[inline(always)]
    pub fn read_columns(&mut self, batch: &Batch, row: usize, columns: usize, played: &mut Played) -> bool {
        let (mut any, mut all, mut padding) = (0, u16::MAX, 0_u64);
        for (ply, &code) in batch.row_codes()[row][..columns].iter().enumerate() {
            let found = self.look_up(batch, code, None);
            played.moves[ply] = found % IS_CELL;
            padding |= u64::from(found == PADDING) << ply;
            (any, all) = (any | found, all & if found == PADDING { u16::MAX } else { found });
        }
        played.count = (padding.trailing_zeros() as usize).min(columns);
        played.are_cells = any & IS_CELL != 0;
        let is_padded_to_the_end = played.count + padding.count_ones() as usize == columns;
        played.count > 0 && is_padded_to_the_end && any & FOREIGN == 0 && (any ^ all) & IS_CELL == 0
    }

    /// False unless each row of the game is a move, numbered in order, and not by the player of the one before.
    /// If `x_starts`, the first may not be by O.
    #[inline(always)]
    pub fn read_rows(
        &mut self,
        batch: &Batch,
        text: &str,
        game: usize,
        schema: &LogSchema,
        x_starts: bool,
        played: &mut Played,
    ) -> bool {
        let (rows, long) = (batch.first_row(game)..batch.first_row(game + 1), schema.long.unwrap_or_default());
        let has_pairs = matches!(schema.source, Source::RowAndColumn(_));
        if self.read_known_rows(&batch.row_codes()[rows.clone()], has_pairs, long, x_starts, played) {
            return true;
        }
        let (mut any, mut all, mut is_odd) = (0, u16::MAX, rows.len() > MAX_MOVES);
        let mut last_mover = mover_number(if x_starts { Mover::O } else { Mover::Unknown });
        for ((ply, codes), slot) in batch.row_codes()[rows.clone()].iter().enumerate().zip(&mut played.moves) {
            let found = match codes[0] {
                UNKNOWN_CODE if !has_pairs => {
                    self.parse(&text[batch.field(rows.start + ply, schema.source.columns()[0])], None)
                }
                code => self.look_up(batch, code, has_pairs.then_some(codes[1])),
            };
            (*slot, any, all) = (found % IS_CELL, any | found, all & found);
            if let Some((_, first)) = long.ply {
                is_odd |=
                    (codes[PLY_LANE] > HIGHEST_NUMBER) | (u64::from(codes[PLY_LANE]) != first.wrapping_add(ply as u64));
            }
            if let Some(column) = long.mover {
                let code = usize::from(codes[MOVER_LANE]);
                let mover = match self.movers[code] {
                    0 if code != usize::from(UNKNOWN_CODE) => {
                        mover_in(&batch.codes().text(code as u8).unwrap_or_default())
                    }
                    // The text of a cell without a code is empty only if the batch was not asked for it.
                    0 => match &text[batch.field(rows.start + ply, column)] {
                        "" => return false,
                        name => mover_in(name),
                    },
                    known => known,
                };
                self.movers[code] = if code == usize::from(UNKNOWN_CODE) { 0 } else { mover };
                is_odd |= (mover == last_mover) & (mover != mover_number(Mover::Unknown));
                last_mover = mover;
            }
        }
        (played.count, played.are_cells) = (rows.len(), any & IS_CELL != 0);
        !is_odd && any & (FOREIGN | PADDING) == 0 && (any ^ all) & IS_CELL == 0
    }

    /// The same with no branch for each row. It is false as well for a cell that has not been asked about.
    #[inline(always)]
    fn read_known_rows(
        &self,
        rows: &[RowCodes],
        has_pairs: bool,
        long: Long,
        x_starts: bool,
        played: &mut Played,
    ) -> bool {
        let first_ply = long.ply.map_or(0, |(_, first)| first);
        if first_ply.saturating_add(rows.len() as u64) > HIGHEST_NUMBER.into() {
            return false;
        }
        let (mut any, mut all, mut wrong_plies, mut wrong_movers) = (0, u16::MAX, 0, false);
        let mut last_mover = if x_starts { mover_number(Mover::O) } else { 0 };
        let (moves, own_bits) = (&*self.moves, if has_pairs { u16::MAX } else { u8::MAX.into() });
        for ((codes, slot), ply) in rows.iter().zip(&mut played.moves).zip(first_ply as u8..) {
            let found = moves[usize::from(u16::from_le_bytes([codes[0], codes[1]]) & own_bits)];
            (*slot, any, all) = (found % IS_CELL, any | found, all & found);
            let mover = self.movers[usize::from(codes[MOVER_LANE])];
            wrong_plies |= codes[PLY_LANE] ^ ply;
            wrong_movers |= (mover == last_mover) | (mover == 0);
            last_mover = mover;
        }
        (played.count, played.are_cells) = (rows.len(), any & IS_CELL != 0);
        let is_in_order = (long.ply.is_none() || wrong_plies == 0) && (long.mover.is_none() || !wrong_movers);
        is_in_order && any & (FOREIGN | PADDING) == 0 && (any ^ all) & IS_CELL == 0
    }

    #[inline(always)]
    fn look_up(&mut self, batch: &Batch, code: u8, second: Option<u8>) -> u16 {
        let index = usize::from(u16::from_le_bytes([code, second.unwrap_or(0)]));
        if self.moves[index] == UNASKED {
            self.moves[index] = self.ask(batch, code, second);
        }
        self.moves[index]
    }

    #[cold]
    fn ask(&mut self, batch: &Batch, code: u8, second: Option<u8>) -> u16 {
        match (batch.codes().text(code), second.map(|code| batch.codes().text(code))) {
            (None, _) | (_, Some(None)) => FOREIGN,
            (Some(cell), second) => self.parse(&cell, second.flatten().as_deref()),
        }
    }

    fn parse(&mut self, cell: &str, second: Option<&str>) -> u16 {
        self.list.clear();
        match second {
            Some(column) => self.reader.read_row_and_column(cell, column, &mut self.list),
            None => self.reader.read_one(cell, &mut self.list),
        }
        // Only the general path checks a player who is named in the cell itself.
        match (&self.list.moves[..], self.list.padding(), self.list.movers()) {
            ([], 1, []) => PADDING,
            ([attempt], 0, []) => attempt
                .on_board(self.reader.rules)
                .map_or(FOREIGN, |number| number as u16 | if matches!(attempt, Move::Cell(_)) { IS_CELL } else { 0 }),
            _ => FOREIGN,
        }
    }
}

#[inline(never)]
fn mover_in(cell: &str) -> u64 {
    mover_number(Mover::named(cell).unwrap_or_default())
}

/// A number above 0, which compares with no branch.
#[inline(always)]
fn mover_number(mover: Mover) -> u64 {
    match mover {
        Mover::Unknown => 1,
        Mover::X => 2,
        Mover::O => 3,
        Mover::Side(hash) => 1 << 32 | u64::from(hash),
        Mover::Name(hash) => 2 << 32 | u64::from(hash),
    }
}
