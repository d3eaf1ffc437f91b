//! A game's first moves as a key to count by.

use std::collections::HashSet;

use super::Rules;
use crate::text::push_number;

pub struct Openings {
    rules: Rules,
    pub plies: usize,
    /// Empty unless openings are merged up to symmetry.
    symmetries: Vec<Vec<u16>>,
}

impl Openings {
    pub fn new(rules: Rules, plies: usize, symmetry: bool) -> Self {
        Self { rules, plies, symmetries: if symmetry { rules.symmetries() } else { Vec::new() } }
    }

    /// Replaces `text` with the opening of a game. Of the openings that reach one position up to
    /// symmetry, the one with the lowest moves stands for all.
    pub fn write(&self, cells: &[u16], text: &mut String) {
        let cells = &cells[..cells.len().min(self.plies)];
        let orders = self.symmetries.iter().map(|images| {
            let mut order: Vec<u16> = cells.iter().map(|&cell| images[usize::from(cell)]).collect();
            self.sort_from(0, &mut order, &mut HashSet::new());
            order
        });
        let choice = |cell: &u16| self.rules.choice_of((*cell).into());
        let lowest = orders.min_by(|left, right| left.iter().map(choice).cmp(right.iter().map(choice)));
        text.clear();
        lowest.as_deref().unwrap_or(cells).iter().for_each(|cell| push_number(text, choice(cell) + 1));
    }

    /// Puts the moves from `ply` on in the lowest order that can be played. Only gravity can make that
    /// fail and need another try; `dead_ends` keeps the tries from repeating.
    fn sort_from(&self, ply: usize, order: &mut [u16], dead_ends: &mut HashSet<Vec<u16>>) -> bool {
        if ply == order.len() {
            return true;
        }
        let placed = || {
            let mut placed = order[..ply].to_vec();
            placed.sort_unstable();
            placed
        };
        let state = self.rules.has_gravity().then(placed);
        if state.is_some_and(|state| !dead_ends.insert(state)) {
            return false;
        }
        let mut own: Vec<usize> = (ply..order.len()).step_by(2).collect();
        own.sort_unstable_by_key(|&index| self.rules.choice_of(order[index].into()));
        for index in own {
            let below = order[index] + self.rules.width() as u16;
            if !self.rules.has_gravity() || usize::from(below) >= self.rules.cells() || order[..ply].contains(&below) {
                order.swap(ply, index);
                if self.sort_from(ply + 1, order, dead_ends) {
                    return true;
                }
                order.swap(ply, index);
            }
        }
        false
    }
}
