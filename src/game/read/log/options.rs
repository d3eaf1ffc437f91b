//! What the user has said about how to read a log. Whatever is left open is detected.

use crate::game::read::moves::{MoveList, MoveReader};
use crate::game::{Notation, Rules};

/// The notations that are tried unless a flag names one, the likeliest first.
pub const USUAL_NOTATIONS: [Notation; 3] = [Notation::Cells, Notation::Pairs, Notation::Algebraic];
/// No game is written at greater length, so detection does not parse a longer text to find that out.
pub(super) const MAX_GAME_BYTES: usize = 2 << 20;

/// The options that decide how a log's records become games.
#[derive(Clone, Debug)]
pub struct LogOptions {
    pub rules: Rules,
    pub notation: Option<Notation>,
    /// The number of the first cell, row or column.
    pub base: Option<u16>,
    /// The number that fills lists up to one length.
    pub padding: Option<i16>,
    /// The columns of `--moves`.
    pub move_columns: Vec<String>,
    /// Whether each row is a move, and consecutive rows with one id are a game.
    pub long: bool,
    /// Whether the same player tries again after an illegal move.
    pub skip_illegal: bool,
    /// Whether algebraic columns have no letter I.
    pub skip_i: bool,
    /// The column of recorded results.
    pub expect: Option<String>,
    /// The columns of `--players`, which name who moved first and second.
    pub players: Option<[String; 2]>,
    /// The columns of `--standings`, which name who moved first and second.
    pub standings: Option<[String; 2]>,
    /// Whether the players are looked for although no flag names their columns, and whether they must be there.
    pub finds_players: bool,
    pub needs_players: bool,
    /// The same for the recorded results. If they are looked for, a log that has them needs no moves.
    pub finds_results: bool,
    pub needs_results: bool,
    /// Whether the board's size holds even for a game whose file gives another.
    pub fixed_board: bool,
    /// Whether the length of a winning line holds even for a game whose file gives another.
    pub fixed_connect: bool,
    /// Whether the user has asked for five in a row, which vouches for a game of SGF that is marked as Go.
    pub asks_for_gomoku: bool,
    /// Whether the user has said that a longer line does not win, which then holds whatever a game's file says.
    pub asks_for_exact: bool,
    /// The same for renju.
    pub asks_for_renju: bool,
}

/// What a text amounts to when it is read as moves.
#[derive(Clone, Copy)]
pub(super) struct MoveCount {
    pub moves: usize,
    pub are_on_board: bool,
}

impl LogOptions {
    /// Games under these rules, with all else left to detection.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            notation: None,
            base: None,
            padding: None,
            move_columns: Vec::new(),
            long: false,
            skip_illegal: false,
            skip_i: false,
            expect: None,
            players: None,
            standings: None,
            finds_players: false,
            needs_players: false,
            finds_results: false,
            needs_results: false,
            fixed_board: false,
            fixed_connect: false,
            asks_for_gomoku: rules.connect() == Rules::GOMOKU.connect() && !rules.has_gravity(),
            asks_for_exact: rules.is_exact(),
            asks_for_renju: rules.is_renju(),
        }
    }

    /// The flags that have been given, and that mean nothing for a format such as SGF.
    pub fn flags_for_other_logs(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            ("--notation", self.notation.is_some()),
            ("--base", self.base.is_some()),
            ("--padding", self.padding.is_some()),
            ("--moves", !self.move_columns.is_empty()),
            ("--long", self.long),
        ];
        flags.into_iter().filter(|&(_, is_given)| is_given).map(|(flag, _)| flag)
    }

    /// A reader for each notation and base that the options leave open, the likeliest first.
    pub(super) fn readers(&self) -> Vec<MoveReader> {
        let notations = if self.notation.is_some() { self.notation.as_slice() } else { &USUAL_NOTATIONS };
        let mut readers = Vec::new();
        for &notation in notations {
            for base in self.bases(notation) {
                readers.push(MoveReader {
                    ungrouped_pairs: self.notation.is_some(),
                    padding: self.padding,
                    skips_i: self.skip_i,
                    ..MoveReader::new(self.rules, notation, base)
                });
            }
        }
        readers
    }

    fn bases(&self, notation: Notation) -> Vec<u16> {
        match (notation, self.base) {
            (Notation::Algebraic | Notation::Magic, _) => vec![1],
            (_, Some(base)) => vec![base],
            (_, None) => vec![notation.usual_base(), 1 - notation.usual_base()],
        }
    }

    /// Reads `text` with every open reader, and gives the best outcome: moves that are all on the board if that can
    /// be had, and then as few as possible. `None` if no reader can read it. `list` is scratch space.
    pub(super) fn count_moves(&self, text: &str, list: &mut MoveList) -> Option<MoveCount> {
        if text.len() > MAX_GAME_BYTES {
            return None;
        }
        let counts = self.readers().into_iter().filter_map(|reader| {
            reader.read(text, list);
            if !list.moves.iter().all(|attempt| attempt.is_readable()) {
                return None;
            }
            let are_on_board = list.moves.iter().all(|attempt| attempt.on_board(self.rules).is_some());
            Some(MoveCount { moves: list.moves.len(), are_on_board })
        });
        counts.min_by_key(|count| (!count.are_on_board, count.moves))
    }
}
