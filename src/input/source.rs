//! An open input: its first bytes, as UTF-8, for detection, and then the rest in numbered blocks.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::decode::{self, Compression, Stream};
use super::detect::Sample;
use super::hunspell::{Affixes, affix_file};
use super::{RECORD_LIMIT, binary};
use crate::error::{Error, Result, stop};

pub const SAMPLE_BYTES: usize = 64 << 10;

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
            Self::Path(path) if is_stdin(path) => "<stdin>".to_owned(),
            Self::Path(path) => path.display().to_string(),
            Self::Reader { name, .. } => name.clone(),
        }
    }
}

pub struct PlainFile {
    file: Arc<File>,
    /// The offset of the text that is still to be read.
    start: u64,
    /// Its length when it was opened.
    length: u64,
}

pub struct Input<'a> {
    pub name: String,
    pub encoding: &'static Encoding,
    /// Neither a flag nor a byte-order mark named the encoding.
    guessed_encoding: bool,
    head: Vec<u8>,
    complete: bool,
    rest: Stream<'a>,
    /// Workers read a plain file themselves.
    direct: Option<PlainFile>,
    /// `None` for a pipe.
    file_size: Option<u64>,
    affixes: Option<Arc<Affixes>>,
    bytes_read: Arc<AtomicU64>,
}

impl<'a> Input<'a> {
    pub fn open(source: Source<'a>, encoding: Option<&'static Encoding>, bytes_read: &Arc<AtomicU64>) -> Result<Self> {
        let name = source.name();
        let read_affixes =
            |path: PathBuf| Affixes::read(&path).map_err(|error| Error::reading(&path.to_string_lossy(), error));
        let affixes = source.path().and_then(affix_file).map(read_affixes).transpose()?.map(Arc::new);
        let encoding = encoding.or(affixes.as_ref().and_then(|affixes| affixes.encoding));
        let (stream, direct) = match source {
            Source::Path(path) => open_bytes(&path).map_err(|error| Error::reading(&name, error))?,
            Source::Reader { stream, .. } => (stream, None),
        };
        let mut input = Self {
            name,
            encoding: UTF_8,
            guessed_encoding: false,
            head: Vec::new(),
            complete: false,
            rest: Box::new(Counted(stream, Arc::clone(bytes_read))),
            file_size: direct.as_ref().map(|plain| plain.length),
            direct,
            affixes,
            bytes_read: Arc::clone(bytes_read),
        };
        input.fill(SAMPLE_BYTES)?;
        // Twice, because a download of a compressed file is often compressed again.
        for _ in 0..2 {
            if let Some(compression) = Compression::detect(&input.head) {
                input.filter(|packed| compression.unpack(packed))?;
            }
        }
        if let Some(what) = binary::known_format(&input.head) {
            stop!(Unrecognised, "{} is {what}", input.name);
        }
        input.decode(encoding)?;
        if let Some(what) = binary::unknown_format(&input.head) {
            stop!(Unrecognised, "{} is {what}", input.name);
        }
        Ok(input)
    }

    fn decode(&mut self, chosen: Option<&'static Encoding>) -> Result<()> {
        let marked = Encoding::for_bom(&self.head);
        let named = marked.map(|(encoding, _)| encoding).or(chosen);
        // A character cut by the sample's end is not damage.
        let cut_short = self.head.iter().rev().take(if self.complete { 0 } else { 3 });
        let whole = self.head.len() - cut_short.take_while(|byte| !byte.is_ascii()).count();
        self.guessed_encoding = named.is_none();
        self.encoding = named.unwrap_or_else(|| decode::detect_encoding(&self.head[..whole]));
        if let Some((_, length)) = marked {
            self.head.drain(..length);
            if let Some(plain) = &mut self.direct {
                plain.start += length as u64;
            }
        }
        let encoding = self.encoding;
        if encoding == UTF_8 { Ok(()) } else { self.filter(|text| Ok(decode::to_utf8(text, encoding))) }
    }

    /// Starts again from the first byte, through a decoder.
    fn filter(&mut self, decoder: impl FnOnce(Stream<'a>) -> io::Result<Stream<'a>>) -> Result<()> {
        let whole = self.take_stream(0);
        self.rest = decoder(whole).map_err(|error| Error::reading(&self.name, error))?;
        self.direct = None;
        self.fill(SAMPLE_BYTES)
    }

    fn take_stream(&mut self, start: usize) -> Stream<'a> {
        let mut head = Cursor::new(std::mem::take(&mut self.head));
        head.set_position(start as u64);
        let rest = std::mem::replace(&mut self.rest, Box::new(io::empty()));
        // Reading on past the end would make a terminal wait for a second Ctrl-D.
        if self.complete { Box::new(head) } else { Box::new(head.chain(rest)) }
    }

    fn fill(&mut self, length: usize) -> Result<()> {
        let wanted = length.saturating_sub(self.head.len());
        // Most of a folder's files are tiny, and hundreds are open at once.
        let left = self.direct.as_ref().map_or(usize::MAX, |plain| plain.length as usize + 1);
        self.head.reserve(wanted.min(left));
        let got = (&mut self.rest).take(wanted as u64).read_to_end(&mut self.head);
        self.complete = got.map_err(|error| Error::reading(&self.name, error))? < wanted;
        if self.complete {
            // This closes the file.
            (self.rest, self.direct) = (Box::new(io::empty()), None);
            self.head.shrink_to_fit();
        }
        Ok(())
    }

