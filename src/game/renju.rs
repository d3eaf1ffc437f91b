//! The moves that renju forbids to Black, who moves first.
//!
//! Black loses by an overline, by two fours at once, or by two threes at once, unless the same move makes five. A
//! *four* can become five with one more stone. A *three* can become an open four, which has two such points, by a move
//! that is allowed itself. So the test calls itself for that move.
//!
//! ```text
//!   . . . . . .
//!   . . . X . .     A stone on * makes two threes. It is forbidden,
//!   . . . X . .     unless Black may play on neither end of one of them.
//!   . X X * . .
//!   . . . . . .
//! ```
//!
//! Few moves have enough stones near them for any of this, and one quick test rules out the others.

use super::board::{Board, DIRECTIONS, STEPS, Seat};

pub const BLACK: Seat = 0;
const WHITE: Seat = 1;

/// How far along a line a stone can matter to a move: four cells for a five, and one more for an overline.
const REACH: u32 = 5;
/// The move's own bit in a [`Stretch`].
const CENTRE: u32 = 1 << REACH;

/// Why a move of Black's loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Foul {
    /// The name in the column `ending`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The foul that Black would make on the empty `cell`. Of several, it is the first of [`Foul`].
#[inline]
pub fn foul_at(board: &Board, cell: usize) -> Option<Foul> {
    let black = board.stones_near(BLACK, cell, REACH);
    let white = board.stones_near(WHITE, cell, REACH);
    if !may_be_foul(black, white) {
        return None;
    }
    match judge(board, cell) {
        Judgement::Forbidden(foul) => Some(foul),
        Judgement::Five | Judgement::Allowed => None,
    }
}

/// Whether there are threes or fours on two lines, or so many stones on one that it may be a foul by itself. It does
/// not know where the board ends, and so errs towards yes.
#[inline(always)]
fn may_be_foul(black: [u32; DIRECTIONS], white: [u32; DIRECTIONS]) -> bool {
    let mut lines_with_threats = 0;
    for (black, white) in black.into_iter().zip(white) {
        // Each bit stands for the cells that start there. These say how many of four cells have black stones.
        let [first, second, third, fourth] = [black, black >> 1, black >> 2, black >> 3];
        let two_of_four = (first | second) & (third | fourth) | first & second | third & fourth;
        let five_without_white = !(white | white >> 1 | white >> 2 | white >> 3 | white >> 4);
        // A three or a four has two more stones in the first four or the last four of some five cells round the move.
        let windows = five_without_white & (two_of_four | two_of_four >> 1) & 0b11_1110;
        lines_with_threats += u32::from(windows != 0);
        // An overline, or two fours on one line, takes at least four more stones.
        lines_with_threats += u32::from((windows != 0) & (black.count_ones() >= 4));
    }
    lines_with_threats >= 2
}

#[derive(PartialEq, Eq)]
enum Judgement {
    Five,
    Forbidden(Foul),
    Allowed,
}

/// Judges a black stone on the empty `cell`.
#[inline(never)]
fn judge(board: &Board, cell: usize) -> Judgement {
    let stretches = Stretch::through(board, cell);
    let lengths = stretches.map(|stretch| stretch.run().count_ones());
    if lengths.contains(&5) {
        return Judgement::Five;
    }
    if lengths.iter().any(|&length| length > 5) {
        return Judgement::Forbidden(Foul::Overline);
    }
    if stretches.iter().map(|stretch| stretch.fours()).sum::<u32>() >= 2 {
        return Judgement::Forbidden(Foul::DoubleFour);
    }

    let open_four_points = stretches.map(Stretch::open_four_points);
    if open_four_points.iter().filter(|&&points| points != 0).count() < 2 {
        return Judgement::Allowed;
    }
    let after = board.with_stone(BLACK, cell);
    let is_three = |&direction: &usize| {
        let (down, right) = STEPS[direction];
        let step = down * board.rules().width() as isize + right;
        let mut points = (0..=2 * REACH).filter(|bit| open_four_points[direction] >> bit & 1 == 1);
        // A point that makes five ends the game, and so makes no four.
        points.any(|bit| {
            let point = cell.wrapping_add_signed((bit as isize - REACH as isize) * step);
            judge(&after, point) == Judgement::Allowed
        })
    };
    if (0..DIRECTIONS).filter(is_three).nth(1).is_some() {
        Judgement::Forbidden(Foul::DoubleThree)
    } else {
        Judgement::Allowed
    }
}

/// The cells of one line within [`REACH`] of a black stone, which is the bit [`CENTRE`].
#[derive(Clone, Copy)]
struct Stretch {
    black: u32,
    empty: u32,
}

impl Stretch {
    /// The four lines through a new black stone on `cell`.
    #[inline(always)]
    fn through(board: &Board, cell: usize) -> [Self; DIRECTIONS] {
        let black = board.stones_near(BLACK, cell, REACH);
        let white = board.stones_near(WHITE, cell, REACH);
        let on_board = board.cells_near(cell, REACH);
        std::array::from_fn(|direction| {
            let black = black[direction] | CENTRE;
            Self { black, empty: on_board[direction] & !black & !white[direction] }
        })
    }

    /// The unbroken black stones round the centre.
    #[inline(always)]
    fn run(self) -> u32 {
        let above = (self.black >> REACH).trailing_ones();
        let below = (self.black << (u32::BITS - REACH)).leading_ones();
        ((1 << (below + above)) - 1) << (REACH - below)
    }

    /// The cells at the ends of that run on which a stone would pass `test`. Only they can add to it.
    #[inline(always)]
    fn ends_where(self, test: impl Fn(Self) -> bool) -> u32 {
        let run = self.run();
        let mut points = 0;
        for end in [run << 1 & !run, run >> 1 & !run] {
            if self.empty & end != 0 && test(Self { black: self.black | end, empty: self.empty & !end }) {
                points |= end;
            }
        }
        points
    }

    #[inline(always)]
    fn five_points(self) -> u32 {
        self.ends_where(|after| after.run().count_ones() == 5)
    }

    #[inline(always)]
    fn is_open_four(self) -> bool {
        self.run().count_ones() == 4 && self.five_points().count_ones() == 2
    }

    /// An open four is one four, although it has two points. `X.XXX.X` is two.
    #[inline(always)]
    fn fours(self) -> u32 {
        if self.is_open_four() { 1 } else { self.five_points().count_ones() }
    }

    #[inline(always)]
    fn open_four_points(self) -> u32 {
        self.ends_where(Self::is_open_four)
    }
}
