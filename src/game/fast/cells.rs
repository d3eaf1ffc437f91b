//! Reads games whose moves have a table cell each: a column per move, or a row per move.
//!
//! In this file a cell is a table cell. Only `IS_CELL` and `are_cells` are about the cells of the board.
//!
//! Such a table has few different cells, and a batch gives each a one-byte code. So the general parser is asked about
//! each code only once, and its answer is kept as that code's *entry*. After that, reading a move is one look-up.
//!
//! An entry is the move's number, with flags in its high bits. A game's entries are joined by OR and by AND while
//! they are copied, so that a few tests at the end do the work of a branch for each move. Here the log
//! counts board cells from 1:
//!
//! ```text
//! cells     5    1    9    (empty)    (empty)      a game of three moves
//! entries   4    0    8    PADDING    PADDING
//!
//! cells     5    ?         9                       the OR has NOT_A_MOVE, so this is for the general path
//! entries   4  NOT_A_MOVE  8
//! ```

use std::ops::Range;

use super::{GameMoves, MAX_MOVES};
use crate::game::moves::{Move, Mover};
use crate::game::read::log::schema::{LogSchema, LongColumns, MoveColumns};
use crate::game::read::moves::{MoveList, MoveReader};
use crate::input::{Batch, MAX_NUMBER_CODE, RowCodes, UNKNOWN_CODE};

/// The entry is a [`Move::Cell`] and not a [`Move::Choice`]. The move's number is in the bits below this one.
const IS_CELL: u16 = 1 << 12;
/// The entry of a cell that only fills up a row.
const PADDING: u16 = 1 << 13;
/// The entry of anything but one move on the board.
const NOT_A_MOVE: u16 = 1 << 14;
/// The entry of a code that the parser has not been asked about. It has every flag, so it fails every test.
const UNPARSED: u16 = u16::MAX;
/// The number of different codes.
const CODES: usize = 1 << u8::BITS;
/// There is an entry for each pair of codes, since a move may have a cell for its row and one for its column.
const ENTRIES: usize = CODES * CODES;

/// With a row per move, a row's first two codes are the move, and these are the places of the others.
const PLY_CODE: usize = 2;
const MOVER_CODE: usize = 3;
const CODES_PER_MOVE: usize = 4;
/// Stands for a mover whose cell has not been parsed. [`mover_number`] never gives it.
const UNPARSED_MOVER: u64 = 0;
/// The bit that is set in the number of a mover who usually moves second.
const IS_SECOND_SIDE: u64 = 1 << 63;

/// The columns whose codes a batch must give, in the order that [`CellReader`] reads them. `None` if there are too
/// many.
pub fn coded_columns(schema: &LogSchema) -> Option<Vec<usize>> {
    let columns = schema.moves.as_slice();
    let Some(long) = schema.long else {
        return (columns.len() <= size_of::<RowCodes>()).then(|| columns.to_vec());
    };
    // The move's first column stands in for one that the log lacks, so that each code has a fixed place.
    let first = columns[0];
    let last = columns[columns.len() - 1];
    Some(vec![first, last, long.ply.map_or(first, |ply| ply.column), long.mover.unwrap_or(first)])
}

/// The bits that some entry of a game has, and those that all of its moves have.
#[derive(Clone, Copy)]
struct EntryBits {
    in_any: u16,
    in_all: u16,
}

impl EntryBits {
    const NO_ENTRIES: Self = Self { in_any: 0, in_all: u16::MAX };

    #[inline(always)]
    fn add(&mut self, entry: u16) {
        self.in_any |= entry;
        self.in_all &= entry;
    }

    /// Padding is no move, so it leaves `in_all` as it is.
    #[inline(always)]
    fn add_move_or_padding(&mut self, entry: u16) {
        self.in_any |= entry;
        self.in_all &= if entry == PADDING { u16::MAX } else { entry };
    }

