//! The "format" of a Rust program: each row goes to a function as it is.

use std::sync::{Mutex, PoisonError};

use super::encoded::Encoded;
use super::writer::Writer;
use crate::error::Result;
use crate::output::query::column::Heading;
use crate::output::row::Row;
use crate::output::rows::Rows;

/// Calls a function with each row, in order. An error from it ends the run.
pub struct CallerWriter<F>(Mutex<F>);

impl<F: FnMut(Row) -> Result<()> + Send> CallerWriter<F> {
    pub fn new(take: F) -> Self {
        Self(Mutex::new(take))
    }
}

impl<F: FnMut(Row) -> Result<()> + Send> Writer for CallerWriter<F> {
    fn start(&self, _: &[Heading]) -> Result<()> {
        Ok(())
    }

    fn write(&self, rows: &Rows, _: &Encoded) -> Result<()> {
        let mut take = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for row in rows.iter() {
            take(row)?;
        }
        Ok(())
    }
}
