//! An open input: its first bytes, as UTF-8 text, for detection, and then the rest.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::binary;
use super::blocks::Blocks;
use super::source::{PlainFile, SAMPLE_BYTES, Source, open_bytes};
use crate::error::{Error, Result, stop};
use crate::input::decode::{self, Compression, Stream};
use crate::input::detect::{KnownTable, Sample};
use crate::input::formats::hunspell::{Affixes, affix_file};
use crate::input::formats::{ParquetFile, Sheet};
use crate::input::options::ReadOptions;
use crate::input::place::Place;
use crate::input::{RECORD_LIMIT, formats as convert};

/// The start of an input as text, if it can be seen without using the input up.
pub fn peek_text(source: &mut Source) -> Option<String> {
    let mut head = source.peek()?;
    if let Some(compression) = Compression::detect(&head) {
        let packed = Cursor::new(std::mem::take(&mut head));
        let _ = compression.unpack(Box::new(packed)).ok()?.take(SAMPLE_BYTES as u64).read_to_end(&mut head);
    }
    let (text, _) = Encoding::for_bom(&head).map_or(UTF_8, |(encoding, _)| encoding).decode_with_bom_removal(&head);
    Some(text.into_owned())
}

pub struct Input<'a> {
    pub name: String,
    pub place: Place,
    /// What the user should hear of how it was opened.
    pub notices: Vec<String>,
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
    table: Option<KnownTable>,
    /// With the columns that are wanted, if not all are.
    parquet: Option<(Arc<ParquetFile>, Option<Vec<usize>>)>,
    bytes_read: Arc<AtomicU64>,
}

impl<'a> Input<'a> {
    pub fn open(source: Source<'a>, options: &ReadOptions, bytes_read: &Arc<AtomicU64>) -> Result<Self> {
        let name = source.name();
        let read_affixes =
            |path: PathBuf| Affixes::read(&path).map_err(|error| Error::reading(&path.to_string_lossy(), error));
        let affixes = source.path().and_then(affix_file).map(read_affixes).transpose()?.map(Arc::new);
        let encoding = options.encoding.or(affixes.as_ref().and_then(|affixes| affixes.encoding));
        let (stream, direct) = match source {
            Source::Path(path) => open_bytes(&path).map_err(|error| Error::reading(&name, error))?,
            Source::Reader { stream, .. } => (stream, None),
        };
        let file =
            direct.as_ref().filter(|plain| plain.start == 0).map(|plain| (Arc::clone(&plain.file), plain.length));
        let mut input = Self {
            place: Place::of_text(&name),
            name,
            notices: Vec::new(),
            table: None,
            parquet: None,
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
        if let Some((file, length)) = file.filter(|_| convert::is_parquet(&input.head)) {
            let file = ParquetFile::open(file, length, &input.name, Arc::clone(bytes_read))?;
            (input.place.first_line, input.place.has_line_ends) = (0, Some(Arc::clone(&file.has_line_ends)));
            (input.table, input.parquet, input.direct) = (Some(KnownTable::Plain), Some((file, None)), None);
            return input.fill(SAMPLE_BYTES).map(|()| input);
        }
        // Twice, because a download of a compressed file is often compressed again.
        for _ in 0..2 {
            if let Some(compression) = Compression::detect(&input.head) {
                input.filter(|packed| compression.unpack(packed))?;
            }
        }
        if convert::is_workbook(&input.head) {
            let sheet = convert::read_sheet(input.take_stream(0), options.sheet.as_deref());
            return input.read_sheet(sheet).map(|()| input);
        }
        if convert::is_parquet(&input.head) {
            stop!(
                Unrecognised,
                "{} is Parquet, which is read from its end and so cannot be piped or packed; save it as a file, and name that",
                input.name
            );
        }
        if let Some(what) = binary::known_format(&input.head) {
            stop!(Unrecognised, "{} is {what}", input.name);
        }
        input.decode(encoding)?;
        if let Some(what) = binary::unknown_format(&input.head) {
            stop!(Unrecognised, "{} is {what}", input.name);
        }
        // Either flag says that the text is to be read as it stands.
        if options.records.is_none() && options.delimiter.is_none() {
            input.convert_text(options)?;
        }
        Ok(input)
    }

    fn read_sheet(&mut self, sheet: Result<Sheet>) -> Result<()> {
        let Sheet { name, text, notices } = sheet.map_err(|error| error.at(&self.name))?;
        self.place =
            Place { name: format!("{}[{name}]", self.name), first_line: 1, has_line_ends: Some(Arc::new(true.into())) };
        self.notices = notices;
        self.filter(|_| Ok(Box::new(Cursor::new(text))))
    }

    fn convert_text(&mut self, options: &ReadOptions) -> Result<()> {
        if convert::is_arff(&self.head) {
            self.table = Some(KnownTable::Plain);
            return self.filter(|text| Ok(convert::arff_as_csv(text)));
        }
        let Some(format) = options.subject_formats.and_then(|recognise| recognise(&self.head)) else { return Ok(()) };
        (self.table, self.place.first_line) = (Some(KnownTable::Games), 0);
        if !self.complete {
            return self.filter(|text| Ok(format.stream_as_csv(text)));
        }
        let (table, notice) = format.whole_as_csv(&self.head);
        self.head = table;
        self.notices.extend(notice.map(str::to_owned));
        Ok(())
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
        if let Some((file, wanted)) = self.parquet.take().filter(|_| !self.complete) {
            let header = file.header().get(start..).unwrap_or_default().to_vec();
            return Box::new(Cursor::new(header).chain(file.rows(wanted)));
        }
        let mut head = Cursor::new(std::mem::take(&mut self.head));
        head.set_position(start as u64);
        let rest = std::mem::replace(&mut self.rest, Box::new(io::empty()));
        // Reading on past the end would make a terminal wait for a second Ctrl-D.
        if self.complete { Box::new(head) } else { Box::new(head.chain(rest)) }
    }

    fn fill(&mut self, length: usize) -> Result<()> {
        if let Some((file, _)) = &self.parquet {
            (self.head, self.complete) = file.head(length).map_err(|error| Error::reading(&self.name, error))?;
            return Ok(());
        }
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
            let sample =
                Sample { table: self.table, ..Sample::new(self.sample_text(), self.complete, self.affixes.clone()) };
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
        self.file_size.filter(|_| self.direct.is_none() && self.parquet.is_none() && !self.complete)
    }

    pub fn guessed_windows_1252(&self) -> bool {
        self.guessed_encoding && self.encoding == WINDOWS_1252
    }

    /// A sample of pure ASCII does not tell UTF-8 from Windows-1252.
    pub fn encoding_is_open(&self) -> bool {
        self.guessed_encoding && self.encoding == UTF_8 && self.head.is_ascii()
    }

    /// Whether its text was stored as text, and so has no apostrophe added.
    pub fn has_typed_cells(&self) -> bool {
        self.parquet.is_some()
    }

    /// Lets an input that is stored by columns leave all others empty.
    pub fn read_only(&mut self, columns: Option<&[usize]>) {
        self.parquet.iter_mut().for_each(|(_, wanted)| *wanted = columns.map(<[_]>::to_vec));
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

/// Counts bytes before any decoding, which is what a progress bar compares with a file's size.
struct Counted<'a>(Stream<'a>, Arc<AtomicU64>);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
