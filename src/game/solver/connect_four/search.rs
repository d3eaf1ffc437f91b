//! A null-window search: alpha-beta that only ever asks whether a position scores at least some target.
//!
//! A position reaches the target if any move does. A move does if the opponent then scores less than `1 - target`.
//! To ask whether the mover wins (a target of 1) is thus to ask, after each move, whether the opponent can still draw
//! (a target of 0), and to stop at the first no.
//!
//! The answer is a bound, which may say more than was asked. For a target of 1, an answer of 4 means that the score is
//! 4 or more, and an answer of -2 that it is -2 or less.
//!
//! A node tries the cheap ways to an answer first, each on all its moves at once:
//!
//! 1. The number of empty cells limits the score both ways.
//! 2. A move that leaves the opponent no safe reply wins.
//! 3. Following up may prove a draw or a win.
//! 4. The transposition table may know enough about a child.
//!
//! Only then are the remaining children searched, the most promising first.

use fearless_simd::prelude::*;

use super::bitboard::{COLUMNS, MAX_COLUMNS};
use super::children::{Children, SearchNode};
use super::follow_up::{MAX_FOLLOW_UP_SCORE, follow_up_score};
use super::move_order::{GOOD_BEFORE_PRIORITY, MoveOrder, column_of};
use super::position::{BoardShape, Position};
use super::transposition::{Bounds, TranspositionTable};

/// The horizon is the last ply that a search can reach. A proof within this many plies of it is cheap to repeat, and is
/// seldom of use to another thread. So it goes in the local table, which fits the core's own cache.
const MAX_LOCAL_PLIES: i32 = 24;

/// The priority of a column that has no move left to search.
const NO_MOVE: u64 = 0;

/// One thread's search.
pub struct NullWindowSearch<'a> {
    shape: BoardShape,
    /// The large table that all threads use.
    shared_table: &'a TranspositionTable,
    /// The small table that only this thread uses.
    local_table: &'a TranspositionTable,
    move_order: MoveOrder,
    /// The nodes expanded so far, which tells the tables how much work a proof took.
    nodes: u64,
}

impl<'a> NullWindowSearch<'a> {
    pub fn new(shape: BoardShape, shared_table: &'a TranspositionTable, local_table: &'a TranspositionTable) -> Self {
        Self { shape, shared_table, local_table, move_order: MoveOrder::new(shape.width), nodes: 0 }
    }

    /// A bound on the score of an open position: a lower bound if it is `target` or more, and otherwise an upper one.
    #[inline(always)]
    pub fn bound<S: Simd>(&mut self, simd: S, position: Position, target: i32) -> i32 {
        let root = SearchNode::root(&self.shape, position);
        self.search_and_store(simd, root, target, self.shared_table, self.shape.key(position))
    }

    /// Searches `node`, and stores the bound in `table` under the node's `key`.
    #[inline(always)]
    fn search_and_store<S: Simd>(
        &mut self,
        simd: S,
        node: SearchNode,
        target: i32,
        table: &TranspositionTable,
        key: u64,
    ) -> i32 {
        let nodes_before = self.nodes;
        let bound = self.search(simd, node, target);
        table.store(key, Bounds::from_search(bound, target), self.nodes - nodes_before);
        bound
    }

    /// The only function of the search that is not inlined, since it is the one that recurses. A call loses the CPU's
    /// vector features, so `vectorize` switches them on again.
    fn search<S: Simd>(&mut self, simd: S, node: SearchNode, target: i32) -> i32 {
        simd.vectorize(
            #[inline(always)]
            || self.expand(simd, node, target),
        )
    }

    /// Steps 1 to 3, which need only the node itself, and then the rest.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, node: SearchNode, target: i32) -> i32 {
        let shape = self.shape;
        // There is a safe move, so at worst the opponent wins on their second turn from here.
        let min_score = -((node.empty_count - 2) / 2);
        if min_score >= target || node.empty_count <= 2 {
            return min_score;
        }
        self.nodes += 1;

        let children = Children::new(simd, &shape, node);
        if children.any_leaves_no_reply() {
            return (node.empty_count - 1) / 2;
        }
        // The mover wins neither on this turn nor on the next.
        let max_score = (node.empty_count - 3) / 2;
        if max_score < target {
            return max_score;
        }
        if target <= MAX_FOLLOW_UP_SCORE
            && let Some(score) = follow_up_score(simd, &shape, node, &children)
            && score >= target
        {
            return score;
        }
        self.search_children(simd, node, &children, target, min_score)
    }

    /// Step 4, and the search of the children that it does not settle.
    #[inline(always)]
    fn search_children<S: Simd>(
        &mut self,
        simd: S,
        node: SearchNode,
        children: &Children<S>,
        target: i32,
        min_score: i32,
    ) -> i32 {
        let keys = children.keys(&self.shape, node.position);
        let table = self.table_for_children(node, target);
        let priorities = self.move_order.priorities(simd, &self.shape, node, children);

        // All children are looked up before any is searched: one may settle it, and the cache misses overlap. What
        // the table holds is hard to predict, so the loop is written to need few branches.
        let mut best = min_score;
        let mut to_search = [NO_MOVE; MAX_COLUMNS];
        let mut columns = children.is_move.to_bitmask();
        while columns != 0 {
            // The remainder changes nothing, but spares the bounds checks.
            let column = columns.trailing_zeros() as usize % MAX_COLUMNS;
            columns &= columns - 1;
            let known = table.get(keys[column]).for_opponent();
            if known.lower >= target {
                return known.lower;
            }
            let falls_short = known.upper < target;
            best = best.max(if falls_short { known.upper } else { min_score });
            let bonus = u64::from(known.lower > Bounds::UNKNOWN.lower) * GOOD_BEFORE_PRIORITY;
            to_search[column] = if falls_short { NO_MOVE } else { priorities[column] + bonus };
        }

        let threats = *children.threats.as_array();
        let safe_replies = *children.safe_replies.as_array();
        loop {
            let priority = to_search.into_iter().fold(NO_MOVE, u64::max);
            if priority == NO_MOVE {
                return best;
            }
            let column = column_of(priority);
            to_search[column] = NO_MOVE;
            let child = SearchNode {
                position: node.position.after(node.safe_moves & COLUMNS[column]),
                empty_count: node.empty_count - 1,
                opponent_threats: threats[column],
                safe_moves: safe_replies[column],
            };
            best = best.max(-self.search_and_store(simd, child, 1 - target, table, keys[column]));
            if best >= target {
                return best;
            }
        }
    }

    #[inline(always)]
    fn table_for_children(&self, node: SearchNode, target: i32) -> &'a TranspositionTable {
        // A target far from 0 asks about an early win, so the search stops that many turns before the board is full.
        let plies_to_horizon = node.empty_count - 2 * target.abs();
        if plies_to_horizon > MAX_LOCAL_PLIES { self.shared_table } else { self.local_table }
    }
}
