//! Perfect play for the jobs. Where it takes a search, a chunk's positions are solved before any of its rows
//! is made. That solves each once, and keeps every core busy however few the chunks are.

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

/// A solver for `what`, which cannot do without one.
pub fn solver_for(rules: Rules, what: &str) -> Result<Solver> {
    Solver::new(rules).ok_or_else(|| too_large(rules, what))
}

pub fn too_large(rules: Rules, what: &str) -> Error {
    Error::usage(format!("{what} needs perfect play, which is known {}; this game is {rules}", Solver::LIMITS))
}

pub struct SolverPool<'a> {
    pub evaluator: Evaluator,
    /// Threads of its own, since the pipeline's may all be waiting for their turn.
    pool: Option<ThreadPool>,
    listener: &'a dyn Listener,
    wanted: AtomicU64,
    solved: AtomicU64,
}

impl<'a> SolverPool<'a> {
    pub fn new(rules: Rules, listener: &'a dyn Listener) -> Self {
        let evaluator = Evaluator::new(rules);
        let threads = || ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build().ok();
        let pool = evaluator.searches().then(threads).flatten();
        Self { evaluator, pool, listener, wanted: 0.into(), solved: 0.into() }
    }

    /// Solves each different task. It has so many `positions`, and `solve` calls its second argument after each.
    pub fn solve_all<T: Hash + Eq + Sync + Send + Clone, F: Send>(
        &self,
        mut tasks: Vec<T>,
        positions: impl Fn(&T) -> usize,
        solve: impl Fn(&T, &dyn Fn()) -> F + Sync,
    ) -> HashMap<T, F> {
        let mut seen = HashSet::new();
        tasks.retain(|task| seen.insert(task.clone()));
        self.wanted.fetch_add(tasks.iter().map(positions).sum::<usize>() as u64, Relaxed);
        let count =
            || self.listener.progress_in_positions(self.solved.fetch_add(1, Relaxed) + 1, self.wanted.load(Relaxed));
        let solved = |task: T| {
            let found = solve(&task, &count);
            (task, found)
        };
        // One task may take a thousand times as long as the next, so each is handed out by itself.
        let all: Vec<(T, F)> = match &self.pool {
            Some(pool) => pool.install(|| tasks.into_par_iter().with_max_len(1).map(solved).collect()),
            None => tasks.into_iter().map(solved).collect(),
        };
        all.into_iter().collect()
    }
}
