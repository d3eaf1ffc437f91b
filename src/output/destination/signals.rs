//! Removing named drafts when the run is interrupted.
//!
//! A signal skips destructors, so a thread catches it, removes the drafts, and then lets the signal act.
//!
//! A signal that the process was started to ignore, as under `nohup`, must stay ignored. Safe Rust has no
//! `sigaction` to ask with, so Linux is asked through `/proc`, and other systems through a child.

use std::ffi::c_int;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// The paths of all the named drafts that the process has made.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Has `draft` removed if a signal ends the process.
pub fn remove_on_signal(draft: PathBuf) -> io::Result<()> {
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    if drafts.is_empty() {
        watch_for_signals()?;
    }
    drafts.push(draft);
    Ok(())
}

fn watch_for_signals() -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| is_fatal(signal)))?;
    std::thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        // The lock is held until the process has ended.
        let Ok(drafts) = DRAFTS.lock() else { return };
        for draft in drafts.iter() {
            let _ = fs::remove_file(draft);
        }
        let _ = emulate_default_handler(signal);
    });
    Ok(())
}

/// Whether the signal is known to end the process. In doubt it is left alone: a stray draft costs less than a lost run.
fn is_fatal(signal: c_int) -> bool {
    ignored_by_status(signal).or_else(|| ignored_by_child(signal)) == Some(false)
}

/// Linux lists the ignored signals as a hexadecimal mask, whose lowest bit is signal 1.
fn ignored_by_status(signal: c_int) -> Option<bool> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    Some(mask >> (signal - 1) & 1 == 1)
}

/// A child inherits what is ignored, so a shell outlives a signal to itself only if this process would.
fn ignored_by_child(signal: c_int) -> Option<bool> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("kill -{signal} $$")]).env_clear();
    Some(shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?.success())
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::low_level::raise;

    use super::*;

    /// Signals belong to a whole process, so the test starts itself again, as `nohup` would.
    #[test]
    fn an_ignored_signal_stays_ignored_and_another_removes_the_draft() {
        if let Some(draft) = std::env::var_os("GRIDTALLY_TEST_DRAFT") {
            remove_on_signal(draft.into()).unwrap();
            assert_eq!([SIGHUP, SIGINT].map(ignored_by_child), [Some(true); 2]);
            assert_eq!(ignored_by_child(SIGTERM), Some(false));
            for signal in [SIGHUP, SIGINT, SIGTERM] {
                raise(signal).unwrap();
            }
            loop {
                std::thread::park();
            }
        }
        let draft = tempfile::NamedTempFile::new().unwrap();
        let ran = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT; exec \"$0\" an_ignored_signal_stays_ignored"])
            .arg(std::env::current_exe().unwrap())
            .env("GRIDTALLY_TEST_DRAFT", draft.path())
            .output()
            .unwrap();
        assert_eq!((ran.status.signal(), draft.path().exists()), (Some(SIGTERM), false), "{ran:?}");
    }
}
