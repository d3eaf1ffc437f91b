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

use super::board::{Board, DIRECTIONS, NEAR_LINE_BITS, NearCells, STEPS, Seat};

pub const BLACK: Seat = 0;
const WHITE: Seat = 1;

/// How far along a line a stone can matter to a move: four cells for a five, and one more for an overline.
const REACH: u32 = 5;
/// The move's own bit in a [`LineWindow`].
const CENTRE: u32 = 1 << REACH;
/// The lowest bit of each line in [`NearCells`].
const EACH_LINE: NearCells = 0x0001_0001_0001_0001;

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
#[inline(always)]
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

/// Whether there may be two threes or fours. An overline looks like two fours here. The test does not know where the
/// board ends, and errs towards yes.
#[inline(always)]
fn may_be_foul(black: NearCells, white: NearCells) -> bool {
    // In these masks a bit stands for the cells that start there, and the move itself is not counted.
    let (mut one, mut two, mut three) = (0, 0, 0);
    let mut add_stones = |stones: NearCells| {
        three |= two & stones;
        two |= one & stones;
        one |= stones;
        (two, three)
    };
    for offset in 0..3 {
        add_stones(black >> offset);
    }
    let (two_in_four_cells, _) = add_stones(black >> 3);
    let (_, three_in_five_cells) = add_stones(black >> 4);
    let five_without_white = !(white | white >> 1 | white >> 2 | white >> 3 | white >> 4);

    let fours = three_in_five_cells & five_without_white & (EACH_LINE * 0b11_1110);
    // A three needs a free cell before and after its four cells.
    let threes = two_in_four_cells & five_without_white & five_without_white << 1 & (EACH_LINE * 0b11_1100);
    // Any bit of a line's threes carries into the bit above them.
    let lines_with_threes = (threes + EACH_LINE * 0b11_1111) & (EACH_LINE * 0b100_0000);
    let threats = fours | lines_with_threes;
    threats & threats.wrapping_sub(1) != 0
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
    let black = board.stones_near(BLACK, cell, REACH);
    let empty = board.cells_near(cell, REACH) & !black & !board.stones_near(WHITE, cell, REACH);
    let mut is_overline = false;
    let mut fours = 0;
    let mut open_four_points = [0; DIRECTIONS];
    for (direction, points) in open_four_points.iter_mut().enumerate() {
        let line = |cells: NearCells| u32::from((cells >> (direction as u32 * NEAR_LINE_BITS)) as u16);
        // With fewer stones, a line has no three and nothing longer.
        if line(black).count_ones() < 2 {
            continue;
        }
        let window = LineWindow { black: line(black) | CENTRE, empty: line(empty) & !CENTRE };
        match window.run().count_ones() {
            5 => return Judgement::Five,
            6.. => is_overline = true,
            _ => {
                fours += window.fours();
                *points = window.open_four_points();
            }
        }
    }
    if is_overline {
        return Judgement::Forbidden(Foul::Overline);
    }
    if fours >= 2 {
        return Judgement::Forbidden(Foul::DoubleFour);
    }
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
struct LineWindow {
    black: u32,
    empty: u32,
}

impl LineWindow {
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
