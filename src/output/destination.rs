//! Where bytes go. A regular file is written beside its target and renamed at the end, so a run that
//! fails or is interrupted leaves the old file whole. Devices and pipes are written straight.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::Handle;
use tempfile::{Builder, TempPath};

use crate::error::{Error, Result};

pub struct Destination {
    name: String,
    is_terminal: bool,
    /// Whether the run goes on for its other outputs if the reader of this one goes away.
    may_lose_reader: bool,
    kind: Mutex<Kind>,
}

enum Kind {
    Straight(Box<dyn Write + Send>),
    /// `draft` is `None` while the file has no name, in which state not even SIGKILL leaves it behind.
    Replacing {
        file: File,
        draft: Option<TempPath>,
        target: PathBuf,
    },
}

impl Destination {
    /// Standard output for `None` or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            let name = "standard output".to_owned();
            let stdout = unbuffered_stdout().map_err(|error| Error::writing(&name, error))?;
            let (is_terminal, kind) = (io::stdout().is_terminal(), Mutex::new(Kind::Straight(stdout)));
            return Ok(Self { name, is_terminal, may_lose_reader: false, kind });
        };
        let name = path.display().to_string();
        let (kind, is_terminal) = open_file(path).map_err(|error| Error::writing(&name, error))?;
        Ok(Self { name, is_terminal, may_lose_reader: false, kind: Mutex::new(kind) })
    }

    /// Whether it is a file that is put in place at the end, and so is lost if the run ends early.
    pub fn is_replaced(&mut self) -> bool {
        matches!(self.kind.get_mut(), Ok(Kind::Replacing { .. }))
    }

    /// Makes a closed pipe no reason to stop. What is written after it is dropped.
    pub fn outlive_reader(&mut self) {
        self.may_lose_reader = true;
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match &mut *self.kind.lock().unwrap_or_else(PoisonError::into_inner) {
            Kind::Straight(stream) => stream.write_all(bytes),
            Kind::Replacing { file, .. } => file.write_all(bytes),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.may_lose_reader => Ok(()),
            written => written.map_err(|error| Error::writing(&self.name, error)),
        }
    }

    /// Puts the file in place. Dropping it instead leaves no trace.
    pub fn finish(self) -> Result<()> {
        let finished = match self.kind.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Kind::Straight(mut stream) => stream.flush(),
            Kind::Replacing { file, draft, target } => draft
                .map_or_else(|| unnamed::give_name(&file, &target), Ok)
                .and_then(|draft| Ok(draft.persist(&target)?)),
        };
        finished.map_err(|error| Error::writing(&self.name, error))
    }
}

/// Whether `output` is a regular file that `input` also names. `-` is the standard stream.
pub fn is_same_file(output: &Path, input: &Path) -> bool {
    let handle = |path: &Path, standard: fn() -> io::Result<Handle>| {
        // Opening a named pipe to ask would block.
        let handle = if path == Path::new("-") {
            standard().ok()
        } else {
            path.is_file().then(|| Handle::from_path(path).ok())?
        };
        handle.filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    };
    handle(output, Handle::stdout).is_some_and(|output| handle(input, Handle::stdin) == Some(output))
}

fn unbuffered_stdout() -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    return Ok(Box::new(File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)));
    #[cfg(not(unix))]
    return Ok(Box::new(io::stdout()));
}

fn open_file(path: &Path) -> io::Result<(Kind, bool)> {
    let existing = fs::metadata(path).ok();
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|prefix| path.starts_with(prefix));
    if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        let file = File::options().append(true).open(path)?;
        let is_terminal = file.is_terminal();
        return Ok((Kind::Straight(Box::new(file)), is_terminal));
    }
    if existing.is_some() {
        // A rename would replace a file that we may not write.
        File::options().append(true).open(path)?;
    }
    let target = follow_links(path);
    let (file, draft) = match unnamed::create(folder_of(&target)) {
        Some(file) => (file, None),
        None => {
            let create = |path: &Path| File::options().write(true).create_new(true).open(path);
            let (file, draft) = draft_builder().make_in(folder_of(&target), create)?.into_parts();
            #[cfg(unix)]
            remove_on_signal(draft.to_path_buf())?;
            (file, Some(draft))
        }
    };
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((Kind::Replacing { file, draft, target }, false))
}

/// The file behind any symbolic links, which need not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| fs::read_link(path).ok().map(|target| folder_of(path).join(target));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".gridtally-");
    builder
}

/// A signal skips destructors, so a thread removes the drafts and then lets the signal act.
#[cfg(unix)]
fn remove_on_signal(draft: PathBuf) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut drafts = DRAFTS.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if drafts.is_empty() {
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        std::thread::spawn(move || {
            if let (Some(signal), Ok(drafts)) = (signals.forever().next(), DRAFTS.lock()) {
                drafts.iter().for_each(|draft| drop(fs::remove_file(draft)));
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
    drafts.push(draft);
    Ok(())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::*;

    /// `None` where the file system has no unnamed files, or there is no `/proc` to name them through.
    pub fn create(folder: &Path) -> Option<File> {
        let file =
            File::from(open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666)).ok()?);
        descriptor_path(&file).exists().then_some(file)
    }

    pub fn give_name(file: &File, target: &Path) -> io::Result<TempPath> {
        let link = |path: &Path| Ok(linkat(CWD, descriptor_path(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?);
        Ok(draft_builder().make_in(folder_of(target), link)?.into_temp_path())
    }

    fn descriptor_path(file: &File) -> PathBuf {
        PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()))
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn give_name(_file: &File, _target: &Path) -> io::Result<TempPath> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
