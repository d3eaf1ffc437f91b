//! Shows the start of an input before the run begins, as when the first game of an SGF file decides the rules.
//!
//! Nothing here reports an error. Whatever is wrong with the input is reported when it is really read.

use std::io::{self, Cursor, IsTerminal, Read};

use encoding_rs::UTF_8;

use super::file::{OpenedPath, PlainFile, open_path};
use super::folder::first_file_below;
use super::positioned::read_at;
use super::source::{InputSource, is_stdin};
use super::text::SAMPLE_BYTES;
use crate::input::decode::{Compression, Stream};
use crate::input::layout::{RecogniseFormat, encoding_in_text};

/// The start of an input as text, if it can be seen. The input can still be read from its first byte afterwards.
pub fn peek_text(source: &mut InputSource, recognise: RecogniseFormat) -> Option<String> {
    let mut head = peek_bytes(source)?;
    if let Some(compression) = Compression::detect(&head) {
        let packed = Cursor::new(std::mem::take(&mut head));
        let unpacked = compression.unpack(Box::new(packed)).ok()?;
        // The packed bytes are only the start of the file, so an error at their end is to be expected.
        let _ = unpacked.take(SAMPLE_BYTES as u64).read_to_end(&mut head);
    }
    // `decode` obeys a byte-order mark, so this reads UTF-16 too.
    let (text, ..) = encoding_in_text(&head, recognise).unwrap_or(UTF_8).decode(&head);
    Some(text.into_owned())
}

/// The first bytes of `source`. Bytes cannot be put back into a pipe, so such a source is replaced by a reader that
/// gives them again.
fn peek_bytes(source: &mut InputSource) -> Option<Vec<u8>> {
    let name = source.name();
    let mut stream = match source {
        InputSource::Path(path) if is_stdin(path) && io::stdin().is_terminal() => return None,
        InputSource::Path(folder) if folder.is_dir() => {
            return peek_bytes(&mut InputSource::Path(first_file_below(folder)?));
        }
        InputSource::Path(path) => match open_path(path).ok()? {
            OpenedPath { plain_file: Some(plain_file), .. } => return peek_file(&plain_file),
            OpenedPath { stream, .. } => stream,
        },
        InputSource::Reader { stream, .. } => std::mem::replace(stream, Box::new(io::empty())),
    };
    let mut head = Vec::new();
    let rest: Stream = match (&mut stream).take(SAMPLE_BYTES as u64).read_to_end(&mut head) {
        Ok(SAMPLE_BYTES) => stream,
        Ok(_) => Box::new(io::empty()),
        Err(error) => Box::new(DeferredError(Some(error))),
    };
    *source = InputSource::Reader { name, stream: Box::new(Cursor::new(head.clone()).chain(rest)) };
    Some(head)
}

fn peek_file(plain_file: &PlainFile) -> Option<Vec<u8>> {
    let mut head = vec![0; SAMPLE_BYTES.min(plain_file.length as usize)];
    let length = read_at(&plain_file.file, &mut head, plain_file.start).ok()?;
    head.truncate(length);
    Some(head)
}

/// A reader that fails once, with an error that was met while peeking.
struct DeferredError(Option<io::Error>);

impl Read for DeferredError {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0.take() {
            Some(error) => Err(error),
            None => Ok(0),
        }
    }
}
