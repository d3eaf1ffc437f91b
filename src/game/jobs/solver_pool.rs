//! Perfect play for the jobs.
//!
//! Where it takes a search, a chunk's positions are all solved before any of its rows is made. That solves each
//! position once, and keeps every core busy however few the chunks are.

use std::hash::Hash;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::{HashMap, HashSet};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::game::solver::Evaluator;
use crate::game::{Rules, Solver};
use crate::output::Listener;

/// A solver for these rules, or an error that says that `purpose` cannot do without one.
pub fn solver_for(rules: Rules, purpose: &str) -> Result<Solver> {
    Solver::new(rules).ok_or_else(|| too_large_to_solve(rules, purpose))
}

/// The error for a `purpose` that needs perfect play on a board where it is not known.
pub fn too_large_to_solve(rules: Rules, purpose: &str) -> Error {
    Error::usage(format!("{purpose} needs perfect play, which is known {}; this game is {rules}", Solver::LIMITS))
}

/// An evaluator, and the threads that search with it. It reports its progress to the listener.
pub struct SolverPool<'a> {
    pub evaluator: Evaluator,
    /// Threads of its own, since the engine's may all be waiting for their turn. `None` if nothing is searched, or
    /// the threads could not be started.
    threads: Option<ThreadPool>,
    listener: &'a dyn Listener,
    positions_wanted: AtomicU64,
    positions_solved: AtomicU64,
}

impl<'a> SolverPool<'a> {
    pub fn new(rules: Rules, listener: &'a dyn Listener) -> Self {
        let evaluator = Evaluator::new(rules);
        let threads = if evaluator.needs_search() {
            ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok()
        } else {
            None
        };
        Self { evaluator, threads, listener, positions_wanted: AtomicU64::new(0), positions_solved: AtomicU64::new(0) }
    }

    /// Solves each different task once, and gives the answers by task.
    ///
    /// For the progress line, `count_positions` says how many positions a task has, and `solve` calls its second
    /// argument after each of them.
    pub fn solve_all<Task: Hash + Eq + Sync + Send + Clone, Answer: Send>(
        &self,
        mut tasks: Vec<Task>,
        count_positions: impl Fn(&Task) -> usize,
        solve: impl Fn(&Task, &dyn Fn()) -> Answer + Sync,
    ) -> HashMap<Task, Answer> {
        let mut seen = HashSet::new();
        tasks.retain(|task| seen.insert(task.clone()));
        let positions: usize = tasks.iter().map(count_positions).sum();
        self.positions_wanted.fetch_add(positions as u64, Relaxed);

        let with_answer = |task: Task| {
            let answer = solve(&task, &|| self.count_solved_position());
            (task, answer)
        };
        let answers: Vec<(Task, Answer)> = match &self.threads {
            // One task may take a thousand times as long as the next, so each is handed out by itself.
            Some(threads) => threads.install(|| tasks.into_par_iter().with_max_len(1).map(with_answer).collect()),
            None => tasks.into_iter().map(with_answer).collect(),
        };
        answers.into_iter().collect()
    }

    fn count_solved_position(&self) {
        let solved = self.positions_solved.fetch_add(1, Relaxed) + 1;
        self.listener.progress_in_positions(solved, self.positions_wanted.load(Relaxed));
    }
}