    #[inline(always)]
    fn has_any(self, flags: u16) -> bool {
        self.in_any & flags != 0
    }

    /// Whether the moves are all board cells or all choices.
    #[inline(always)]
    fn are_of_one_kind(self) -> bool {
        (self.in_any ^ self.in_all) & IS_CELL == 0
    }
}

/// One thread's entries, which it fills in as it meets new cells.
pub struct CellReader {
    reader: MoveReader,
    /// By a cell's code, plus [`CODES`] times that of the second cell if a move has two.
    entries: Box<[u16; ENTRIES]>,
    /// The [`mover_number`] of each code in the column of movers.
    movers: [u64; CODES],
    /// Whether a game that O starts is left to the general path.
    x_must_start: bool,
    /// Scratch for the general parser.
    list: MoveList,
    /// Scratch for the rows of a game, in the order of their numbers.
    sorted_rows: Vec<[u8; CODES_PER_MOVE]>,
}

impl CellReader {
    pub fn new(reader: MoveReader, x_must_start: bool) -> Self {
        Self {
            reader,
            entries: vec![UNPARSED; ENTRIES].try_into().expect("the length is the same"),
            movers: [UNPARSED_MOVER; CODES],
            x_must_start,
            list: MoveList::default(),
            sorted_rows: Vec::new(),
        }
    }

    /// Reads a game with a column per move. False unless the row's first `columns` codes are one or more moves, and
    /// then only padding.
    #[inline(always)]
    pub fn read_columns(&mut self, batch: &Batch, row: usize, columns: usize, game_moves: &mut GameMoves) -> bool {
        let mut bits = EntryBits::NO_ENTRIES;
        // A bit for each column that holds padding.
        let mut padding = 0_u64;
        for (ply, &code) in batch.row_codes()[row][..columns].iter().enumerate() {
            let entry = self.look_up(batch, code, None);
            game_moves.moves[ply] = entry % IS_CELL;
            padding |= u64::from(entry == PADDING) << ply;
            bits.add_move_or_padding(entry);
        }
        game_moves.count = (padding.trailing_zeros() as usize).min(columns);
        game_moves.are_cells = bits.has_any(IS_CELL);
        let is_padded_to_the_end = game_moves.count + padding.count_ones() as usize == columns;
        game_moves.count > 0 && is_padded_to_the_end && !bits.has_any(NOT_A_MOVE) && bits.are_of_one_kind()
    }

    /// Reads a game with a row per move. False unless each row is a move, their numbers have no gap or repeat, and no
    /// player moves twice in a row.
    #[inline(always)]
    pub fn read_rows(
        &mut self,
        batch: &Batch,
        text: &str,
        game: usize,
        schema: &LogSchema,
        game_moves: &mut GameMoves,
    ) -> bool {
        let rows = batch.first_row(game)..batch.first_row(game + 1);
        let codes = &batch.row_codes()[rows.clone()];
        self.read_known_rows(codes, schema, game_moves)
            || self.read_shuffled_rows(codes, schema, game_moves)
            || self.read_new_rows(batch, text, rows, schema, game_moves)
    }

    /// The second try of [`Self::read_rows`], which first puts each row in the place that its number gives.
    #[inline(never)]
    fn read_shuffled_rows(&mut self, rows: &[RowCodes], schema: &LogSchema, game_moves: &mut GameMoves) -> bool {
        let Some(ply_column) = schema.long.and_then(|long| long.ply) else { return false };
        // If two rows have one number, some place keeps these codes, and fails.
        self.sorted_rows.clear();
        self.sorted_rows.resize(rows.len(), [UNKNOWN_CODE; CODES_PER_MOVE]);
        for codes in rows {
            let place = u64::from(codes[PLY_CODE]).wrapping_sub(ply_column.first);
            let Some(sorted) = self.sorted_rows.get_mut(place as usize) else { return false };
            sorted.copy_from_slice(&codes[..CODES_PER_MOVE]);
        }
        self.read_known_rows(&self.sorted_rows, schema, game_moves)
    }

