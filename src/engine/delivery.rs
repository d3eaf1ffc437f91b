//! The in-order end of the pipeline, and the threads that feed it.

use std::cell::Cell;

use super::sequencer::Sequencer;
use crate::error::{Error, Result};
use crate::output::{Binding, Collector, Sink};

thread_local! {
    /// Whether this thread is a worker of some run.
    static IS_WORKING: Cell<bool> = const { Cell::new(false) };
}

pub struct Delivery<'a, 'c, R, T> {
    /// The records that have been numbered.
    numbering: Sequencer<u64>,
    committing: Sequencer<Committing<'a, 'c, R, T>>,
}

struct Committing<'a, 'c, R, T> {
    collector: &'a mut Collector<'c, R>,
    state: T,
    failure: Option<Error>,
}

impl<'a, 'c, R, T: Send> Delivery<'a, 'c, R, T> {
    pub fn new(collector: &'a mut Collector<'c, R>, state: T) -> Self {
        Self {
            numbering: Sequencer::new(collector.records()),
            committing: Sequencer::new(Committing { collector, state, failure: None }),
        }
    }

    /// Runs `work` on `threads` threads, each with a sink of its own, and returns the first failure.
    /// `abandon` must release any thread that waits on a turnstile of the caller's.
    ///
    /// Blocking in rayon's pool is safe here: only a running worker takes a ticket, so the lowest
    /// ticket is always with a thread that can go on.
    pub fn run<'s>(
        self,
        threads: usize,
        binding: &'s Binding,
        abandon: impl Fn() + Sync,
        work: impl Fn(&Self, &mut Sink<'s, R>) + Sync,
    ) -> Result<()>
    where
        'c: 's,
    {
        let worker = || {
            let _unblock_others = OnPanic(|| {
                IS_WORKING.set(false);
                abandon();
                self.close();
            });
            let mut sink = self.committing.lock().collector.new_sink(binding);
            let was_working = IS_WORKING.replace(true);
            work(&self, &mut sink);
            IS_WORKING.set(was_working);
            let mut committing = self.committing.lock();
            if let Err(failure) = committing.collector.retire(&mut sink) {
                committing.failure.get_or_insert(failure);
            }
        };
        // A caller's function that uses rayon may pick up a helper while it holds a turn, and would then wait for
        // itself.
        let helper = || {
            if !IS_WORKING.get() {
                worker();
            }
        };
        if threads > 1 {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| helper()));
                worker();
            });
        } else {
            worker();
        }
        self.committing.lock().failure.take().map_or(Ok(()), Err)
    }

    /// Numbers the sink's rows and then calls `commit`, each in the ticket's turn. False if the run has failed.
    pub fn deliver(
        &self,
        ticket: u64,
        ends_turn: bool,
        sink: &mut Sink<R>,
        commit: impl FnOnce(&mut Collector<'c, R>, &mut T, &mut Sink<R>) -> Result<()>,
    ) -> bool {
        let mut numbered = Ok(());
        if sink.needs_numbering() {
            let number = |records: &mut u64| sink.number(std::mem::replace(records, *records + sink.records()) + 1);
            let Some(result) = self.numbering.enter(ticket, ends_turn, number) else { return false };
            numbered = result;
            sink.encode();
        }
        let succeeded = self.committing.enter(ticket, ends_turn, |Committing { collector, state, failure }| {
            if failure.is_none() {
                *failure = numbered.and_then(|()| commit(collector, state, sink)).err();
                collector.restart(sink);
            }
            failure.is_none()
        });
        if succeeded != Some(true) && !ends_turn {
            // This ticket will never pass now.
            self.close();
        }
        succeeded == Some(true)
    }

    fn close(&self) {
        self.numbering.close();
        self.committing.close();
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}
