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
//! Most fours lead to a position that has been searched already, or to the end of the plies. `windows` knows what a
//! four threatens without playing it, so stones are put on the board only when the search goes deeper. Under gravity
//! there are so few moves that all are played, and a threat counts only once it can be played.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::windows::{FirstThreats, FourMoves, Window, WindowFinder};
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

/// The search from one position, for one attacker. Both can be changed, so the buffers serve for many positions.
pub struct VcfSearch {
    board: Board,
    finder: WindowFinder,
    attacker: Seat,
    /// The threats of each seat in the position that the search starts from.
    root_threats: [FirstThreats; 2],
    /// The windows in which each seat could make a four in that position.
    root_windows: [Vec<Window>; 2],
    /// The attacker's. It stays empty under gravity.
    four_moves: FourMoves,
    /// The keys of the variations that are proven not to win.
    dead_ends: HashSet<u64>,
    /// How many more fours the present proof may try.
    fours_left: usize,
}

impl VcfSearch {
    pub fn new(rules: Rules) -> Self {
        Self {
            board: Board::new(rules),
            finder: WindowFinder::new(rules),
            attacker: 0,
            root_threats: Default::default(),
            root_windows: Default::default(),
            four_moves: FourMoves::new(rules),
            dead_ends: HashSet::new(),
            fours_left: 0,
        }
    }

    /// Starts from a position in which the game is not over. [`Self::set_attacker`] must follow.
    pub fn start(&mut self, board: &Board) {
        self.board.clone_from(board);
        for player in 0..2 {
            self.root_windows[player].clear();
            self.root_threats[player] = if board.rules().has_gravity() {
                self.landing_threats(player)
            } else {
                self.finder.scan_board(board, player, &mut self.root_windows[player])
            };
        }
    }

    /// Says whose wins are searched for.
    pub fn set_attacker(&mut self, attacker: Seat) {
        self.attacker = attacker;
        self.dead_ends.clear();
        self.four_moves.restart(&self.root_windows[attacker]);
    }

    /// Whether the attacker, who is to move, wins within `plies`.
    pub fn prove_with_attacker_to_move(&mut self, plies: usize) -> Proof {
        if self.attacker_wins_at_once() {
            return Proof::Win;
        }
        if plies < PLIES_WITH_ANOTHER_FOUR {
            return Proof::NoWin;
        }
        let variation = Variation::new(plies);
        if self.dead_ends.contains(&variation.key()) {
            return Proof::NoWin;
        }
        self.prove(|search| search.some_four_wins(search.defenders_root_threats(), variation))
    }

