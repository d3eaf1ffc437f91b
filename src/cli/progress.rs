//! The progress bar. It shows the bytes that have been read or, in a run that searches, the positions solved.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressState, ProgressStyle};

/// A run that is over sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);

/// The progress of one run. It shows nothing until it is started.
#[derive(Default)]
pub struct Progress {
    start: OnceLock<ProgressStart>,
    /// Once positions have been reported, reports of bytes are ignored.
    counts_positions: AtomicBool,
    bar: OnceLock<ProgressBar>,
}

struct ProgressStart {
    time: Instant,
    /// Unknown for a pipe.
    total_bytes: Option<u64>,
}

impl Progress {
    pub fn start(&self, total_bytes: Option<u64>) {
        self.start.get_or_init(|| ProgressStart { time: Instant::now(), total_bytes });
    }

    pub fn show_bytes(&self, bytes: u64) {
        if !self.counts_positions.load(Relaxed)
            && let Some(start) = self.start_if_due()
        {
            self.bar.get_or_init(|| new_bar(start.total_bytes, start.time.elapsed())).set_position(bytes);
        }
    }

    pub fn show_positions(&self, solved: u64, wanted: u64) {
        let is_first = !self.counts_positions.swap(true, Relaxed);
        let Some(start) = self.start_if_due() else { return };
        let bar = self.bar.get_or_init(|| new_bar(None, start.time.elapsed()));
        if is_first || bar.length().is_none() {
            bar.set_style(style("{wide_bar} {human_pos}/{human_len} positions  {elapsed}"));
        }
        bar.update(|state| {
            state.set_len(wanted);
            state.set_pos(solved);
        });
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match self.bar.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn end(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    /// When the work began, if that is long enough ago to show a bar.
    fn start_if_due(&self) -> Option<&ProgressStart> {
        self.start.get().filter(|start| start.time.elapsed() > DELAY)
    }
}

fn new_bar(total: Option<u64>, elapsed: Duration) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}  {pace}"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {pace}"),
    };
    let write_pace = |state: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = line.write_str(&pace(state.pos(), state.len(), state.elapsed()));
    };
    bar.with_style(style(template).with_key("pace", write_pace)).with_elapsed(elapsed)
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// The mean speed since the work began, and the time left or else the time taken. The bar's own estimate
/// would count all that was read before it appeared as the work of an instant.
fn pace(bytes: u64, total: Option<u64>, elapsed: Duration) -> String {
    let per_second = bytes as f64 / elapsed.as_secs_f64();
    let speed = HumanBytes(per_second as u64);
    let left =
        total.and_then(|total| Duration::try_from_secs_f64(total.saturating_sub(bytes) as f64 / per_second).ok());
    match left {
        Some(left) => format!("{speed}/s  {:#} left", HumanDuration(left)),
        None => format!("{speed}/s  {:#}", HumanDuration(elapsed)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_counts_the_time_before_the_bar_appeared() {
        let bar = new_bar(Some(1 << 30), Duration::from_secs(4));
        assert!(bar.elapsed() >= Duration::from_secs(4));
        bar.finish_and_clear();
        let pace = |bytes, total| pace(bytes, total, Duration::from_secs(4));
        assert_eq!(pace(400 << 20, Some(1000 << 20)), "100.00 MiB/s  6s left");
        assert_eq!(pace(400 << 20, None), "100.00 MiB/s  4s");
        assert_eq!(pace(0, Some(1000)), "0 B/s  4s");
    }
}
