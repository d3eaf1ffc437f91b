//! Keeps the winners that matter at the end of a run: the first, the last, and those of `--top`.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::summary::{FirstAndLast, Winner};
use crate::output::FilterResult;

/// Decides which winners are kept. All threads share it.
pub struct WinnerFilter {
    /// The value of `--top`.
    top_count: Option<NonZeroUsize>,
    /// No card that wins later than this call can be among the top. It is 0 without `--top`.
    top_cutoff: AtomicU32,
}

/// The kept winners of one chunk, or of all chunks so far.
#[derive(Default)]
pub struct Winners {
    pub first_and_last: FirstAndLast,
    /// Those that may be among the top.
    top: Vec<Winner>,
    /// How many were left when `top` was last pruned.
    top_after_pruning: usize,
    /// Those whose rows wait for their chunk's turn to learn whether they pass.
    pub waiting: Vec<(FilterResult, Winner)>,
}

/// The winning calls that could change the result: the early ones `up_to` a call, and the late ones `from` another.
#[derive(Clone, Copy)]
pub struct NotableCalls {
    pub up_to: u32,
    pub from: u32,
}

impl NotableCalls {
    #[inline]
    pub fn contains(self, call: u32) -> bool {
        call <= self.up_to || call >= self.from
    }
}

impl WinnerFilter {
    pub fn new(top_count: Option<NonZeroUsize>) -> Self {
        Self { top_count, top_cutoff: AtomicU32::new(if top_count.is_some() { u32::MAX } else { 0 }) }
    }

    pub fn has_top(&self) -> bool {
        self.top_count.is_some()
    }

    #[inline]
    pub fn notable_calls(&self, winners: &Winners) -> NotableCalls {
        let up_to = winners.first_and_last.first_call().max(self.top_cutoff.load(Relaxed));
        NotableCalls { up_to, from: winners.first_and_last.last_call() }
    }

    /// Adds a winner to those of its chunk. Winners must come in deck order.
    pub fn add(&self, winner: Winner, winners: &mut Winners) {
        if winner.win.call() <= self.top_cutoff.load(Relaxed) {
            winners.top.push(winner.clone());
        }
        if winner.win.call() <= winners.first_and_last.first_call() {
            winners.first_and_last.add_first(winner.clone());
        }
        winners.first_and_last.add_last(winner);
    }

    /// Moves a chunk's winners, whose ordinals count from its start, into the total.
    pub fn add_chunk(&self, chunk: &mut Winners, first_ordinal: u64, total: &mut Winners) {
        let numbered = |mut winner: Winner| {
            winner.origin.ordinal += first_ordinal;
            winner
        };
        if let Some(winner) = chunk.first_and_last.first.take() {
            total.first_and_last.add_first(numbered(winner));
        }
        if let Some(winner) = chunk.first_and_last.last.take() {
            total.first_and_last.add_last(numbered(winner));
        }
        total.top.extend(chunk.top.drain(..).map(numbered));
        // Pruning sorts, so it waits until the list has doubled.
        if total.top.len() > 2 * total.top_after_pruning {
            self.prune_top(total);
        }
    }

    /// Drops the winners that are not among the top, and returns the rest, the earliest first.
    pub fn prune_top<'a>(&self, winners: &'a mut Winners) -> &'a [Winner] {
        winners.top.sort_by_key(|winner| winner.win.call());
        if let Some(count) = self.top_count
            && let Some(last_of_top) = winners.top.get(count.get() - 1)
        {
            let cutoff = last_of_top.win.call();
            winners.top.retain(|winner| winner.win.call() <= cutoff);
            self.top_cutoff.store(cutoff, Relaxed);
        }
        winners.top_after_pruning = winners.top.len();
        &winners.top
    }
}