    /// The first try of [`Self::read_rows`], with no branch for each row. It also fails on any cell that has not been
    /// parsed yet.
    #[inline(always)]
    fn read_known_rows<const CODES_IN_ROW: usize>(
        &self,
        rows: &[[u8; CODES_IN_ROW]],
        schema: &LogSchema,
        game_moves: &mut GameMoves,
    ) -> bool {
        let LongColumns { ply: ply_column, mover: mover_column } = schema.long.unwrap_or_default();
        // A small number is its own code, so move numbers can be checked without a look-up.
        let first_ply = ply_column.map_or(0, |ply| ply.first);
        if first_ply.saturating_add(rows.len() as u64) > MAX_NUMBER_CODE.into() {
            return false;
        }
        let entries = &*self.entries;
        let index_mask = if has_pairs(schema) { u16::MAX } else { u8::MAX.into() };
        let mut bits = EntryBits::NO_ENTRIES;
        let mut wrong_plies = 0;
        let first_mover = rows.first().map(|codes| self.movers[usize::from(codes[MOVER_CODE])]);
        let mut has_wrong_mover = first_mover.is_some_and(|mover| self.may_not_start(mover));
        let mut last_mover = UNPARSED_MOVER;
        for ((codes, number), ply) in rows.iter().zip(&mut game_moves.moves).zip(first_ply as u8..) {
            let entry = entries[usize::from(u16::from_le_bytes([codes[0], codes[1]]) & index_mask)];
            *number = entry % IS_CELL;
            bits.add(entry);
            let mover = self.movers[usize::from(codes[MOVER_CODE])];
            wrong_plies |= codes[PLY_CODE] ^ ply;
            has_wrong_mover |= (mover == last_mover) | (mover == UNPARSED_MOVER);
            last_mover = mover;
        }
        game_moves.count = rows.len();
        game_moves.are_cells = bits.has_any(IS_CELL);
        let is_in_order = (ply_column.is_none() || wrong_plies == 0) && (mover_column.is_none() || !has_wrong_mover);
        is_in_order && !bits.has_any(NOT_A_MOVE | PADDING) && bits.are_of_one_kind()
    }

    /// The last try of [`Self::read_rows`], which parses new cells and those that have no code.
    #[inline(always)]
    fn read_new_rows(
        &mut self,
        batch: &Batch,
        text: &str,
        rows: Range<usize>,
        schema: &LogSchema,
        game_moves: &mut GameMoves,
    ) -> bool {
        let long = schema.long.unwrap_or_default();
        let has_pairs = has_pairs(schema);
        let mut bits = EntryBits::NO_ENTRIES;
        let mut is_irregular = rows.len() > MAX_MOVES;
        let mut last_mover = mover_number(Mover::Unknown);
        for ((ply, codes), number) in batch.row_codes()[rows.clone()].iter().enumerate().zip(&mut game_moves.moves) {
            let row = rows.start + ply;
            let entry = if codes[0] == UNKNOWN_CODE && !has_pairs {
                self.parse(&text[batch.field(row, schema.moves.as_slice()[0])], None)
            } else {
                self.look_up(batch, codes[0], has_pairs.then_some(codes[1]))
            };
            *number = entry % IS_CELL;
            bits.add(entry);
            if let Some(ply_column) = long.ply {
                let expected = ply_column.first.wrapping_add(ply as u64);
                is_irregular |= (codes[PLY_CODE] > MAX_NUMBER_CODE) | (u64::from(codes[PLY_CODE]) != expected);
            }
            if let Some(column) = long.mover {
                let name = || &text[batch.field(row, column)];
                let Some(mover) = self.look_up_mover(batch, codes[MOVER_CODE], name) else { return false };
                is_irregular |= (mover == last_mover) & (mover != mover_number(Mover::Unknown));
                is_irregular |= ply == 0 && self.may_not_start(mover);
                last_mover = mover;
            }
        }
        game_moves.count = rows.len();
        game_moves.are_cells = bits.has_any(IS_CELL);
        !is_irregular && !bits.has_any(NOT_A_MOVE | PADDING) && bits.are_of_one_kind()
    }

