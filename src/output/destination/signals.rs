//! A signal skips destructors, so a thread removes the drafts and then lets the signal act.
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

pub fn remove_on_signal(draft: PathBuf) -> io::Result<()> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    if drafts.is_empty() {
        // In doubt a signal is left alone: a stray draft costs less than a lost run.
        let is_fatal = |&signal: &c_int| ignored_by_status(signal).or_else(|| ignored_by_child(signal)) == Some(false);
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_fatal))?;
        std::thread::spawn(move || {
            if let (Some(signal), Ok(drafts)) = (signals.forever().next(), DRAFTS.lock()) {
                drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
                let _ = emulate_default_handler(signal);
            }
        });
    }
    drafts.push(draft);
    Ok(())
}

fn ignored_by_status(signal: c_int) -> Option<bool> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

/// A child inherits what is ignored, so a shell outlives a signal to itself only if we would.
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