    /// Whether the attacker wins within `plies`, with the defender to move.
    pub fn prove_with_defender_to_move(&mut self, plies: usize) -> Proof {
        if !self.defenders_root_threats().is_empty() {
            return Proof::NoWin;
        }
        let threats = self.root_threats[self.attacker];
        self.prove(|search| search.wins_despite_block(None, threats, Variation::new(plies)))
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
            cells.extend(self.four_moves.cells());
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

    fn defenders_root_threats(&self) -> FirstThreats {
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
    fn some_four_wins(&mut self, to_block: FirstThreats, variation: Variation) -> bool {
        let rules = self.board.rules();
        let wins = if let Some(block) = to_block.first() {
            self.four_wins(block, to_block, variation)
        } else if rules.has_gravity() {
            (0..rules.width()).any(|column| {
                self.board.landing_cell(column).is_some_and(|cell| self.four_wins(cell as u16, to_block, variation))
            })
        } else {
            // The latest are tried first, since a win builds on its own stones.
            let mut indexes = (0..self.four_moves.cells().len()).rev();
            indexes.any(|index| self.four_wins(self.four_moves.cells()[index], to_block, variation))
        };
        // A search that gave up has proven nothing.
        if !wins && self.fours_left > 0 {
            self.dead_ends.insert(variation.key());
        }
        wins
    }

    /// Whether the attacker's move on `cell` is a four, blocks all of `to_block`, and leads to a win.
    #[inline(always)]
    fn four_wins(&mut self, cell: u16, to_block: FirstThreats, variation: Variation) -> bool {
        let leaves_a_threat = to_block.cells().any(|threat| threat != cell);
        if leaves_a_threat || self.fours_left == 0 || !self.board.is_empty(cell.into()) {
            return false;
        }
        let attacker = self.attacker;
        let threats = if self.board.rules().has_gravity() {
            self.with_stone(attacker, Some(cell), |search| search.landing_threats(attacker))
        } else {
            self.four_moves.threats_after(&self.board, attacker, cell)
        };
        if threats.is_empty() {
            return false;
        }
        self.fours_left -= 1;
        self.wins_despite_block(Some(cell), threats, variation.after(attacker, cell))
    }

    /// Whether the attacker, who has `threats`, wins although the defender is to move. `four` is the move that made
    /// them, which is not on the board yet. It is `None` if they are those of the position itself.
    #[inline(always)]
    fn wins_despite_block(&mut self, four: Option<u16>, threats: FirstThreats, variation: Variation) -> bool {
        let Some(block) = threats.first() else { return false };
        if variation.plies_left < PLIES_AFTER_DOUBLE_FOUR {
            return false;
        }
        if self.board.rules().has_gravity()
            && let Some(winner) = self.winner_on_top(four, block)
        {
            return winner == self.attacker;
        }
        if threats.are_several() {
            return true;
        }
        if variation.plies_left <= PLIES_WITH_ANOTHER_FOUR {
            return false;
        }
        let variation = variation.after(self.defender(), block);
        !self.dead_ends.contains(&variation.key()) && self.wins_after_block(four, block, variation)
    }

    /// Plays the `four` and the `block`, and goes on with the search.
    fn wins_after_block(&mut self, four: Option<u16>, block: u16, variation: Variation) -> bool {
        let (attacker, defender) = (self.attacker, self.defender());
        self.with_stone(attacker, four, |search| {
            if search.board.rules().has_gravity() {
                return search.with_stone(defender, Some(block), |search| {
                    search.some_four_wins(search.landing_threats(defender), variation)
                });
            }
            let before = search.four_moves.checkpoint();
            if let Some(four) = four {
                search.finder.for_each_four_through(&search.board, attacker, four, |new| search.four_moves.add(new));
            }
            let wins = search.with_stone(defender, Some(block), |search| {
                search.some_four_wins(search.finder.threats_through(&search.board, defender, block), variation)
            });
            search.four_moves.go_back_to(before);
            wins
        })
    }

    /// Under gravity, the defender may win at once on top of the `four`, or else the attacker after the `block`.
    fn winner_on_top(&mut self, four: Option<u16>, block: u16) -> Option<Seat> {
        let (attacker, defender) = (self.attacker, self.defender());
        self.with_stone(attacker, four, |search| {
            if !search.landing_threats(defender).is_empty() {
                return Some(defender);
            }
            let threats = search.with_stone(defender, Some(block), |search| search.landing_threats(attacker));
            if threats.is_empty() { None } else { Some(attacker) }
        })
    }

    /// Calls `look` while `player` has a stone on `cell`, if there is a cell.
    #[inline(always)]
    fn with_stone<T>(&mut self, player: Seat, cell: Option<u16>, look: impl FnOnce(&mut Self) -> T) -> T {
        if let Some(cell) = cell {
            self.board.toggle(player, cell.into());
        }
        let answer = look(self);
        if let Some(cell) = cell {
            self.board.toggle(player, cell.into());
        }
        answer
    }

    /// Under gravity, the threats of `player` that can be played now.
    fn landing_threats(&self, player: Seat) -> FirstThreats {
        let mut threats = FirstThreats::default();
        for cell in (0..self.board.rules().width()).filter_map(|column| self.board.landing_cell(column)) {
            if self.board.wins(player, cell) {
                threats.add(cell as u16);
            }
        }
        threats
    }
}
