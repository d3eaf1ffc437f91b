//! Victory by continuous fours (VCF), for boards that are too large to solve.
//!
//! A threat is an empty cell on which a player would win at once. A four is a move that makes a threat. The name is
//! from gomoku, and is used here whatever the length of a line. The defender must block a four, so the search
//! branches only for the attacker, and can go very deep. The attacker wins by making two threats at once, since only
//! one can be blocked. With five in a row and X to move:
//!
//! ```text
//!   O . . . . . O
//!   . . . . a . .     X plays 1, which is a four, and O must block at 2.
//!   O X X X 1 2 .     X plays 3, which threatens both a and b.
//!   . . . . X . .     O blocks one, and X wins on the other: five plies in all.
//!   . . . . X . .
//!   . . . . 3 . .
//!   O . . . b . O
//! ```
//!
//! If a block is a four itself, the attacker must block that in turn, and goes on only if that move is a four too.
//!
//! A stone changes only the four lines through it, so only those are scanned for new threats and new fours. Under
//! gravity there are so few moves that all are tried, and a threat counts only once it can be played.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::Rules;
use crate::game::board::{Board, Seat};

/// The fours that one proof may try. A limit on time would make the output differ from run to run.
const MAX_FOURS_TRIED: usize = 10_000;

/// The shortest win after a four that makes two threats: the block of one, and the win on the other.
const PLIES_AFTER_DOUBLE_FOUR: usize = 2;
/// The shortest win that starts with the attacker to move and no threat: a four, and those two plies.
const PLIES_WITH_ANOTHER_FOUR: usize = 1 + PLIES_AFTER_DOUBLE_FOUR;

/// The answer of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Win,
    /// No series of fours wins.
    NoWin,
    /// The search gave up at `MAX_FOURS_TRIED`.
    Unknown,
}

/// Up to two of a player's threats. More make no difference, since two cannot be blocked.
#[derive(Clone, Copy, Default)]
struct Threats([Option<u16>; 2]);

impl Threats {
    fn add(&mut self, cell: u16) {
        match self.0[0] {
            None => self.0[0] = Some(cell),
            Some(first) if first != cell => self.0[1] = Some(cell),
            Some(_) => {}
        }
    }

    fn first(self) -> Option<u16> {
        self.0[0]
    }

    fn is_empty(self) -> bool {
        self.first().is_none()
    }

    fn cells(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().flatten()
    }
}

/// How far the search has come along one series of moves.
#[derive(Clone, Copy)]
struct Variation {
    /// The moves, by both players, within which the attacker must win.
    plies_left: usize,
    /// A Zobrist hash of the moves so far, which does not depend on their order.
    moves_hash: u64,
}

impl Variation {
    fn new(plies_left: usize) -> Self {
        Self { plies_left, moves_hash: 0 }
    }

    fn after(self, player: Seat, cell: u16) -> Self {
        let move_hash = xxh3_64(&(2 * cell + player as u16).to_le_bytes());
        Self { plies_left: self.plies_left - 1, moves_hash: self.moves_hash ^ move_hash }
    }

    /// The plies are part of the key, because a position that fails with few of them may win with more.
    fn key(self) -> u64 {
        self.moves_hash.wrapping_add(self.plies_left as u64)
    }
}

/// The search from one position, for one attacker. `start` sets both, so the buffers serve for many positions.
pub struct VcfSearch {
    board: Board,
    /// A board that is full, as `Board::gaps` needs.
    full_board: Board,
    attacker: Seat,
    /// The threats of each seat in the position that the search starts from.
    root_threats: [Threats; 2],
    /// Cells on which the attacker could make a four when they were found. It is a stack: each move adds those that
    /// it creates, and they are dropped when it is taken back.
    four_moves: Vec<u16>,
    /// The keys of the variations that are proven not to win.
    dead_ends: HashSet<u64>,
    /// How many more fours the present proof may try.
    fours_left: usize,
}

impl VcfSearch {
    pub fn new(rules: Rules) -> Self {
        let mut full_board = Board::new(rules);
        for cell in 0..rules.cell_count() {
            full_board.toggle(0, cell);
        }
        Self {
            board: Board::new(rules),
            full_board,
            attacker: 0,
            root_threats: Default::default(),
            four_moves: Vec::new(),
            dead_ends: HashSet::new(),
            fours_left: 0,
        }
    }

    /// Starts from a position in which the game is not over.
    pub fn start(&mut self, board: &Board, attacker: Seat) {
        self.board = board.clone();
        self.attacker = attacker;
        self.root_threats = Default::default();
        self.four_moves.clear();
        self.dead_ends.clear();

        // Every line passes through the top row or a side, so scanning from those cells covers the board.
        let width = board.rules().width();
        let sides = (width..board.rules().cell_count()).step_by(width).flat_map(|left| [left, left + width - 1]);
        for cell in (0..width).chain(sides) {
            for player in 0..2 {
                for threat in self.scan_lines(player, cell).cells() {
                    self.root_threats[player].add(threat);
                }
            }
        }
        self.four_moves.sort_unstable();
    }

    /// Whether the attacker, who is to move, wins within `plies`.
    pub fn prove_with_attacker_to_move(&mut self, plies: usize) -> Proof {
        if self.attacker_wins_at_once() {
            return Proof::Win;
        }
        if plies < PLIES_WITH_ANOTHER_FOUR {
            return Proof::NoWin;
        }
        self.prove(|search| search.some_four_wins(search.defenders_root_threats(), Variation::new(plies)))
    }

    /// Whether the attacker wins within `plies`, with the defender to move.
    pub fn prove_with_defender_to_move(&mut self, plies: usize) -> Proof {
        if !self.defenders_root_threats().is_empty() {
            return Proof::NoWin;
        }
        self.prove(|search| search.wins_despite_block(search.root_threats[search.attacker], Variation::new(plies)))
    }

