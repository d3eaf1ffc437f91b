//! Finds when a card wins, or how far it is from winning.
//!
//! Marking a card writes down, for each cell, the call that marks it. A winning set is complete at the latest call of
//! its cells, and the card wins at the earliest of its sets. With the calls 40, 7, 10, 30:
//!
//! ```text
//! card      call of each cell     rows: never, 4
//! 10 20     3 never               columns: 4, never
//! 30 40     4 1                   so the card wins on call 4
//! ```

use super::calls::NEVER;
use super::cell::Cell;
use super::winning_sets::WinningSets;

/// The call of a free or blank cell. A set of only such cells needs no call, and does not count as a win.
const NO_CALL_NEEDED: u32 = 0;

/// The marks on one card. Its buffers are used again for the next card.
#[derive(Default)]
pub struct Marker {
    /// The call that marks each cell.
    cell_calls: Vec<u32>,
    /// The result of the last `find_missing`.
    missing: Vec<u32>,
}

/// The winning set that a card has completed first, or else the one that lacks the fewest balls.
pub struct NearestSet<'sets, 'marker> {
    /// Empty if the card can never win.
    pub cells: &'sets [u32],
    pub missing_balls: &'marker [u32],
}

impl Marker {
    /// Marks a card. The other methods are about the card that was marked last.
    #[inline]
    pub fn mark(&mut self, cells: &[Cell], call_of: impl Fn(u32) -> u32) {
        self.cell_calls.clear();
        self.cell_calls.extend(cells.iter().map(|cell| cell.number().map_or(NO_CALL_NEEDED, &call_of)));
    }

    pub fn is_marked(&self, cell: usize) -> bool {
        self.cell_calls[cell] != NEVER
    }

    /// `None` if the card has not won.
    #[inline]
    pub fn winning_call(&self, winning_sets: &WinningSets) -> Option<u32> {
        let completions = winning_sets.iter().map(|set| self.completed_at(set));
        completions.filter(|&call| call != NO_CALL_NEEDED).min().filter(|&call| call != NEVER)
    }

    /// The sum of the numbers that are not marked after `call`.
    #[inline]
    pub fn unmarked_sum(&self, cells: &[Cell], call: u32) -> u64 {
        let if_unmarked = |(cell, &marked_at): (&Cell, &u32)| {
            if marked_at > call { cell.number().map_or(0, u64::from) } else { 0 }
        };
        cells.iter().zip(&self.cell_calls).map(if_unmarked).sum()
    }

    /// The fewest balls that a card which has not won still needs. `None` if it can never win.
    pub fn balls_to_go(&mut self, cells: &[Cell], winning_sets: &WinningSets) -> Option<usize> {
        let missing = self.nearest_set(cells, winning_sets).missing_balls.len();
        (missing > 0).then_some(missing)
    }

    /// Each ball that would complete a winning set, in rising order.
    pub fn winning_balls(&mut self, cells: &[Cell], winning_sets: &WinningSets) -> Vec<u32> {
        let mut balls = Vec::new();
        for set in winning_sets.iter() {
            if let &[only] = self.find_missing(cells, set) {
                balls.push(only);
            }
        }
        balls.sort_unstable();
        balls.dedup();
        balls
    }

    pub fn nearest_set<'sets>(&mut self, cells: &[Cell], winning_sets: &'sets WinningSets) -> NearestSet<'sets, '_> {
        let mut nearest: &[u32] = &[];
        // Fewer missing balls are nearer, and among complete sets so is an earlier call.
        let mut min_distance = (usize::MAX, NEVER);
        for set in winning_sets.iter() {
            let call = self.completed_at(set);
            let distance = (self.find_missing(cells, set).len(), call);
            if call != NO_CALL_NEEDED && distance < min_distance {
                nearest = set;
                min_distance = distance;
            }
        }
        NearestSet { cells: nearest, missing_balls: self.find_missing(cells, nearest) }
    }

    #[inline]
    fn completed_at(&self, set: &[u32]) -> u32 {
        set.iter().map(|&cell| self.cell_calls[cell as usize]).fold(NO_CALL_NEEDED, u32::max)
    }

    /// The balls that a set lacks. A number that is printed twice is still one ball.
    fn find_missing(&mut self, cells: &[Cell], set: &[u32]) -> &[u32] {
        let unmarked = set.iter().filter(|&&cell| self.cell_calls[cell as usize] == NEVER);
        self.missing.clear();
        self.missing.extend(unmarked.filter_map(|&cell| cells[cell as usize].number()));
        self.missing.sort_unstable();
        self.missing.dedup();
        &self.missing
    }
}
