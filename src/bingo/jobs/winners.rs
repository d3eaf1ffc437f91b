//! The winners that matter to the end of a run: the first, the last, and those of `--top`.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::summary::{Extremes, Winner};
use crate::output::FilterResult;

/// What all threads know of the race.
pub struct Race {
    top: Option<NonZeroUsize>,
    /// No card that wins later than this can be among the top.
    cutoff: AtomicU32,
}

/// The winners of one chunk, or of all so far.
#[derive(Default)]
pub struct Winners {
    pub extremes: Extremes,
    top: Vec<Winner>,
    /// How many were left when `top` was last pruned.
    kept: usize,
    /// Those whose rows wait to learn whether they pass.
    pub waiting: Vec<(FilterResult, Winner)>,
}

impl Race {
    pub fn new(top: Option<NonZeroUsize>) -> Self {
        Self { top, cutoff: AtomicU32::new(if top.is_some() { u32::MAX } else { 0 }) }
    }

    pub fn has_top(&self) -> bool {
        self.top.is_some()
    }

    /// A card matters if it wins by the first of these calls, or from the second on.
    #[inline]
    pub fn calls_that_matter(&self, winners: &Winners) -> (u32, u32) {
        let (first, last) = winners.extremes.bounds();
        (first.max(self.cutoff.load(Relaxed)), last)
    }

    /// Winners must come in deck order.
    pub fn add(&self, winner: Winner, winners: &mut Winners) {
        winners.top.extend((winner.win.call() <= self.cutoff.load(Relaxed)).then(|| winner.clone()));
        if winner.win.call() <= winners.extremes.bounds().0 {
            winners.extremes.add_first(winner.clone());
        }
        winners.extremes.add_last(winner);
    }

    /// Moves a chunk's winners, whose ordinals count from its start, into the total.
    pub fn add_chunk(&self, chunk: &mut Winners, first_ordinal: u64, total: &mut Winners) {
        let numbered = |mut winner: Winner| {
            winner.origin.ordinal += first_ordinal;
            winner
        };
        let Extremes { first, last } = std::mem::take(&mut chunk.extremes);
        first.into_iter().for_each(|winner| total.extremes.add_first(numbered(winner)));
        last.into_iter().for_each(|winner| total.extremes.add_last(numbered(winner)));
        total.top.extend(chunk.top.drain(..).map(numbered));
        if total.top.len() > 2 * total.kept {
            self.top(total);
        }
    }

    /// Drops the winners that are not among the top, and returns the rest, the earliest first.
    pub fn top<'a>(&self, winners: &'a mut Winners) -> &'a [Winner] {
        winners.top.sort_by_key(|winner| winner.win.call());
        if let Some(call) = self.top.and_then(|count| winners.top.get(count.get() - 1)).map(|winner| winner.win.call())
        {
            winners.top.retain(|winner| winner.win.call() <= call);
            self.cutoff.store(call, Relaxed);
        }
        winners.kept = winners.top.len();
        &winners.top
    }
}
