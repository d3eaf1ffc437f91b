//! Finds threats and fours for the search by continuous fours, on boards without gravity.
//!
//! A *window* is as many cells in a row as it takes to win. It counts for a player if it holds only that player's
//! stones and *gaps*, which are empty cells. The gap of a window with one gap is a threat. In a window with two, a
//! stone on either gap is a four, and threatens the other.
//!
//! All windows of a line are examined at once, each as the bit at which it starts. With five in a row:
//!
//! ```text
//!   the line                O X X X . . .
//!   windows with two gaps   0 1 0 0 0 0 0
//!   the gaps of that one            a b       a threatens b, and b threatens a
//! ```
//!
//! A stone makes new windows only where it lies. So the board is scanned once, and [`FourMoves`] then remembers the
//! windows as the search adds stones.

use std::array;

use crate::game::Rules;
use crate::game::board::{Board, DIRECTIONS, STEPS, Seat, for_each_bit};

/// A word for each of the four lines through a cell, with bits as in [`Board::words_through`].
type LineWords = [u32; DIRECTIONS];

/// Up to two of a player's threats. More make no difference, since two cannot be blocked.
#[derive(Clone, Copy, Default)]
pub struct FirstThreats([Option<u16>; 2]);

impl FirstThreats {
    #[inline(always)]
    pub fn add(&mut self, cell: u16) {
        match self.0[0] {
            None => self.0[0] = Some(cell),
            Some(first) if first != cell => self.0[1] = Some(cell),
            Some(_) => {}
        }
    }

    pub fn first(self) -> Option<u16> {
        self.0[0]
    }

    pub fn is_empty(self) -> bool {
        self.first().is_none()
    }

    pub fn are_several(self) -> bool {
        self.0[1].is_some()
    }

    pub fn cells(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().flatten()
    }
}

/// A window with two gaps.
#[derive(Clone, Copy)]
pub struct Window {
    gaps: [u16; 2],
    direction: u8,
    /// Under exact rules, the bits of the cells next to both its ends. A stone of its player there would make the
    /// line too long. Under other rules there are none.
    flanks: u32,
}

/// The four lines through one cell.
#[derive(Clone, Copy)]
struct CellLines {
    /// The cells that are on the board.
    on_board: LineWords,
    /// The first cells of the windows that hold this one.
    window_starts: LineWords,
    /// The cell's own bit in each line.
    bits: [u8; DIRECTIONS],
}

/// The windows of one player on the lines through one cell, each as the bit of its first cell.
struct LineScan {
    empty: LineWords,
    with_one_gap: LineWords,
    with_two_gaps: LineWords,
}

/// Scans the boards of one game.
pub struct WindowFinder {
    rules: Rules,
    /// The difference between the numbers of two neighbouring cells, in each direction.
    steps: [isize; DIRECTIONS],
    /// Indexed by cell.
    lines: Vec<CellLines>,
    /// Each cell at which some lines begin that have room for a window. Its word for such a line has all bits set.
    line_beginnings: Vec<(u16, LineWords)>,
}

impl WindowFinder {
    pub fn new(rules: Rules) -> Self {
        let mut full_board = Board::new(rules);
        for cell in 0..rules.cell_count() {
            full_board.toggle(0, cell);
        }
        let mut lines = Vec::new();
        let mut line_beginnings = Vec::new();
        for cell in 0..rules.cell_count() {
            let (row, column) = ((cell / rules.width()) as u8, (cell % rules.width()) as u8);
            let bits = [column, row, row, row];
            let on_board = full_board.words_through(0, cell);
            let window_starts = bits.map(|bit| {
                let up_to_cell = (2 << bit) - 1;
                up_to_cell ^ (up_to_cell >> rules.connect())
            });
            lines.push(CellLines { on_board, window_starts, bits });

            let beginnings: LineWords = array::from_fn(|direction| {
                let is_first = on_board[direction].trailing_zeros() == u32::from(bits[direction]);
                if is_first && on_board[direction].count_ones() as usize >= rules.connect() { u32::MAX } else { 0 }
            });
            if beginnings != [0; DIRECTIONS] {
                line_beginnings.push((cell as u16, beginnings));
            }
        }
        let steps = STEPS.map(|(down, right)| down * rules.width() as isize + right);
        Self { rules, steps, lines, line_beginnings }
    }

    /// Returns all the threats of `player`, and adds all the player's windows with two gaps to `windows`.
    pub fn scan_board(&self, board: &Board, player: Seat, windows: &mut Vec<Window>) -> FirstThreats {
        let mut threats = FirstThreats::default();
        for &(cell, whole_lines) in &self.line_beginnings {
            let scan = self.scan_lines(board, player, cell, whole_lines);
            self.add_threats(&scan, cell, &mut threats);
            self.for_each_with_two_gaps(&scan, cell, |window| windows.push(window));
        }
        threats
    }

    /// The threats that the stone of `player` on `cell` is part of.
    #[inline(always)]
    pub fn threats_through(&self, board: &Board, player: Seat, cell: u16) -> FirstThreats {
        let scan = self.scan_lines(board, player, cell, self.lines[usize::from(cell)].window_starts);
        let mut threats = FirstThreats::default();
        self.add_threats(&scan, cell, &mut threats);
        threats
    }

