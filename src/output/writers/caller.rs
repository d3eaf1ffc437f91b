//! The "format" of a Rust program: each row goes to a function as it is.

use std::sync::{Mutex, PoisonError};

use super::writer::{Encoded, Writer};
use crate::error::Result;
use crate::output::query::column::Heading;
use crate::output::rows::{Row, Rows};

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
        rows.iter().try_for_each(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