    /// The attacker's moves that win at once or, if there are none, the fours that are proven to lead to a win.
    pub fn winning_moves(&mut self) -> Vec<u16> {
        let rules = self.board.rules();
        let mut cells = Vec::new();
        if self.attacker_wins_at_once() {
            self.board.list_playable(&mut cells);
            cells.retain(|&cell| self.board.wins(self.attacker, cell.into()));
            return cells;
        }
        if rules.has_gravity() {
            self.board.list_playable(&mut cells);
        } else {
            cells.clone_from(&self.four_moves);
        }
        let to_block = self.defenders_root_threats();
        let variation = Variation::new(rules.cell_count());
        cells.retain(|&cell| self.prove(|search| search.four_wins(cell, to_block, variation)) == Proof::Win);
        cells
    }

    fn defender(&self) -> Seat {
        1 - self.attacker
    }

    fn attacker_wins_at_once(&self) -> bool {
        !self.root_threats[self.attacker].is_empty()
    }

    fn defenders_root_threats(&self) -> Threats {
        self.root_threats[self.defender()]
    }

    /// Runs `finds_win` with a fresh allowance of fours, and distinguishes a failure from giving up.
    fn prove(&mut self, finds_win: impl FnOnce(&mut Self) -> bool) -> Proof {
        self.fours_left = MAX_FOURS_TRIED;
        if finds_win(self) {
            Proof::Win
        } else if self.fours_left == 0 {
            Proof::Unknown
        } else {
            Proof::NoWin
        }
    }

    /// Whether any four wins for the attacker, who is to move and cannot win at once. `to_block` has the defender's
    /// threats.
    fn some_four_wins(&mut self, to_block: Threats, variation: Variation) -> bool {
        if self.dead_ends.contains(&variation.key()) {
            return false;
        }
        let rules = self.board.rules();
        let wins = if let Some(block) = to_block.first() {
            self.four_wins(block, to_block, variation)
        } else if rules.has_gravity() {
            (0..rules.width()).any(|column| {
                self.board.landing_cell(column).is_some_and(|cell| self.four_wins(cell as u16, to_block, variation))
            })
        } else {
            // The latest are tried first, since a win builds on its own stones.
            (0..self.four_moves.len()).rev().any(|index| self.four_wins(self.four_moves[index], to_block, variation))
        };
        // A search that gave up has proven nothing.
        if !wins && self.fours_left > 0 {
            self.dead_ends.insert(variation.key());
        }
        wins
    }

    /// Whether the attacker's move on `cell` is a four, blocks all of `to_block`, and leads to a win.
    fn four_wins(&mut self, cell: u16, to_block: Threats, variation: Variation) -> bool {
        let leaves_a_threat = to_block.cells().any(|threat| threat != cell);
        if leaves_a_threat || self.fours_left == 0 || !self.board.is_empty(cell.into()) {
            return false;
        }
        let attacker = self.attacker;
        let earlier_four_moves = self.four_moves.len();
        self.board.toggle(attacker, cell.into());
        let threats = self.scan_lines(attacker, cell.into());
        if !threats.is_empty() {
            self.fours_left -= 1;
        }
        let wins = self.landing_threats(self.defender()).is_empty()
            && self.wins_despite_block(threats, variation.after(attacker, cell));
        self.four_moves.truncate(earlier_four_moves);
        self.board.toggle(attacker, cell.into());
        wins
    }

    /// Whether the attacker, who has `threats`, wins although the defender is to move. The defender must not be able
    /// to win at once.
    fn wins_despite_block(&mut self, threats: Threats, variation: Variation) -> bool {
        if variation.plies_left < PLIES_AFTER_DOUBLE_FOUR {
            return false;
        }
        let block = match threats.0 {
            [None, _] => return false,
            [Some(only_threat), None] => only_threat,
            [Some(_), Some(_)] => return true,
        };
        let defender = self.defender();
        self.board.toggle(defender, block.into());
        // Under gravity, the attacker may win right on top of the block.
        let mut wins = !self.landing_threats(self.attacker).is_empty();
        if !wins && variation.plies_left > PLIES_WITH_ANOTHER_FOUR {
            let to_block = self.scan_lines(defender, block.into());
            wins = self.some_four_wins(to_block, variation.after(defender, block));
        }
        self.board.toggle(defender, block.into());
        wins
    }

    /// Under gravity, the threats of `player` that can be played now, which the opponent's stone may have made
    /// playable. Without gravity that cannot happen, and this finds none.
    fn landing_threats(&self, player: Seat) -> Threats {
        let rules = self.board.rules();
        let mut threats = Threats::default();
        if rules.has_gravity() {
            for cell in (0..rules.width()).filter_map(|column| self.board.landing_cell(column)) {
                if self.board.wins(player, cell) {
                    threats.add(cell as u16);
                }
            }
        }
        threats
    }

    /// Returns the threats of `player` on the four lines through `cell`. For the attacker, it also adds the cells on
    /// those lines that would make a four to `four_moves`.
    fn scan_lines(&mut self, player: Seat, cell: usize) -> Threats {
        if self.board.rules().has_gravity() {
            return self.landing_threats(player);
        }
        let gaps = self.board.gaps(&self.full_board, player, cell);
        let mut threats = Threats::default();
        self.board.visit_cells_on_lines(cell, gaps.one_short, |threat| threats.add(threat));
        if player == self.attacker {
            self.board.visit_cells_on_lines(cell, gaps.two_short, |four_move| {
                if !self.four_moves.contains(&four_move) {
                    self.four_moves.push(four_move);
                }
            });
        }
        threats
    }
}
