//! One game, as any of the formats gives it.

/// How a game's moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spelling {
    /// Row and column from 1.
    Pairs,
    Squares,
    /// Cells, or columns under gravity, from 0.
    Numbers,
}

/// What a file says of a game's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    pub width: usize,
    pub height: usize,
    pub connect: usize,
    pub has_gravity: bool,
    pub spelling: Spelling,
}

impl Setting {
    pub(super) fn gomoku(width: usize, height: usize, spelling: Spelling) -> Self {
        Self { width, height, connect: 5, has_gravity: false, spelling }
    }
}

/// Why a game cannot be judged.
#[derive(Clone, Copy)]
pub enum Flaw {
    CutShort,
    Damaged,
    SetupStones,
    Pass,
    NotGomoku,
    OtherGame,
}

pub const FLAWS: [&str; 6] = [
    "the game is cut short; copy the file again",
    "the game is damaged, or has text that its format does not allow; mend it, or copy the file again",
    "the game starts from setup stones, so it has no order of moves to judge; enter them as moves",
    "the game has a pass, which these rules do not allow; end it before that move",
    "the game is not gomoku; if it is, give it the property GM[4]",
    "the episode is not of ConnectX, Connect Four or tic-tac-toe; leave it out",
];

#[derive(Default)]
pub struct Game {
    /// Who moved first, and who second.
    pub players: [Vec<u8>; 2],
    /// 1 if the first of them won, -1 if the second did, and 0 for a draw.
    pub recorded: Option<i8>,
    pub moves: Vec<u8>,
    pub setting: Option<Setting>,
    pub flaw: Option<Flaw>,
    pub notice: Option<&'static str>,
}

impl Game {
    /// The first flaw stands.
    pub fn spoil(&mut self, flaw: Flaw) {
        self.flaw.get_or_insert(flaw);
    }

    pub fn add_move(&mut self, parts: &[&[u8]]) {
        self.moves.extend((!self.moves.is_empty()).then_some(b' '));
        parts.iter().for_each(|part| self.moves.extend_from_slice(part));
    }

    pub fn swap_players(&mut self) {
        self.players.swap(0, 1);
        self.recorded = self.recorded.map(|result| -result);
    }
}

pub fn number(text: &[u8]) -> Option<usize> {
    std::str::from_utf8(text).ok()?.trim().parse().ok()
}

/// `15`, `15x15` or `15:15`.
pub fn size(text: &[u8]) -> Option<(usize, usize)> {
    let mut sides = text.splitn(2, |byte| b"x:".contains(byte));
    let width = number(sides.next()?)?;
    Some((width, sides.next().map_or(Some(width), number)?))
}
