//! The library's [`Listener`], which hands problems and notices to the caller's functions.

use std::sync::{Mutex, PoisonError};

use crate::output::{Listener, Problem};

/// The mutex lets the workers share a function that needs `&mut`.
type Callback<'a, T> = Option<Mutex<Box<dyn FnMut(&T) + Send + 'a>>>;

#[derive(Default)]
pub struct Callbacks<'a> {
    pub problem: Callback<'a, Problem>,
    pub notice: Callback<'a, str>,
}

fn call<T: ?Sized>(callback: &Callback<T>, argument: &T) {
    if let Some(callback) = callback {
        callback.lock().unwrap_or_else(PoisonError::into_inner)(argument);
    }
}

impl Listener for Callbacks<'_> {
    fn problems_wanted(&self) -> usize {
        if self.problem.is_some() { usize::MAX } else { 0 }
    }

    fn problem(&self, problem: &Problem) {
        call(&self.problem, problem);
    }

    fn notice(&self, message: &str) {
        call(&self.notice, message);
    }
}