    /// Whether a game is left to the general path if the mover with this number starts it.
    #[inline(always)]
    fn may_not_start(&self, mover: u64) -> bool {
        self.x_must_start && mover & IS_SECOND_SIDE != 0
    }

    /// The [`mover_number`] of a cell. `name` gives its text, which is needed only if it has no code.
    #[inline(always)]
    fn look_up_mover<'t>(&mut self, batch: &Batch, code: u8, name: impl FnOnce() -> &'t str) -> Option<u64> {
        let mover = &mut self.movers[usize::from(code)];
        if *mover == UNPARSED_MOVER {
            if code == UNKNOWN_CODE {
                // The text of a cell without a code is empty only if the batch was not asked for it.
                let name = name();
                return if name.is_empty() { None } else { Some(parse_mover(name)) };
            }
            *mover = parse_mover(&batch.codes().text(code).unwrap_or_default());
        }
        Some(*mover)
    }

    /// The entry of a cell, or of the two cells with a move's row and column.
    #[inline(always)]
    fn look_up(&mut self, batch: &Batch, code: u8, second_code: Option<u8>) -> u16 {
        let index = usize::from(u16::from_le_bytes([code, second_code.unwrap_or(0)]));
        if self.entries[index] == UNPARSED {
            self.entries[index] = self.parse_codes(batch, code, second_code);
        }
        self.entries[index]
    }

    #[cold]
    fn parse_codes(&mut self, batch: &Batch, code: u8, second_code: Option<u8>) -> u16 {
        let Some(cell) = batch.codes().text(code) else { return NOT_A_MOVE };
        let Some(second_code) = second_code else { return self.parse(&cell, None) };
        match batch.codes().text(second_code) {
            Some(second_cell) => self.parse(&cell, Some(&second_cell)),
            None => NOT_A_MOVE,
        }
    }

    /// Asks the general parser for an entry.
    fn parse(&mut self, cell: &str, second_cell: Option<&str>) -> u16 {
        self.list.clear();
        match second_cell {
            Some(column) => self.reader.read_row_and_column(cell, column, &mut self.list),
            None => self.reader.read_one(cell, &mut self.list),
        }
        // Only the general path checks a player who is named in the cell itself.
        if !self.list.movers().is_empty() {
            return NOT_A_MOVE;
        }
        match (&self.list.moves[..], self.list.padding()) {
            ([], 1) => PADDING,
            ([attempt], 0) => match attempt.on_board(self.reader.rules) {
                Some(number) if matches!(attempt, Move::Cell(_)) => number as u16 | IS_CELL,
                Some(number) => number as u16,
                None => NOT_A_MOVE,
            },
            _ => NOT_A_MOVE,
        }
    }
}

/// Whether a move has two cells, for its row and its column.
#[inline(always)]
fn has_pairs(schema: &LogSchema) -> bool {
    matches!(schema.moves, MoveColumns::RowAndColumn(_))
}

#[inline(never)]
fn parse_mover(cell: &str) -> u64 {
    mover_number(Mover::from_label(cell).unwrap_or_default())
}

/// A mover as a number above 0, so that two can be compared with no branch.
#[inline(always)]
fn mover_number(mover: Mover) -> u64 {
    let number = match mover {
        Mover::Unknown => 1,
        Mover::X => 2,
        Mover::O => 3,
        Mover::Side(hash) => 1 << 32 | u64::from(hash),
        Mover::Name(hash) => 2 << 32 | u64::from(hash),
    };
    if mover.second_side().is_some() { number | IS_SECOND_SIDE } else { number }
}
