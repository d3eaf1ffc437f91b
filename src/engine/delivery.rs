//! Starts the worker threads, and takes their results in order.
//!
//! A worker fills its sink with a chunk's rows, and then delivers it in two turns. In the first the rows get their
//! ordinals, which depend on how many records came before. The worker then encodes them while others go on. In the
//! second turn it commits them to the collector.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::sequencer::{Sequencer, Turn};
use crate::error::{Error, Result};
use crate::output::{Binding, Collector, Sink};

/// The two turns that the workers of one run share.
///
/// `R` is the job's row, and `S` any further state that is changed in order.
pub struct Delivery<'a, 'c, R, S> {
    /// How many records have their ordinals.
    numbering: Sequencer<u64>,
    committing: Sequencer<CommitState<'a, 'c, R, S>>,
}

struct CommitState<'a, 'c, R, S> {
    collector: &'a mut Collector<'c, R>,
    state: S,
    first_failure: Option<Error>,
}

impl<'a, 'c, R, S: Send> Delivery<'a, 'c, R, S> {
    pub fn new(collector: &'a mut Collector<'c, R>, state: S) -> Self {
        Self {
            numbering: Sequencer::new(collector.records()),
            committing: Sequencer::new(CommitState { collector, state, first_failure: None }),
        }
    }

    /// Runs `work` on `threads` threads, each with a sink of its own, and returns the first failure.
    ///
    /// If a worker panics, `on_panic` must release any thread that waits on a sequencer of the caller's.
    pub fn run<'s>(
        self,
        threads: usize,
        binding: &'s Binding,
        on_panic: &(dyn Fn() + Sync),
        work: impl Fn(&Self, &mut Sink<'s, R>) + Sync,
    ) -> Result<()>
    where
        'c: 's,
    {
        let worker = || {
            let mut sink = self.committing.lock().collector.new_sink(binding);
            work(&self, &mut sink);
            let mut committing = self.committing.lock();
            if let Err(failure) = committing.collector.retire(&mut sink) {
                committing.first_failure.get_or_insert(failure);
            }
        };
        let release_others = || {
            on_panic();
            self.close();
        };
        run_workers(threads, &worker, &release_others);
        match self.committing.lock().first_failure.take() {
            Some(failure) => Err(failure),
            None => Ok(()),
        }
    }

    /// Numbers and encodes the sink's rows, calls `commit`, and empties the sink. It breaks if the run has failed.
    pub fn deliver(
        &self,
        turn: Turn,
        sink: &mut Sink<R>,
        commit: impl FnOnce(&mut Collector<'c, R>, &mut S, &mut Sink<R>) -> Result<()>,
    ) -> ControlFlow<()> {
        let Some(numbered) = self.number_and_encode(turn, sink) else { return ControlFlow::Break(()) };
        let succeeded = self.committing.in_turn(turn, |CommitState { collector, state, first_failure }| {
            if first_failure.is_none() {
                *first_failure = numbered.and_then(|()| commit(collector, state, sink)).err();
                collector.restart(sink);
            }
            first_failure.is_none()
        });
        if succeeded == Some(true) {
            return ControlFlow::Continue(());
        }
        if !turn.is_last_of_ticket {
            // This worker stops before its ticket is done, so the later ones would wait for ever.
            self.close();
        }
        ControlFlow::Break(())
    }

    /// `None` if the delivery is closed. A failure is returned to be reported in order.
    fn number_and_encode(&self, turn: Turn, sink: &mut Sink<R>) -> Option<Result<()>> {
        if !sink.needs_numbering() {
            return Some(Ok(()));
        }
        let numbered = self.numbering.in_turn(turn, |records| {
            let first_ordinal = *records + 1;
            *records += sink.records();
            sink.number(first_ordinal)
        })?;
        sink.encode();
        Some(numbered)
    }

    fn close(&self) {
        self.numbering.close();
        self.committing.close();
    }
}

thread_local! {
    /// Whether this thread is a worker of some run.
    static IS_WORKING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `worker` on this thread, and on up to `threads - 1` others of rayon's pool.
///
/// Workers block in that pool, which is safe here: only a running worker takes a ticket, so the lowest ticket is
/// always with a thread that can go on.
fn run_workers(threads: usize, worker: &(dyn Fn() + Sync), on_panic: &(dyn Fn() + Sync)) {
    let work = || {
        let _guard = WorkerGuard { was_working: IS_WORKING.replace(true), on_panic };
        worker();
    };
    if threads <= 1 {
        return work();
    }
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| {
                // A library caller's function runs in a worker's turn. If it uses rayon, that thread may pick up
                // this task, and would then wait for a turn that it holds itself.
                if !IS_WORKING.get() {
                    work();
                }
            });
        }
        work();
    });
}

/// Tidies up after a worker, whether it returns or panics.
struct WorkerGuard<'a> {
    was_working: bool,
    on_panic: &'a dyn Fn(),
}

impl Drop for WorkerGuard<'_> {
    fn drop(&mut self) {
        IS_WORKING.set(self.was_working);
        if std::thread::panicking() {
            (self.on_panic)();
        }
    }
}
