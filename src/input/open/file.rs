//! Opens a path, which may be a regular file, a pipe or a device.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::source::is_stdin;
use crate::input::decode::Stream;

/// The size that a pipe is asked to have. It is the most that Linux allows an ordinary user by default.
#[cfg(target_os = "linux")]
const PIPE_BYTES: usize = 1 << 20;

/// A regular file, which several threads can read at once, each at its own offset.
pub struct PlainFile {
    pub file: Arc<File>,
    /// The offset at which the text starts.
    pub start: u64,
    /// The file's length when it was opened.
    pub length: u64,
}

/// The ways to read what a path names.
pub struct OpenedPath {
    pub stream: Stream<'static>,
    /// The same bytes, if they are in a regular file.
    pub plain_file: Option<PlainFile>,
}

/// Opens a path. Standard input is opened as a file where that is possible, so that `< games.txt` is as quick as the
/// file's name.
pub fn open_path(path: &Path) -> io::Result<OpenedPath> {
    let mut file = if is_stdin(path) {
        #[cfg(not(unix))]
        return Ok(OpenedPath { stream: Box::new(io::stdin()), plain_file: None });
        #[cfg(unix)]
        File::from(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?)
    } else {
        File::open(path)?
    };
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        // A larger pipe lets the writer run on while a block is processed. A failure costs only speed.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, PIPE_BYTES);
        return Ok(OpenedPath { stream: Box::new(file), plain_file: None });
    }
    // Another program may have read a part of standard input already.
    let start = if is_stdin(path) { file.stream_position()? } else { 0 };
    let length = metadata.len();
    let file = Arc::new(file);
    let stream = LengthCheckedFile { file: Arc::clone(&file), bytes_left: length.saturating_sub(start) };
    Ok(OpenedPath { stream: Box::new(stream), plain_file: Some(PlainFile { file, start, length }) })
}

/// The error for a file that ends before the length that it had when it was opened.
pub fn shrunk_error() -> io::Error {
    io::Error::other("it became shorter while it was being read; run again once nothing is writing it")
}

/// Reads a file, and fails if it has shrunk since it was opened.
struct LengthCheckedFile {
    file: Arc<File>,
    bytes_left: u64,
}

impl Read for LengthCheckedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        if length == 0 && !buffer.is_empty() && self.bytes_left > 0 {
            return Err(shrunk_error());
        }
        self.bytes_left = self.bytes_left.saturating_sub(length as u64);
        Ok(length)
    }
}
