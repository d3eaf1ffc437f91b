//! Where in a record its moves are, and how they are written.

use crate::game::moves::{Move, MoveList, Mover, first_gap};
use crate::game::read::moves::Reader;
use crate::input::Record;
use crate::text::{joined, whole_number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// One column holds the list.
    List(usize),
    /// Each column holds one move, or padding. With `--long` there is just one.
    Moves(Vec<usize>),
    /// With `--long`: one move's row and column.
    RowAndColumn([usize; 2]),
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::List(column) => std::slice::from_ref(column),
            Self::Moves(columns) => columns,
            Self::RowAndColumn(columns) => columns,
        }
    }

    /// The moves as written, for a message.
    pub fn text(&self, record: &Record) -> String {
        joined(self.columns().iter().map(|&column| record.field(column)), " ").trim().to_owned()
    }
}

/// What else the rows of a game say, where each is a move.
#[derive(Clone, Copy, Default)]
pub struct Long {
    /// The column of the move's number, and the number that games start with.
    pub ply: Option<(usize, u64)>,
    pub mover: Option<usize>,
}

#[derive(Clone)]
pub struct LogSchema {
    pub source: Source,
    pub reader: Reader,
    pub long: Option<Long>,
    /// Whether each game says what its rules and its notation are.
    pub has_own_rules: bool,
}

/// A game as it was read.
#[derive(Default)]
pub struct Log {
    pub list: MoveList,
    /// With `--long`: the number and the row of each move.
    order: Vec<(u64, usize)>,
}

impl Log {
    /// The row that holds the move at `index`.
    pub fn row_of<'a>(&self, record: &Record<'a>, index: usize) -> Record<'a> {
        self.order.get(index).and_then(|&(_, row)| record.row(row)).unwrap_or(*record)
    }
}

impl LogSchema {
    #[inline]
    pub fn read(&self, record: &Record, log: &mut Log) {
        log.list.clear();
        match self.long {
            Some(long) => self.read_rows(long, record, log),
            None => self.append(record, &mut log.list),
        }
    }

    #[inline]
    fn append(&self, record: &Record, list: &mut MoveList) {
        let reader = &self.reader;
        match &self.source {
            _ if record.flaw.is_some() => list.push(Some(Move::Broken)),
            Source::List(column) if record.has(*column) => reader.read(record.field(*column), list),
            Source::List(_) => list.push(Some(Move::Broken)),
            Source::Moves(columns) => columns.iter().for_each(|&column| reader.read_one(record.field(column), list)),
            Source::RowAndColumn([row, column]) => {
                reader.read_row_and_column(record.field(*row), record.field(*column), list)
            }
        }
    }

    fn read_rows(&self, long: Long, game: &Record, Log { list, order }: &mut Log) {
        // A row without a number stays behind the row before it.
        let mut last = 0;
        order.clear();
        order.extend(game.rows().enumerate().map(|(index, row)| {
            last = long.ply.and_then(|(column, _)| whole_number(row.field(column))).unwrap_or(last);
            (last, index)
        }));
        order.sort_unstable();
        let gap = long.ply.and_then(|(_, first)| first_gap(order.iter().map(|(ply, _)| *ply), first));
        for &(_, index) in &order[..gap.map_or(order.len(), |(before, _)| before)] {
            let Some(row) = game.row(index) else { continue };
            let mover = long.mover.and_then(|column| Mover::named(row.field(column)));
            list.by(mover.unwrap_or_default(), |list| self.append(&row, list));
        }
        gap.into_iter().for_each(|(_, missing)| list.push_missing(missing));
    }
}