    /// Calls `visit` with each window with two gaps that the stone of `player` on `cell` is part of.
    #[inline(always)]
    pub fn for_each_four_through(&self, board: &Board, player: Seat, cell: u16, visit: impl FnMut(Window)) {
        let scan = self.scan_lines(board, player, cell, self.lines[usize::from(cell)].window_starts);
        self.for_each_with_two_gaps(&scan, cell, visit);
    }

    /// Examines the windows that begin at `starts` on the lines through `cell`. One that meets an opposing stone or
    /// the edge drops out.
    #[inline(always)]
    fn scan_lines(&self, board: &Board, player: Seat, cell: u16, starts: LineWords) -> LineScan {
        let connect = self.rules.connect();
        let on_board = self.lines[usize::from(cell)].on_board;
        let own = board.words_through(player, cell.into());
        let opposing = board.words_through(1 - player, cell.into());
        let empty: LineWords = array::from_fn(|direction| on_board[direction] ^ own[direction] ^ opposing[direction]);

        let mut no_gap = starts;
        if self.rules.is_exact() {
            no_gap = array::from_fn(|direction| starts[direction] & !(own[direction] << 1 | own[direction] >> connect));
        }
        let mut one_gap = [0; DIRECTIONS];
        let mut two_gaps = [0; DIRECTIONS];
        for offset in 0..connect {
            for direction in 0..DIRECTIONS {
                let is_own = own[direction] >> offset;
                let is_empty = empty[direction] >> offset;
                two_gaps[direction] = (two_gaps[direction] & is_own) | (one_gap[direction] & is_empty);
                one_gap[direction] = (one_gap[direction] & is_own) | (no_gap[direction] & is_empty);
                no_gap[direction] &= is_own;
            }
        }
        LineScan { empty, with_one_gap: one_gap, with_two_gaps: two_gaps }
    }

    #[inline(always)]
    fn add_threats(&self, scan: &LineScan, centre: u16, threats: &mut FirstThreats) {
        for_each_bit(scan.with_one_gap, |direction, start| {
            threats.add(self.first_cell_of(scan.empty[direction] >> start << start, centre, direction));
        });
    }

    #[inline(always)]
    fn for_each_with_two_gaps(&self, scan: &LineScan, centre: u16, mut visit: impl FnMut(Window)) {
        for_each_bit(scan.with_two_gaps, |direction, start| {
            let from_first_gap = scan.empty[direction] >> start << start;
            let from_second_gap = from_first_gap & (from_first_gap - 1);
            let first_cell: u32 = 1 << start;
            visit(Window {
                gaps: [from_first_gap, from_second_gap].map(|bits| self.first_cell_of(bits, centre, direction)),
                direction: direction as u8,
                flanks: if self.rules.is_exact() { first_cell >> 1 | first_cell << self.rules.connect() } else { 0 },
            });
        });
    }

    /// The cell of the lowest of some `bits` of a line through `centre`.
    #[inline(always)]
    fn first_cell_of(&self, bits: u32, centre: u16, direction: usize) -> u16 {
        let distance = bits.trailing_zeros() as isize - isize::from(self.lines[usize::from(centre)].bits[direction]);
        (centre as isize + distance * self.steps[direction]) as u16
    }
}

/// The cells on which one player could make a four when they were found, with the windows that say so. It is a stack:
/// each move adds the windows that it makes, and they are dropped when it is taken back.
pub struct FourMoves {
    cells: Vec<u16>,
    /// For each cell, the windows in which it is a gap.
    windows_of: Vec<Vec<Window>>,
    /// The gaps of all the windows, in the order in which they were added.
    added_gaps: Vec<u16>,
}

impl FourMoves {
    pub fn new(rules: Rules) -> Self {
        Self { cells: Vec::new(), windows_of: vec![Vec::new(); rules.cell_count()], added_gaps: Vec::new() }
    }

    /// Starts again with these windows.
    pub fn restart(&mut self, windows: &[Window]) {
        self.go_back_to(0);
        for &window in windows {
            self.add(window);
        }
        self.cells.sort_unstable();
    }

    /// Those of the first windows in rising order, and then the others as they came.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    #[inline(always)]
    pub fn add(&mut self, window: Window) {
        for gap in window.gaps {
            let windows = &mut self.windows_of[usize::from(gap)];
            if windows.is_empty() {
                self.cells.push(gap);
            }
            windows.push(window);
            self.added_gaps.push(gap);
        }
    }

    pub fn checkpoint(&self) -> usize {
        self.added_gaps.len()
    }

    /// Drops the windows that were added after the `checkpoint`.
    #[inline(always)]
    pub fn go_back_to(&mut self, checkpoint: usize) {
        for gap in self.added_gaps.drain(checkpoint..) {
            let windows = &mut self.windows_of[usize::from(gap)];
            windows.pop();
            if windows.is_empty() {
                self.cells.pop();
            }
        }
    }

    /// The threats that a stone of `player` on the empty `cell` would make. The player must have none before it.
    #[inline(always)]
    pub fn threats_after(&self, board: &Board, player: Seat, cell: u16) -> FirstThreats {
        let mut threats = FirstThreats::default();
        for &Window { gaps: [first, second], direction, flanks } in &self.windows_of[usize::from(cell)] {
            let other_gap = if first == cell { second } else { first };
            let is_too_long =
                flanks != 0 && board.words_through(player, cell.into())[usize::from(direction)] & flanks != 0;
            if board.is_empty(other_gap.into()) && !is_too_long {
                threats.add(other_gap);
            }
        }
        threats
    }
}
