//! One game, as any of the formats records it.

use std::borrow::Cow;
use std::ops::Range;

use super::recorded_moves::{MovesText, RecordedMoves};

/// Gomoku is won by five in a row.
const GOMOKU_CONNECT: usize = 5;
/// Renju, and the rules for opening it that files name in its place.
const RENJU_NAMES: [&str; 6] = ["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov"];
const CARO_NOTICE: &str =
    "a game is caro, but is judged as gomoku, in which a five wins even between two stones; its result may differ";
/// The board of a gomoku game that does not give its size.
pub const USUAL_GOMOKU_SIZE: BoardSize = BoardSize { width: 15, height: 15 };

/// How the moves of a recorded game are written in its column `moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordedNotation {
    /// A row and a column from 1, as in `(8,8)`.
    Pairs,
    /// A letter and a number, as in `h8`.
    Squares,
    /// Cells from 0, or columns under gravity.
    Numbers,
}

/// What a file says about a game's rules, and how the game's moves are written. The numbers are not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordedRules {
    pub width: usize,
    pub height: usize,
    pub connect: usize,
    pub has_gravity: bool,
    /// Whether a longer line does not win.
    pub is_exact: bool,
    pub is_renju: bool,
    pub notation: RecordedNotation,
}

impl RecordedRules {
    pub(super) fn gomoku(size: BoardSize, notation: RecordedNotation) -> Self {
        Self {
            width: size.width,
            height: size.height,
            connect: GOMOKU_CONNECT,
            has_gravity: false,
            is_exact: false,
            is_renju: false,
            notation,
        }
    }
}

/// The size of a board as a file gives it, which may be one that no game can have.
#[derive(Clone, Copy)]
pub struct BoardSize {
    pub width: usize,
    pub height: usize,
}

impl BoardSize {
    /// Reads `15`, `15x15` or `15:15`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let mut sides = text.splitn(2, |byte| b"x:".contains(byte));
        let width = parse_number(sides.next()?)?;
        let height = match sides.next() {
            Some(side) => parse_number(side)?,
            None => width,
        };
        Some(Self { width, height })
    }
}

/// Reads a whole number, which may have white space around it.
pub fn parse_number(text: &[u8]) -> Option<usize> {
    std::str::from_utf8(text).ok()?.trim().parse().ok()
}

/// `text` without the backslashes that escape its characters. An escaped character stays if `is_kept` says so.
#[inline]
pub fn unescape(text: &str, is_kept: fn(char) -> bool) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte != b'\\') { Cow::Borrowed(text) } else { Cow::Owned(remove_escapes(text, is_kept)) }
}

#[cold]
fn remove_escapes(text: &str, is_kept: fn(char) -> bool) -> String {
    let mut plain = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == '\\' {
            plain.extend(characters.next().filter(|&escaped| is_kept(escaped)));
        } else {
            plain.push(character);
        }
    }
    plain
}

/// Why a game cannot be judged.
#[derive(Clone, Copy)]
pub enum GameFlaw {
    CutShort,
    Damaged,
    SetupStones,
    Pass,
    OtherGame,
}

impl GameFlaw {
    pub fn message(self) -> &'static str {
        match self {
            Self::CutShort => "the game is cut short; copy the file again",
            Self::Damaged => {
                "the game is damaged, or has text that its format does not allow; mend it, or copy the file again"
            }
            Self::SetupStones => {
                "the game starts from setup stones, so it has no order of moves to judge; enter them as moves"
            }
            Self::Pass => "the game has a pass, which these rules do not allow; end it before that move",
            Self::OtherGame => "the episode is not of ConnectX, Connect Four or tic-tac-toe; leave it out",
        }
    }
}

/// The result that a file claims for a game.
#[derive(Clone, Copy)]
pub enum RecordedResult {
    FirstWins,
    SecondWins,
    Draw,
}

impl RecordedResult {
    /// What the column `recorded` holds.
    pub fn name(self) -> &'static str {
        match self {
            Self::FirstWins => "A",
            Self::SecondWins => "B",
            Self::Draw => "Draw",
        }
    }

    /// The result when the players change places.
    fn reversed(self) -> Self {
        match self {
            Self::FirstWins => Self::SecondWins,
            Self::SecondWins => Self::FirstWins,
            Self::Draw => Self::Draw,
        }
    }
}

/// One game from a file. It is reused from game to game, so that reading does not allocate.
#[derive(Default)]
pub struct RecordedGame {
    /// The names of the players who moved first and second. A name that the file lacks is empty.
    pub(super) players: [String; 2],
    pub(super) result: Option<RecordedResult>,
    pub moves: RecordedMoves,
    pub rules: Option<RecordedRules>,
    pub flaw: Option<GameFlaw>,
    /// Whether the file does not say that the game is gomoku, and its format is also used for others.
    pub is_other_game: bool,
    /// Whether the last move only stands for an action that the file marks as invalid.
    pub ends_in_forfeit: bool,
    /// A warning about a game that can still be judged.
    pub(super) notice: Option<&'static str>,
    /// Scratch space for PGN: where the names of the game's tags are.
    pub(super) tag_names: Vec<Range<usize>>,
}

impl RecordedGame {
    pub(super) fn clear(&mut self, moves_text: MovesText) {
        self.players.iter_mut().for_each(String::clear);
        self.result = None;
        self.moves.clear(moves_text);
        self.rules = None;
        self.flaw = None;
        self.is_other_game = false;
        self.ends_in_forfeit = false;
        self.notice = None;
    }

    /// Follows the name or the number that a file gives to its kind of gomoku. The game must have its rules by then.
    pub(super) fn follow_rule(&mut self, rule: &str) {
        let rule = rule.trim_ascii();
        let starts_with = |names: &[&str]| {
            names.iter().any(|name| rule.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)))
        };
        let Some(rules) = &mut self.rules else { return };
        // The numbers are those of Gomocup's protocol.
        if rule == "1" || starts_with(&["standard", "exact"]) {
            rules.is_exact = true;
        } else if rule == "4" || starts_with(&RENJU_NAMES) {
            rules.is_renju = true;
        } else if rule == "8" || rule == "9" || starts_with(&["caro"]) {
            self.notice = Some(CARO_NOTICE);
        }
    }

    /// Gives the game a flaw, unless it has one already.
    pub(super) fn note_flaw(&mut self, flaw: GameFlaw) {
        self.flaw.get_or_insert(flaw);
    }

    /// Names the player who moved first, for seat 0, or second. The name is trimmed, and kept to one line.
    pub(super) fn set_player(&mut self, seat: usize, name: &str) {
        let is_space = |character: char| character == ' ' || character.is_ascii_control();
        let player = &mut self.players[seat];
        player.clear();
        let name = name.trim_matches(is_space);
        if name.bytes().any(|byte| byte.is_ascii_control()) {
            player.push_str(&name.replace(is_space, " "));
        } else {
            player.push_str(name);
        }
    }

    /// Makes the first player the second, in the names and in the result.
    pub(super) fn swap_players(&mut self) {
        self.players.swap(0, 1);
        self.result = self.result.map(RecordedResult::reversed);
    }
}
