//! Workers for rows that are computed and not read, such as enumerated games.

use std::sync::{Mutex, PoisonError};

use super::delivery::Delivery;
use super::sequencer::Turn;
use crate::error::Result;
use crate::output::{Collector, Sink};

/// Runs `work` on each task in parallel, and writes the results in the order of the tasks.
pub fn run_tasks<T, R>(
    tasks: impl Iterator<Item = T> + Send,
    collector: &mut Collector<R>,
    work: impl Fn(T, &mut Sink<R>) + Sync,
) -> Result<()> {
    let binding = collector.bind(None, &[])?;
    let tasks = Mutex::new(tasks.zip(0..));
    let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    Delivery::new(collector, ()).run(rayon::current_num_threads(), &binding, &|| {}, |delivery, sink| {
        while let Some((task, ticket)) = next_task() {
            work(task, sink);
            // Computed rows have no text and no line for a problem to point to.
            let flow = delivery.deliver(Turn::only(ticket), sink, |collector, (), sink| collector.commit(sink, "", 0));
            if flow.is_break() {
                break;
            }
        }
    })
}
