//! The search. It only ever asks whether a position scores at least some target, and it looks at all the
//! moves of a position at once, a vector lane for each column.
//!
//! A win scores the stones that the winner has left before the winning move, a draw 0, and a loss the
//! negative of the winner's score. With `empties` empty cells, winning at once scores `(empties + 1) / 2`.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::follow_up;
use super::memory::{Bounds, Memory};
use super::position::{COLUMNS, MAX_COLUMNS, Position, Shape, below_lowest, completing};

/// What is proven within this many plies of the search's horizon is soon proven again, and is seldom of use to
/// another thread. It stays in a memory that fits the core's own cache.
const NEAR_PLIES: i32 = 24;

// What speaks for trying a move early. The weights were fitted to the size of the search on random positions.
const THREAT: u64 = 64;
/// For a threat that is not playable yet and has none of the opponent's below it.
const LASTING_THREAT: u64 = 88;
/// For such a threat on a row that its owner gets when the board fills up.
const THREAT_ON_OWN_ROW: u64 = 136;
const FORCING: u64 = 36;
/// Against a move below one's own threat, which lets the opponent block it.
const SPOILING: u64 = 160;
const GOOD_BEFORE: u64 = 48;
const NEARER_THE_MIDDLE: u64 = 2;

pub struct Search<'a> {
    shape: Shape,
    shared: &'a Memory,
    near: &'a Memory,
    /// What each column adds to the promise of a move. Its lowest bits are the column itself.
    columns: [u64; MAX_COLUMNS],
    nodes: u64,
}

/// A position in which the mover cannot win at once, and need not lose at once.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    empties: i32,
    /// The empty cells that would win for the opponent.
    threats: u64,
    safe_moves: u64,
}

impl<'a> Search<'a> {
    pub fn new(shape: Shape, shared: &'a Memory, near: &'a Memory) -> Self {
        let promise = |column: usize| {
            let from_middle = (2 * column).abs_diff(shape.width - 1) as u64;
            SPOILING + NEARER_THE_MIDDLE * (2 * MAX_COLUMNS as u64 - from_middle)
        };
        let columns = std::array::from_fn(|column| promise(column) * MAX_COLUMNS as u64 + column as u64);
        Self { shape, shared, near, columns, nodes: 0 }
    }

    /// A result of `target` or more is a least score of the position, and a lower one is a most.
    /// The position must be open, as [`Shape::plain_score`] says.
    #[inline(always)]
    pub fn test<S: Simd>(&mut self, simd: S, position: Position, target: i32) -> i32 {
        let (shape, threats) = (self.shape, self.shape.threats(position));
        let node = Node { position, empties: shape.empties(position), threats, safe_moves: shape.safe_moves(position) };
        self.search_and_keep(simd, node, (self.shared, shape.key(position)), target)
    }

    #[inline(always)]
    fn search_and_keep<S: Simd>(&mut self, simd: S, node: Node, (memory, key): (&Memory, u64), target: i32) -> i32 {
        let nodes_before = self.nodes;
        let score = self.search(simd, node, target);
        memory.put(key, Bounds::proven(score, target), self.nodes - nodes_before);
        score
    }

    /// Recursion cannot be inlined, so each call switches the CPU's features on again.
    fn search<S: Simd>(&mut self, simd: S, node: Node, target: i32) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, node, target),
        )
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, node: Node, target: i32) -> i32 {
        let (Node { position, empties, safe_moves, .. }, shape) = (node, self.shape);
        let least = -((empties - 2) / 2);
        if least >= target || empties <= 2 {
            return least;
        }
        self.nodes += 1;
        let moves = u64x8::load_array_ref(simd, &COLUMNS) & safe_moves;
        let (is_move, none) = (moves.simd_ne(0), u64x8::splat(simd, 0));
        let (empty, tops) = (!(moves | position.all) & shape.cells, (moves | position.all) + shape.bottom);
        let (threats, playable) = (completing(moves | position.mine) & empty, tops & shape.cells);
        let forced = playable & threats;
        let only_block = (forced & (forced - 1)).simd_eq(0).select(forced, none);
        let replies = forced.simd_eq(0).select(playable, only_block) & !(threats >> 1);
        if (is_move & replies.simd_eq(0)).any_true() {
            return (empties - 1) / 2;
        }
        let most = (empties - 3) / 2;
        if most < target {
            return most;
        }
        let children = follow_up::Children { mine: moves | position.mine, empty, playable, threats, is_move };
        if target <= 1
            && let Some(score) = children.proven_score(simd, &shape, position.theirs(), empties - 1)
            && score >= target
        {
            return score;
        }

        let keys = tops | position.theirs();
        let keys = *keys.min(keys.swap_bytes() >> shape.unused_bits()).as_array();
        let memory = if empties - 2 * target.abs() > NEAR_PLIES { self.shared } else { self.near };
        let mut promise = *self.promise(simd, node, moves, threats, playable).as_array();
        let (mut best, mut unsettled) = (least, [0; MAX_COLUMNS]);
        // All children are looked up before any is searched: one may settle it, and the look-ups overlap.
        let mut columns = is_move.to_bitmask();
        while columns != 0 {
            let column = columns.trailing_zeros() as usize % MAX_COLUMNS;
            columns &= columns - 1;
            let known = memory.get(keys[column]).for_opponent();
            if known.least >= target {
                return known.least;
            }
            let is_settled = known.most < target;
            best = best.max(if is_settled { known.most } else { least });
            promise[column] += u64::from(known.least > Bounds::UNKNOWN.least) * GOOD_BEFORE * MAX_COLUMNS as u64;
            unsettled[column] = if is_settled { 0 } else { promise[column] };
        }
        let (threats, replies) = (*threats.as_array(), *replies.as_array());
        while let next @ 1.. = unsettled.into_iter().fold(0, u64::max) {
            let column = next as usize % MAX_COLUMNS;
            unsettled[column] = 0;
            let child = Node {
                position: position.after(safe_moves & COLUMNS[column]),
                empties: empties - 1,
                threats: threats[column],
                safe_moves: replies[column],
            };
            best = best.max(-self.search_and_keep(simd, child, (memory, keys[column]), 1 - target));
            if best >= target {
                break;
            }
        }
        best
    }

    /// How early to try each move, with its column in the lowest bits. `threats` and `playable` are those after it.
    #[inline(always)]
    fn promise<S: Simd>(
        &self,
        simd: S,
        node: Node,
        moves: u64x8<S>,
        threats: u64x8<S>,
        playable: u64x8<S>,
    ) -> u64x8<S> {
        let shape = &self.shape;
        let lasting = threats & !playable & below_lowest(u64x8::splat(simd, node.threats << 1), shape.bottom);
        let own_rows = if node.empties % 2 == 0 { !shape.rows_from_top } else { shape.rows_from_top };
        let spoilt = (moves << 1) & completing(node.position.mine) & shape.cells;
        let promise = threats.count_ones() * THREAT
            + lasting.count_ones() * LASTING_THREAT
            + (lasting & own_rows).count_ones() * THREAT_ON_OWN_ROW
            + (threats & playable).simd_ne(0).select(u64x8::splat(simd, FORCING), u64x8::splat(simd, 0))
            - spoilt.simd_ne(0).select(u64x8::splat(simd, SPOILING), u64x8::splat(simd, 0));
        promise * MAX_COLUMNS as u64 + u64x8::load_array_ref(simd, &self.columns)
    }
}
