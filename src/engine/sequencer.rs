//! A lock that threads take in the order of their tickets: 0, 1, 2 and so on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The next ticket of a closed sequencer. It is above all others, so every thread stops waiting.
const CLOSED: u64 = u64::MAX;

/// A wait is usually a few microseconds, which is less than sleeping and waking would cost. So a thread first spins,
/// then yields, and only then sleeps.
const SPINS: usize = 200;
const YIELDS: usize = 200;

/// One visit to a [`Sequencer`].
#[derive(Clone, Copy)]
pub struct Turn {
    pub ticket: u64,
    /// If false, the same ticket comes again before the next one.
    pub is_last_of_ticket: bool,
}

impl Turn {
    /// The only turn of a ticket.
    pub fn only(ticket: u64) -> Self {
        Self { ticket, is_last_of_ticket: true }
    }
}

pub struct Sequencer<T> {
    queue: TicketQueue,
    state: Mutex<T>,
}

impl<T> Sequencer<T> {
    pub fn new(state: T) -> Self {
        Self { queue: TicketQueue::default(), state: Mutex::new(state) }
    }

    /// Waits until all lower tickets are done, and runs `step`. `None` if the sequencer is closed.
    pub fn in_turn<R>(&self, turn: Turn, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        if !self.queue.wait_for(turn.ticket) {
            return None;
        }
        let result = step(&mut self.lock());
        if turn.is_last_of_ticket {
            self.queue.advance_to(turn.ticket + 1);
        }
        Some(result)
    }

    /// The state, out of turn.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Turns away every thread that waits, and every one that comes later.
    pub fn close(&self) {
        self.queue.advance_to(CLOSED);
    }
}

#[derive(Default)]
struct TicketQueue {
    next: AtomicU64,
    /// How many threads sleep. They are counted because waking takes a system call even if none does.
    sleepers: Mutex<usize>,
    advanced: Condvar,
}

impl TicketQueue {
    /// False if the queue is closed.
    fn wait_for(&self, ticket: u64) -> bool {
        let is_due = || self.next.load(Ordering::Acquire) >= ticket;
        let mut attempts = 0;
        while !is_due() {
            if attempts < SPINS {
                std::hint::spin_loop();
            } else if attempts < SPINS + YIELDS {
                std::thread::yield_now();
            } else {
                let mut sleepers = self.sleepers();
                *sleepers += 1;
                sleepers = self.advanced.wait_while(sleepers, |_| !is_due()).unwrap_or_else(PoisonError::into_inner);
                *sleepers -= 1;
            }
            attempts += 1;
        }
        self.next.load(Ordering::Acquire) != CLOSED
    }

    fn advance_to(&self, ticket: u64) {
        // The maximum keeps a closed queue closed.
        self.next.fetch_max(ticket, Ordering::AcqRel);
        if *self.sleepers() > 0 {
            self.advanced.notify_all();
        }
    }

    fn sleepers(&self) -> MutexGuard<'_, usize> {
        self.sleepers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
