//! Shared state that threads may touch only in the order of their tickets.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

const CLOSED: u64 = u64::MAX;

/// The wait is usually a few microseconds, which is less than sleeping and waking would cost.
const SPINS: usize = 200;
const YIELDS: usize = 200;

pub struct Sequencer<T> {
    next: AtomicU64,
    state: Mutex<T>,
    turned: Condvar,
    /// Waking takes a system call even if nobody sleeps. It changes only under the lock.
    sleepers: AtomicUsize,
}

impl<T> Sequencer<T> {
    pub fn new(state: T) -> Self {
        Self {
            next: AtomicU64::new(0),
            state: Mutex::new(state),
            turned: Condvar::new(),
            sleepers: AtomicUsize::new(0),
        }
    }

    /// Waits until all lower tickets have passed, then runs `step`. `None` once it is closed.
    pub fn pass<R>(&self, ticket: u64, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.enter(ticket, true, step)
    }

    /// The same, but unless it `ends_turn`, the ticket can enter again.
    pub fn enter<R>(&self, ticket: u64, ends_turn: bool, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        let is_due = || self.next.load(Ordering::Acquire) >= ticket;
        for attempt in 0..SPINS + YIELDS {
            match attempt {
                _ if is_due() => break,
                ..SPINS => std::hint::spin_loop(),
                _ => std::thread::yield_now(),
            }
        }
        let state = self.lock();
        self.sleepers.fetch_add(1, Ordering::Relaxed);
        let mut state = self.turned.wait_while(state, |_| !is_due()).unwrap_or_else(PoisonError::into_inner);
        self.sleepers.fetch_sub(1, Ordering::Relaxed);
        if self.next.load(Ordering::Acquire) == CLOSED {
            return None;
        }
        let result = step(&mut state);
        self.next.store(ticket + u64::from(ends_turn), Ordering::Release);
        let has_sleepers = self.sleepers.load(Ordering::Relaxed) > 0;
        drop(state);
        if has_sleepers {
            self.turned.notify_all();
        }
        Some(result)
    }

    /// The state, out of turn.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns away every thread that waits now or later.
    pub fn close(&self) {
        let _state = self.lock();
        self.next.store(CLOSED, Ordering::Release);
        self.turned.notify_all();
    }
}
