//! Wins by continuous fours, for boards that are too large to solve.
//!
//! A four is a move after which the attacker could win at once, whatever the length of a line. The defender must
//! block it, so the tree branches only for the attacker. If a block makes a four itself, the attacker must block
//! that in turn, and goes on only if that move is a four too. Two fours at once cannot be blocked.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::game::Rules;
use crate::game::board::{Board, Seat};

/// The fours that one search may try. A limit on time would make the output differ from run to run.
pub const MAX_NODES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    Win,
    /// No series of fours wins.
    NoWin,
    /// The search reached its limit.
    Unknown,
}

/// Up to two of the cells on which a player would win. More make no difference.
#[derive(Clone, Copy, Default)]
struct Wins([Option<u16>; 2]);

impl Wins {
    fn add(&mut self, cell: u16) {
        match &mut self.0 {
            [first @ None, _] => *first = Some(cell),
            [Some(first), second] if *first != cell => *second = Some(cell),
            _ => {}
        }
    }

    fn any(self) -> bool {
        self.0[0].is_some()
    }
}

/// The search from one position, for one attacker.
pub struct Fours {
    board: Board,
    /// A board that is full, to tell an empty cell from the edge.
    full: Board,
    attacker: Seat,
    /// Cells that made a four when they were found. A search adds those of each move, and drops them again.
    candidates: Vec<u16>,
    /// Hashes of the sets of moves that led nowhere.
    dead_ends: HashSet<u64>,
    nodes_left: usize,
    wins: [Wins; 2],
}

impl Fours {
    pub fn new(rules: Rules) -> Self {
        let mut full = Board::new(rules);
        (0..rules.cells()).for_each(|cell| full.toggle(0, cell));
        let (candidates, dead_ends, wins) = Default::default();
        Self { board: Board::new(rules), full, attacker: 0, candidates, dead_ends, nodes_left: 0, wins }
    }

    /// Starts from a position in which the game is not over.
    pub fn start(&mut self, board: &Board, attacker: Seat) {
        let (rules, width) = (board.rules(), board.rules().width());
        (self.board, self.attacker, self.wins) = (board.clone(), attacker, Default::default());
        self.candidates.clear();
        self.dead_ends.clear();
        // Every line passes through the top row or a side.
        let sides = (width..rules.cells()).step_by(width).flat_map(|first| [first, first + width - 1]);
        for (player, cell) in (0..width).chain(sides).flat_map(|cell| [(0, cell), (1, cell)]) {
            let wins = self.scan(player, cell);
            wins.0.into_iter().flatten().for_each(|cell| self.wins[player].add(cell));
        }
        self.candidates.sort_unstable();
    }

    /// Whether the attacker has a cell to win on.
    fn has_four(&self) -> bool {
        self.wins[self.attacker].any()
    }

    /// Whether the attacker, to move, wins within `plies`.
    pub fn attack(&mut self, plies: usize) -> Proof {
        self.prove(|search| search.has_four() || (plies > 2 && search.try_fours(search.threats(), plies, 0)))
    }

    /// Whether the attacker wins within `plies`, with the defender to move.
    pub fn defend(&mut self, plies: usize) -> Proof {
        self.prove(|search| !search.threats().any() && search.block(search.wins[search.attacker], plies, 0))
    }

    /// The moves that win at once or, if there are none, the fours that are proven to lead to a win.
    pub fn winning_moves(&mut self) -> Vec<u16> {
        let (mut cells, rules) = (self.candidates.clone(), self.board.rules());
        if self.has_four() || rules.has_gravity() {
            self.board.playable(&mut cells);
        }
        cells.retain(|&cell| match self.has_four() {
            true => self.board.wins(self.attacker, cell.into()),
            false => self.prove(|search| search.play_four(cell, search.threats(), rules.cells(), 0)) == Proof::Win,
        });
        cells
    }

    fn threats(&self) -> Wins {
        self.wins[1 - self.attacker]
    }

