//! Checks that each six 90-ball tickets, in deck order, hold every number once.

use crate::bingo::dealing::TICKETS_IN_A_STRIP;
use crate::text::joined;

const BALLS: usize = 90;

/// The tickets since the last whole strip.
#[derive(Default)]
pub struct OpenStrip {
    /// The numbers of each. They are empty for a ticket that cannot be read.
    tickets: Vec<Vec<u32>>,
}

impl OpenStrip {
    pub fn ticket_count(&self) -> usize {
        self.tickets.len()
    }

    /// Adds the next ticket. If it ends a strip that is faulty, this says how.
    pub fn add(&mut self, ticket: Vec<u32>) -> Option<String> {
        self.tickets.push(ticket);
        if self.tickets.len() < TICKETS_IN_A_STRIP {
            return None;
        }
        let strip = std::mem::take(&mut self.tickets);
        if strip.iter().any(Vec::is_empty) { None } else { describe_faults(&strip) }
    }
}

fn describe_faults(strip: &[Vec<u32>]) -> Option<String> {
    let mut counts = [0_usize; BALLS + 1];
    for &ball in strip.iter().flatten() {
        if let Some(count) = counts.get_mut(ball as usize) {
            *count += 1;
        }
    }
    let repeated = joined((1..=BALLS).filter(|&ball| counts[ball] > 1), " ");
    let lacking = joined((1..=BALLS).filter(|&ball| counts[ball] == 0), " ");
    let mut faults = Vec::new();
    if !repeated.is_empty() {
        faults.push(format!("repeats {repeated}"));
    }
    if !lacking.is_empty() {
        faults.push(format!("lacks {lacking}"));
    }
    (!faults.is_empty()).then(|| format!("the strip that ends with this ticket {}", faults.join(", and ")))
}
