//! Where an input's bytes come from: a file, standard input or a caller's reader.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::first_file_below;
use super::positioned::read_at;
use crate::input::decode::Stream;

pub const SAMPLE_BYTES: usize = 64 << 10;
pub const STDIN_NAME: &str = "<stdin>";

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// An input that is not open yet.
pub enum Source<'a> {
    /// `-` is standard input.
    Path(PathBuf),
    Reader {
        name: String,
        stream: Stream<'a>,
    },
}

impl Source<'_> {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Path(path) if is_stdin(path) => STDIN_NAME.to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Reader { name, .. } => name.clone(),
        }
    }

    /// The first bytes, which can still be read afterwards. Whatever goes wrong is told when they are.
    pub(super) fn peek(&mut self) -> Option<Vec<u8>> {
        let (name, mut head) = (self.name(), Vec::new());
        let mut stream = match self {
            Self::Path(path) if is_stdin(path) && io::stdin().is_terminal() => return None,
            Self::Path(folder) if folder.is_dir() => return Self::Path(first_file_below(folder)?).peek(),
            Self::Path(path) => match open_bytes(path).ok()? {
                (stream, None) => stream,
                (_, Some(plain)) => {
                    head.resize(SAMPLE_BYTES.min(plain.length as usize), 0);
                    let length = read_at(&plain.file, &mut head, plain.start).ok()?;
                    return Some(head[..length].to_vec());
                }
            },
            Self::Reader { stream, .. } => std::mem::replace(stream, Box::new(io::empty())),
        };
        let rest: Stream = match (&mut stream).take(SAMPLE_BYTES as u64).read_to_end(&mut head) {
            Ok(SAMPLE_BYTES) => stream,
            Ok(_) => Box::new(io::empty()),
            Err(error) => Box::new(Failed(Some(error))),
        };
        *self = Self::Reader { name, stream: Box::new(Cursor::new(head.clone()).chain(rest)) };
        Some(head)
    }
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

pub struct PlainFile {
    pub(super) file: Arc<File>,
    /// The offset of the text that is still to be read.
    pub(super) start: u64,
    /// Its length when it was opened.
    pub(super) length: u64,
}

pub(super) fn open_bytes(path: &Path) -> io::Result<(Stream<'static>, Option<PlainFile>)> {
    let mut file = match is_stdin(path) {
        #[cfg(unix)]
        true => File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?),
        #[cfg(not(unix))]
        true => return Ok((Box::new(io::stdin()), None)),
        false => File::open(path)?,
    };
    let metadata = file.metadata()?;
    if metadata.is_file() {
        let start = if is_stdin(path) { file.stream_position()? } else { 0 };
        let (file, length) = (Arc::new(file), metadata.len());
        let stream = Measured { file: Arc::clone(&file), left: length.saturating_sub(start) };
        return Ok((Box::new(stream), Some(PlainFile { file, start, length })));
    }
    // A roomier pipe lets the writer run on while a block is judged. Failure only costs speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
    Ok((Box::new(file), None))
}

pub(super) fn shrunk() -> io::Error {
    io::Error::other("it became shorter while it was being read; run again once nothing is writing it")
}

/// A file that must not end before the bytes that it had when it was opened.
struct Measured {
    file: Arc<File>,
    left: u64,
}

impl Read for Measured {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        if length == 0 && !buffer.is_empty() && self.left > 0 {
            return Err(shrunk());
        }
        self.left = self.left.saturating_sub(length as u64);
        Ok(length)
    }
}