    fn prove(&mut self, search: impl FnOnce(&mut Self) -> bool) -> Proof {
        self.nodes_left = MAX_NODES;
        match (search(self), self.nodes_left) {
            (true, _) => Proof::Win,
            (false, 0) => Proof::Unknown,
            (false, _) => Proof::NoWin,
        }
    }

    /// The attacker cannot win at once, and the defender has `threats`. `moves` is a hash of the moves so far.
    fn try_fours(&mut self, threats: Wins, plies: usize, moves: u64) -> bool {
        let key = moves.wrapping_add(plies as u64);
        if self.dead_ends.contains(&key) {
            return false;
        }
        let wins = match threats.0 {
            [Some(cell), _] => self.play_four(cell, threats, plies, moves),
            _ if self.board.rules().has_gravity() => (0..self.board.rules().width()).any(|column| {
                self.board.landing(column).is_some_and(|cell| self.play_four(cell as u16, threats, plies, moves))
            }),
            // The latest come first, since a win builds on its own stones.
            _ => (0..self.candidates.len()).rev().any(|at| self.play_four(self.candidates[at], threats, plies, moves)),
        };
        if !wins && self.nodes_left > 0 {
            self.dead_ends.insert(key);
        }
        wins
    }

    fn play_four(&mut self, cell: u16, threats: Wins, plies: usize, moves: u64) -> bool {
        let leaves_a_threat = threats.0.into_iter().flatten().any(|threat| threat != cell);
        if leaves_a_threat || self.nodes_left == 0 || !self.board.is_empty(cell.into()) {
            return false;
        }
        let (attacker, known) = (self.attacker, self.candidates.len());
        self.board.toggle(attacker, cell.into());
        let fours = self.scan(attacker, cell.into());
        self.nodes_left -= usize::from(fours.any());
        let wins = !self.uncovered(1 - attacker).any() && self.block(fours, plies - 1, moves ^ hash(attacker, cell));
        self.candidates.truncate(known);
        self.board.toggle(attacker, cell.into());
        wins
    }

    /// The defender is to move, and cannot win at once.
    fn block(&mut self, fours: Wins, plies: usize, moves: u64) -> bool {
        let ([Some(cell), None], defender) = (fours.0, 1 - self.attacker) else { return fours.any() && plies >= 2 };
        self.board.toggle(defender, cell.into());
        let wins = (plies >= 2 && self.uncovered(self.attacker).any())
            || (plies >= 4 && {
                let threats = self.scan(defender, cell.into());
                self.try_fours(threats, plies - 1, moves ^ hash(defender, cell))
            });
        self.board.toggle(defender, cell.into());
        wins
    }

    /// The wins that the other player's stone has given, which happens only under gravity.
    fn uncovered(&self, player: Seat) -> Wins {
        let (mut wins, rules) = (Wins::default(), self.board.rules());
        let landings = (0..if rules.has_gravity() { rules.width() } else { 0 }).filter_map(|at| self.board.landing(at));
        landings.filter(|&cell| self.board.wins(player, cell)).for_each(|cell| wins.add(cell as u16));
        wins
    }

    /// The player's wins on the four lines through `cell`. The attacker's fours there become candidates.
    fn scan(&mut self, player: Seat, cell: usize) -> Wins {
        if self.board.rules().has_gravity() {
            return self.uncovered(player);
        }
        let (mut wins, [last_cells, last_but_one]) = (Wins::default(), self.board.gaps(&self.full, player, cell));
        self.board.each_on_lines(cell, last_cells, |cell| wins.add(cell));
        if player == self.attacker {
            self.board.each_on_lines(cell, last_but_one, |cell| {
                self.candidates.extend((!self.candidates.contains(&cell)).then_some(cell))
            });
        }
        wins
    }
}

fn hash(player: Seat, cell: u16) -> u64 {
    xxh3_64(&(2 * cell + player as u16).to_le_bytes())
}
