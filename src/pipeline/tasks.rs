//! The pipeline for records that are computed rather than read, such as enumerated games.

use std::sync::{Mutex, PoisonError};

use super::delivery::Delivery;
use crate::error::Result;
use crate::output::{Output, Sink};

/// Runs `work` on each task in parallel, and writes the results in the order of the tasks.
pub fn run_tasks<T>(
    tasks: impl Iterator<Item = T> + Send,
    output: &mut Output,
    work: impl Fn(T, &mut Sink) + Sync,
) -> Result<()> {
    let binding = output.bind_computed()?;
    let tasks = Mutex::new(tasks.zip(0..));
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    Delivery::new(output, (), false).run(
        rayon::current_num_threads(),
        &binding,
        || {},
        |delivery, sink| {
            while let Some((task, ticket)) = next() {
                work(task, sink);
                if !delivery.deliver(ticket, sink, |output, (), sink| output.commit(sink, "", 0)) {
                    break;
                }
            }
        },
    )
}
