//! Reads the moves of a batch of games, with the kernel that suits the log's schema.
//!
//! Lists of moves are read by a [`TemplateSet`], and moves that have a table cell each by a [`CellReader`]. Short
//! lists of tic-tac-toe have a faster kernel still, [`ShortListParser`], and the templates then take the lists that it
//! cannot read. A list that fits no template is read by the general parser, and so stays on the fast path too.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::cells::CellReader;
use super::{GameMoves, PackedGame, ShortListParser, TemplateSet, UNREAD_GAME, pack_game};
use crate::game::read::log::schema::{LogSchema, MoveColumns};
use crate::input::Batch;
use crate::simd;

/// Where the log has its moves: all in one list, or in a table cell each.
enum ReadMethod {
    Lists { column: usize, templates: Box<TemplateSet> },
    Cells(Box<CellReader>),
}

/// With a row per move: which games a [`LogReader`] leaves to the general path, although it could read their moves.
pub struct RowChecks {
    /// The columns whose value a game takes from its first row. If one changes, the user must be warned.
    pub constant_columns: Vec<usize>,
    /// Whether to leave a game that O starts. In such a game, a recorded result of `X` is a win for the second player.
    pub x_must_start: bool,
}

/// One thread's reader of moves.
pub struct LogReader {
    schema: LogSchema,
    method: ReadMethod,
    constant_columns: Vec<usize>,
    /// Scratch for a game that is about to be packed.
    unpacked: GameMoves,
}

impl LogReader {
    pub fn new(schema: &LogSchema, checks: RowChecks) -> Self {
        let method = match schema.moves {
            MoveColumns::List(column) => {
                ReadMethod::Lists { column, templates: Box::new(TemplateSet::new(schema.reader, checks.x_must_start)) }
            }
            _ => ReadMethod::Cells(Box::new(CellReader::new(schema.reader, checks.x_must_start))),
        };
        Self {
            schema: schema.clone(),
            method,
            constant_columns: checks.constant_columns,
            unpacked: GameMoves::default(),
        }
    }

    /// Reads as many games from `first` on as fit in `games`. One that is for the general path gets no moves.
    pub fn read(&mut self, batch: &Batch, text: &str, first: usize, games: &mut [GameMoves]) {
        let schema = &self.schema;
        match &mut self.method {
            ReadMethod::Lists { column, templates } => {
                let lists = batch.fields(first, *column).zip(&mut *games);
                dispatch!(simd::level(), simd => templates.read_all(simd, text.as_bytes(), lists));
                for (row, game) in (first..batch.count()).zip(games) {
                    if game.count == 0 && !read_exact_list(templates, batch, text, row, *column, game) {
                        game.count = 0;
                    }
                }
            }
            ReadMethod::Cells(cells) => {
                for ((game, &is_plain), game_moves) in (first..).zip(&batch.plain()[first..]).zip(games) {
                    let is_read = if !is_plain {
                        false
                    } else if schema.long.is_none() {
                        cells.read_columns(batch, game, schema.moves.as_slice().len(), game_moves)
                    } else {
                        self.constant_columns.iter().all(|&column| is_constant(batch, text, game, column))
                            && cells.read_rows(batch, text, game, schema, game_moves)
                    };
                    if !is_read {
                        game_moves.count = 0;
                    }
                }
            }
        }
    }

    /// Reads a batch of tic-tac-toe games, and packs them. Most of them are expected to fit `short_lists`.
    ///
    /// This step turns [`ShortListParser::shape`] into constants, so that the loop is compiled for each shape.
    #[inline(always)]
    pub fn read_packed<S: Simd>(
        &mut self,
        simd: S,
        short_lists: &ShortListParser,
        batch: &Batch,
        text: &str,
        packed_games: &mut [PackedGame],
    ) {
        match short_lists.shape() {
            (1, false) => self.read_shaped::<S, 1, false>(simd, short_lists, batch, text, packed_games),
            (1, true) => self.read_shaped::<S, 1, true>(simd, short_lists, batch, text, packed_games),
            (2, true) => self.read_shaped::<S, 2, true>(simd, short_lists, batch, text, packed_games),
            (_, true) => self.read_shaped::<S, 3, true>(simd, short_lists, batch, text, packed_games),
            _ => self.read_shaped::<S, 3, false>(simd, short_lists, batch, text, packed_games),
        }
    }

