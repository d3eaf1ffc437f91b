//! The in-order end of the pipeline, and the threads that feed it.

use super::turnstile::Turnstile;
use crate::error::{Error, Result};
use crate::output::{Binding, Output, Sink};

pub struct Delivery<'a, 'o, T> {
    numbering: Turnstile<u64>,
    committing: Turnstile<Committing<'a, 'o, T>>,
    strict: bool,
}

struct Committing<'a, 'o, T> {
    output: &'a mut Output<'o>,
    state: T,
    failure: Option<Error>,
}

impl<'a, 'o, T: Send> Delivery<'a, 'o, T> {
    pub fn new(output: &'a mut Output<'o>, state: T, strict: bool) -> Self {
        Self {
            numbering: Turnstile::new(output.records()),
            committing: Turnstile::new(Committing { output, state, failure: None }),
            strict,
        }
    }

    /// Runs `work` on `threads` threads, each with a sink of its own, and returns the first failure.
    /// `abandon` must release any thread that waits on a turnstile of the caller's.
    ///
    /// Blocking in rayon's pool is safe here: only a running worker takes a ticket, so the lowest
    /// ticket is always with a thread that can go on.
    pub fn run(
        self,
        threads: usize,
        binding: &Binding,
        abandon: impl Fn() + Sync,
        work: impl Fn(&Self, &mut Sink) + Sync,
    ) -> Result<()> {
        let worker = || {
            let _unblock_others = OnPanic(|| {
                abandon();
                self.close();
            });
            let mut sink = Sink::new(binding);
            self.committing.lock().output.prepare(&mut sink);
            work(&self, &mut sink);
            let mut committing = self.committing.lock();
            if let Err(failure) = committing.output.retire(&mut sink) {
                committing.failure.get_or_insert(failure);
            }
        };
        if threads > 1 {
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| worker()));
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
        sink: &mut Sink,
        commit: impl FnOnce(&mut Output<'o>, &mut T, &mut Sink) -> Result<()>,
    ) -> bool {
        if sink.lists_rows() {
            let Some(before) = self.numbering.pass(ticket, |count| std::mem::replace(count, *count + sink.records()))
            else {
                return false;
            };
            sink.render(before + 1, self.strict);
        }
        let succeeded = self.committing.pass(ticket, |committing| {
            if committing.failure.is_none() {
                committing.failure = commit(committing.output, &mut committing.state, sink).err();
            }
            committing.failure.is_none()
        });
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
