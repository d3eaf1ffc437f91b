//! An open output: standard output, a device, a pipe, or the draft of a file.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::compression::{Codec, Compressor};
use super::replacement::Replacement;
use crate::error::{Error, Result};

/// Paths below these stand for a stream that is open already. It is written straight, even if it leads to a file.
const DESCRIPTOR_PATHS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Where one output goes. It has no buffer, so it should be given large pieces.
pub struct Destination {
    /// What messages call it.
    name: String,
    is_terminal: bool,
    /// Whether the run goes on for its other outputs if the reader of this one goes away.
    may_lose_reader: bool,
    compressor: Option<Mutex<Compressor>>,
    stream: Mutex<OutputStream>,
}

enum OutputStream {
    Straight(Box<dyn Write + Send>),
    Replacing(Replacement),
}

impl Destination {
    /// Opens `path`, or standard output for `None` or `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) if path != Path::new("-") => {
                let name = path.display().to_string();
                Self::open_path(path, &name).map_err(|error| Error::writing(&name, error))
            }
            _ => {
                let name = "standard output";
                let stdout = unbuffered_stdout().map_err(|error| Error::writing(name, error))?;
                Ok(Self { is_terminal: io::stdout().is_terminal(), ..Self::new(name, OutputStream::Straight(stdout)) })
            }
        }
    }

    fn open_path(path: &Path, name: &str) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_descriptor = DESCRIPTOR_PATHS.iter().any(|prefix| path.starts_with(prefix));
        if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = File::options().append(true).open(path)?;
            return Ok(Self {
                is_terminal: file.is_terminal(),
                ..Self::new(name, OutputStream::Straight(Box::new(file)))
            });
        }
        Ok(Self::new(name, OutputStream::Replacing(Replacement::create(path, existing.as_ref())?)))
    }

    fn new(name: &str, stream: OutputStream) -> Self {
        Self {
            name: name.to_owned(),
            is_terminal: false,
            may_lose_reader: false,
            compressor: None,
            stream: Mutex::new(stream),
        }
    }

    /// This destination with all that is written to it compressed, if a `codec` is given.
    pub fn compressed(self, codec: Option<Codec>) -> Result<Self> {
        let compressor = codec.map(Compressor::new).transpose().map_err(|error| Error::writing(&self.name, error))?;
        Ok(Self { compressor: compressor.map(Mutex::new), ..self })
    }

    /// Whether it is a file that is put in place at the end, and so is lost if the run ends early.
    pub fn is_replaced(&mut self) -> bool {
        matches!(self.stream.get_mut(), Ok(OutputStream::Replacing(_)))
    }

    /// Makes a closed pipe no reason to stop. What is written after it has closed is dropped.
    pub fn outlive_reader(&mut self) {
        self.may_lose_reader = true;
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let Some(compressor) = &self.compressor else { return self.write_as_they_are(bytes) };
        let mut compressor = compressor.lock().unwrap_or_else(PoisonError::into_inner);
        self.write_as_they_are(&compressor.compress(bytes).map_err(|error| Error::writing(&self.name, error))?)
    }

    fn write_as_they_are(&self, bytes: &[u8]) -> Result<()> {
        let written = match &mut *self.stream.lock().unwrap_or_else(PoisonError::into_inner) {
            OutputStream::Straight(stream) => stream.write_all(bytes),
            OutputStream::Replacing(replacement) => replacement.write_all(bytes),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.may_lose_reader => Ok(()),
            written => written.map_err(|error| Error::writing(&self.name, error)),
        }
    }

    /// Puts the file in place. Dropping the destination instead leaves the old file, and no trace of the new.
    pub fn finish(mut self) -> Result<()> {
        if let Some(compressor) = self.compressor.take() {
            let rest = compressor.into_inner().unwrap_or_else(PoisonError::into_inner).finish();
            self.write_as_they_are(&rest.map_err(|error| Error::writing(&self.name, error))?)?;
        }
        let finished = match self.stream.into_inner().unwrap_or_else(PoisonError::into_inner) {
            OutputStream::Straight(mut stream) => stream.flush(),
            OutputStream::Replacing(replacement) => replacement.put_in_place(),
        };
        finished.map_err(|error| Error::writing(&self.name, error))
    }
}

/// Rust's own standard output buffers by lines, which only costs time when whole chunks are written.
fn unbuffered_stdout() -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    return Ok(Box::new(File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?)));
    #[cfg(not(unix))]
    return Ok(Box::new(io::stdout()));
}
