//! The libraries that read workbooks and Parquet may panic on a damaged file. That is a fault of the file and not of
//! the program, so the panic is caught and the file gets an ordinary error.
//!
//! Rust runs the panic hook, which prints the panic, before anything can catch it. The hook belongs to the whole
//! process, so a library must leave it alone. The `gridtally` binary sets one that asks [`is_catching_panics`].

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read`, and returns `None` if it panics.
pub fn catch_panic<T>(read: impl FnOnce() -> T) -> Option<T> {
    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_CATCHING.set(was_catching);
    result.ok()
}

/// Whether a panic on this thread would be caught, and reported as a damaged file.
pub fn is_catching_panics() -> bool {
    IS_CATCHING.get()
}
