//! Where bytes go. A regular file is replaced once the run is done. Devices and pipes are written straight.

mod replacement;

#[cfg(unix)]
mod signals;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use same_file::Handle;

use self::replacement::Replacement;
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
    Replacing(Replacement),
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
        matches!(self.kind.get_mut(), Ok(Kind::Replacing(_)))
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
            Kind::Replacing(file) => file.write_all(bytes),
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
            Kind::Replacing(file) => file.put_in_place(),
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
    Ok((Kind::Replacing(Replacement::create(path, existing.as_ref())?), false))
}
