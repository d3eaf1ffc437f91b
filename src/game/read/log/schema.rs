//! Which columns of a log hold the moves and how they are written, which is all that is needed to read a game.

use crate::game::moves::{Move, Mover, SecondSide, first_gap};
use crate::game::read::formats::{RecordedGame, moves_text};
use crate::game::read::moves::{MoveList, MoveReader};
use crate::input::Record;
use crate::text::{joined, whole_number};

/// The columns that hold a game's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveColumns {
    /// One column holds the whole list.
    List(usize),
    /// Each column holds one move, or padding. With `--long` there is just one column.
    OneMoveEach(Vec<usize>),
    /// With `--long`: two columns hold the row and the column of one move.
    RowAndColumn([usize; 2]),
}

impl MoveColumns {
    /// Those of a log that has only results.
    pub const NONE: Self = Self::OneMoveEach(Vec::new());

    pub fn as_slice(&self) -> &[usize] {
        match self {
            Self::List(column) => std::slice::from_ref(column),
            Self::OneMoveEach(columns) => columns,
            Self::RowAndColumn(columns) => columns,
        }
    }

    /// The moves as the record has them, for a message.
    pub fn text_in(&self, record: &Record) -> String {
        let fields = || joined(self.as_slice().iter().map(|&column| record.field(column)), " ");
        moves_text(record).unwrap_or_else(fields).trim().to_owned()
    }
}

/// What the rows of a `--long` log say beside their moves.
#[derive(Clone, Copy, Default)]
pub struct LongColumns {
    pub ply: Option<PlyColumn>,
    /// The column that says who made the move.
    pub mover: Option<usize>,
}

/// The column that numbers the moves of a game.
#[derive(Clone, Copy)]
pub struct PlyColumn {
    pub column: usize,
    /// The number that games start with: 0 or 1, or `u64::MAX` if each game may start at any number.
    pub first: u64,
}

/// The part of a schema that says which columns are read. Detection settles it before the notation.
#[derive(Clone)]
pub(super) struct LogColumns {
    pub moves: MoveColumns,
    pub long: Option<LongColumns>,
}

/// How the records of a log are read as games.
#[derive(Clone)]
pub struct LogSchema {
    pub moves: MoveColumns,
    pub reader: MoveReader,
    /// `Some` if each row is a move, so that a record is a group of rows.
    pub long: Option<LongColumns>,
    /// Whether each game says what its rules and its notation are, as in SGF.
    pub has_own_rules: bool,
    /// Whether the same player tries again after an illegal move.
    pub skips_illegal: bool,
}

/// A game as it was read, before any move is judged. It is reused from record to record.
#[derive(Default)]
pub struct LoggedGame {
    pub list: MoveList,
    /// With `--long`: the number of each move and the index of its row, in the order of play.
    order: Vec<(u64, usize)>,
}

impl LoggedGame {
    /// `Some` if the log says that a side moved first which usually moves second.
    #[inline]
    pub fn starter(&self) -> Option<SecondSide> {
        self.list.movers().first()?.second_side()
    }

    /// The row of `record` that holds the move at `index`. Without `--long`, that is the record itself.
    pub fn row_of<'a>(&self, record: &Record<'a>, index: usize) -> Record<'a> {
        self.order.get(index).and_then(|&(_, row)| record.row(row)).unwrap_or(*record)
    }
}

impl LogSchema {
    /// Whether the log has any moves. If not, its games go by their recorded results.
    pub fn has_moves(&self) -> bool {
        self.moves != MoveColumns::NONE
    }

    /// This schema with its moves written in another way.
    pub fn with_reader(&self, reader: MoveReader) -> Self {
        Self { reader, ..self.clone() }
    }

    /// Replaces `logged` with the game in `record`.
    #[inline]
    pub fn read(&self, record: &Record, logged: &mut LoggedGame) {
        logged.list.clear();
        match self.long {
            Some(long) => self.read_long(long, record, logged),
            None => self.append_moves(record, &mut logged.list),
        }
    }

    /// Adds the moves of one row to `list`.
    #[inline]
    fn append_moves(&self, row: &Record, list: &mut MoveList) {
        if row.flaw.is_some() {
            list.push(Some(Move::Broken));
            return;
        }
        if let Some(game) = RecordedGame::of(row) {
            game.moves.read(&self.reader, self.skips_illegal, list);
            return;
        }
        match &self.moves {
            MoveColumns::List(column) if row.has_field(*column) => self.reader.read(row.field(*column), list),
            MoveColumns::List(_) => list.push(Some(Move::Broken)),
            MoveColumns::OneMoveEach(columns) => {
                for &column in columns {
                    self.reader.read_one(row.field(column), list);
                }
            }
            MoveColumns::RowAndColumn([of_row, of_column]) => {
                self.reader.read_row_and_column(row.field(*of_row), row.field(*of_column), list);
            }
        }
    }

    /// Reads the rows of a game in the order of their numbers, up to the first number that is missing.
    fn read_long(&self, long: LongColumns, game: &Record, logged: &mut LoggedGame) {
        let LoggedGame { list, order } = logged;
        // A row without a number stays behind the row before it.
        let mut number = 0;
        order.clear();
        order.extend(game.rows().enumerate().map(|(index, row)| {
            number = long.ply.and_then(|ply| whole_number(row.field(ply.column))).unwrap_or(number);
            (number, index)
        }));
        order.sort_unstable();

        let gap = long.ply.and_then(|ply| first_gap(order.iter().map(|&(number, _)| number), ply.first));
        let rows_before_gap = gap.map_or(order.len(), |(before, _)| before);
        for &(_, index) in &order[..rows_before_gap] {
            let Some(row) = game.row(index) else { continue };
            let mover = long.mover.and_then(|column| Mover::from_label(row.field(column)));
            list.with_mover(mover.unwrap_or_default(), |list| self.append_moves(&row, list));
        }
        if let Some((_, missing)) = gap {
            list.push_missing(missing);
        }
    }
}