    /// Picks the cheapest way to find the lists. A game takes `VECTORS` vectors, and a move has one character or two.
    #[inline(always)]
    fn read_shaped<S: Simd, const VECTORS: usize, const TWO_CHARACTERS: bool>(
        &mut self,
        simd: S,
        short_lists: &ShortListParser,
        batch: &Batch,
        text: &str,
        packed_games: &mut [PackedGame],
    ) {
        let column = self.schema.moves.as_slice()[0];
        if !batch.is_lines() {
            self.read_lists::<S, VECTORS, TWO_CHARACTERS>(
                simd,
                short_lists,
                batch,
                text,
                batch.fields(0, column),
                packed_games,
            );
        } else if batch.raw_lines(0).next() == batch.lines(text, 0).next() {
            // The first line has no CR, so none is looked for. A later line that has one merely fails to fit.
            self.read_lists::<S, VECTORS, TWO_CHARACTERS>(
                simd,
                short_lists,
                batch,
                text,
                batch.raw_lines(0).map(Some),
                packed_games,
            );
        } else {
            self.read_lists::<S, VECTORS, TWO_CHARACTERS>(
                simd,
                short_lists,
                batch,
                text,
                batch.lines(text, 0).map(Some),
                packed_games,
            );
        }
    }

    /// `lists` has the place of each game's list in `text`, as `Batch::fields` gives it.
    #[inline(always)]
    fn read_lists<S: Simd, const VECTORS: usize, const TWO_CHARACTERS: bool>(
        &mut self,
        simd: S,
        short_lists: &ShortListParser,
        batch: &Batch,
        text: &str,
        lists: impl Iterator<Item = Option<Range<usize>>>,
        packed_games: &mut [PackedGame],
    ) {
        let bytes = text.as_bytes();
        for (row, (list, packed_game)) in lists.zip(packed_games).enumerate() {
            let Some(list) = list else {
                *packed_game = self.read_unusual_list(batch, text, row, None);
                continue;
            };
            if !short_lists.read::<S, VECTORS, TWO_CHARACTERS>(simd, bytes, list.start, list.end, packed_game) {
                *packed_game = self.read_unusual_list(batch, text, row, Some(list));
            }
        }
    }

    /// Reads a list that is not written like the short lists.
    #[cold]
    #[inline(never)]
    fn read_unusual_list(&mut self, batch: &Batch, text: &str, row: usize, list: Option<Range<usize>>) -> PackedGame {
        let ReadMethod::Lists { column, templates } = &mut self.method else { return UNREAD_GAME };
        let game = &mut self.unpacked;
        let is_read = list.is_some_and(|list| templates.read(text.as_bytes(), list, game))
            || read_exact_list(templates, batch, text, row, *column, game);
        if is_read { pack_game(game) } else { UNREAD_GAME }
    }
}

/// Reads a list that fits no template as it stands in the chunk. It may fit one once its escapes are undone.
#[inline(never)]
fn read_exact_list(
    templates: &mut TemplateSet,
    batch: &Batch,
    text: &str,
    row: usize,
    column: usize,
    game: &mut GameMoves,
) -> bool {
    let Some((source, list)) = batch.exact_field(text, row, column) else { return false };
    let was_unescaped = !std::ptr::eq(source, text);
    if was_unescaped && templates.read(source.as_bytes(), list.clone(), game) {
        return true;
    }
    let written = &source[list];
    templates.read_generally(if batch.is_lines() { written.trim_matches(' ') } else { written }, written, game)
}

/// Whether each later row of a game repeats the first row's value in this column, or leaves it empty.
#[inline(always)]
fn is_constant(batch: &Batch, text: &str, game: usize, column: usize) -> bool {
    let rows = batch.first_row(game)..batch.first_row(game + 1);
    let mut cells = rows.map(|row| &text[batch.field(row, column)]);
    let first = cells.next();
    cells.all(|cell| cell.is_empty() || Some(cell) == first)
}