    /// The start of the input, made long enough to hold its first records if the limit allows.
    pub fn sample(&mut self) -> Result<Sample> {
        loop {
            let sample = Sample::new(self.sample_text(), self.complete, self.affixes.clone());
            if !sample.is_too_short() || self.head.len() > RECORD_LIMIT + SAMPLE_BYTES {
                return Ok(sample);
            }
            self.fill((self.head.len() * 4).min(RECORD_LIMIT + 4 * SAMPLE_BYTES))?;
        }
    }

    /// The sample as text. Each invalid byte becomes one placeholder, so that offsets stay true.
    pub fn sample_text(&self) -> String {
        let mut text = String::with_capacity(self.head.len());
        for piece in self.head.utf8_chunks() {
            text.push_str(piece.valid());
            text.extend(piece.invalid().iter().map(|_| '\u{1A}'));
        }
        text
    }

    /// The text from byte `start` of the sample on, if the sample is the whole input.
    pub fn whole_text(&self, start: usize) -> Option<&[u8]> {
        self.complete.then(|| &self.head[start..])
    }

    /// The size of a file that only one thread at a time can read, because it has to be decoded.
    pub fn decoded_file_size(&self) -> Option<u64> {
        self.file_size.filter(|_| self.direct.is_none() && !self.complete)
    }

    pub fn guessed_windows_1252(&self) -> bool {
        self.guessed_encoding && self.encoding == WINDOWS_1252
    }

    /// A sample of pure ASCII does not tell UTF-8 from Windows-1252.
    pub fn encoding_is_open(&self) -> bool {
        self.guessed_encoding && self.encoding == UTF_8 && self.head.is_ascii()
    }

    pub fn into_stream(mut self) -> impl Read {
        self.take_stream(0)
    }

    /// The input from byte `start` of the sample on.
    pub fn into_blocks(mut self, start: usize) -> Blocks<'a> {
        match self.direct.take().filter(|_| !self.complete) {
            Some(plain) => {
                self.bytes_read.fetch_sub((self.head.len() - start) as u64, Relaxed);
                Blocks::File {
                    plain: PlainFile { start: plain.start + start as u64, ..plain },
                    next: AtomicU64::new(0),
                    bytes_read: self.bytes_read,
                }
            }
            None => Blocks::Stream(Mutex::new((self.take_stream(start), 0))),
        }
    }
}

/// Blocks of equal size, numbered in input order, for many threads to take. A short one is the last.
pub enum Blocks<'a> {
    File { plain: PlainFile, next: AtomicU64, bytes_read: Arc<AtomicU64> },
    Stream(Mutex<(Stream<'a>, u64)>),
}

impl Blocks<'_> {
    pub fn of_text(text: &Arc<str>) -> Self {
        Self::Stream(Mutex::new((Box::new(Cursor::new(Arc::<[u8]>::from(Arc::clone(text)))), 0)))
    }

    /// The offset of the first block in its file.
    pub fn start(&self) -> usize {
        if let Self::File { plain, .. } = self { plain.start as usize } else { 0 }
    }

    /// Fills `buffer` with the next block. Returns its number and its length.
    pub fn read(&self, buffer: &mut [u8]) -> (u64, io::Result<usize>) {
        match self {
            Self::File { plain, next, bytes_read } => {
                let number = next.fetch_add(1, Relaxed);
                let offset = plain.start + number * buffer.len() as u64;
                let length = read_fully(buffer, |part, done| read_at(&plain.file, part, offset + done as u64));
                bytes_read.fetch_add(*length.as_ref().unwrap_or(&0) as u64, Relaxed);
                let ends_early = |length: &usize| *length < buffer.len() && offset + (*length as u64) < plain.length;
                (number, if length.as_ref().is_ok_and(ends_early) { Err(shrunk()) } else { length })
            }
            Self::Stream(shared) => {
                let mut guard = shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                let (stream, next) = &mut *guard;
                let length = read_fully(buffer, |part, _| stream.read(part));
                if !matches!(length, Ok(length) if length == buffer.len()) {
                    *stream = Box::new(io::empty());
                }
                *next += 1;
                (*next - 1, length)
            }
        }
    }
}

fn read_fully(buffer: &mut [u8], mut read: impl FnMut(&mut [u8], usize) -> io::Result<usize>) -> io::Result<usize> {
    let mut done = 0;
    while done < buffer.len() {
        match read(&mut buffer[done..], done) {
            Ok(0) => break,
            Ok(length) => done += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(done)
}

#[cfg(unix)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, buffer, offset)
}

fn open_bytes(path: &Path) -> io::Result<(Stream<'static>, Option<PlainFile>)> {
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

fn shrunk() -> io::Error {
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

/// Counts bytes before any decoding, which is what a progress bar compares with a file's size.
struct Counted<'a>(Stream<'a>, Arc<AtomicU64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
