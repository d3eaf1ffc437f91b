//! One game, as any of the formats records it. Its text is kept as bytes, since a file need not be valid UTF-8.

/// Gomoku is won by five in a row.
const GOMOKU_CONNECT: usize = 5;
/// The board of a gomoku game that does not give its size.
pub const USUAL_GOMOKU_SIZE: BoardSize = BoardSize { width: 15, height: 15 };

/// How the moves of a recorded game are written in its row.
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
    pub notation: RecordedNotation,
}

impl RecordedRules {
    pub(super) fn gomoku(size: BoardSize, notation: RecordedNotation) -> Self {
        Self { width: size.width, height: size.height, connect: GOMOKU_CONNECT, has_gravity: false, notation }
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

/// Why a game cannot be judged.
#[derive(Clone, Copy)]
pub enum GameFlaw {
    CutShort,
    Damaged,
    SetupStones,
    Pass,
    NotGomoku,
    OtherGame,
}

impl GameFlaw {
    /// Every flaw, in the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::CutShort, Self::Damaged, Self::SetupStones, Self::Pass, Self::NotGomoku, Self::OtherGame];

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
            Self::NotGomoku => "the game is not gomoku; if it is, give it the property GM[4]",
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
    /// The result when the players change places.
    fn reversed(self) -> Self {
        match self {
            Self::FirstWins => Self::SecondWins,
            Self::SecondWins => Self::FirstWins,
            Self::Draw => Self::Draw,
        }
    }
}

/// One game from a file.
#[derive(Default)]
pub struct RecordedGame {
    /// The names of the players who moved first and second. A name that the file lacks is empty.
    pub players: [Vec<u8>; 2],
    pub result: Option<RecordedResult>,
    /// The text of the moves, in the notation that `rules` gives.
    pub moves: Vec<u8>,
    pub rules: Option<RecordedRules>,
    pub flaw: Option<GameFlaw>,
    /// A warning about a game that can still be judged.
    pub notice: Option<&'static str>,
}

impl RecordedGame {
    /// Gives the game a flaw, unless it has one already.
    pub fn note_flaw(&mut self, flaw: GameFlaw) {
        self.flaw.get_or_insert(flaw);
    }

    /// Adds one move, whose text is all the `parts` together.
    pub fn add_move(&mut self, parts: &[&[u8]]) {
        if !self.moves.is_empty() {
            self.moves.push(b' ');
        }
        for part in parts {
            self.moves.extend_from_slice(part);
        }
    }

    /// Makes the first player the second, in the names and in the result.
    pub fn swap_players(&mut self) {
        self.players.swap(0, 1);
        self.result = self.result.map(RecordedResult::reversed);
    }
}
