//! An open input: its first bytes as UTF-8 text, for detection, and then the rest.
//!
//! [`Input::open`] looks at the head of the bytes and takes off one wrapping at a time. Each step that finds one starts
//! again from the first byte, through a decoder, so that the next step sees a new head:
//!
//! ```text
//! bytes -> decompress -> decode to UTF-8 -> convert ARFF -------------------> text
//!   |          |
//!   |          +-> a workbook: convert one sheet -------------------------> text
//!   +-> a Parquet file: convert its rows ---------------------------------> text
//! ```

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::binary;
use super::blocks::BlockReader;
use super::file::{OpenedPath, open_path};
use super::source::{InputSource, split_off_sheet};
use super::text::{InputText, SAMPLE_BYTES};
use crate::error::{Error, Result, stop};
use crate::input::convert::{self, ParquetFile};
use crate::input::decode::{self, Compression, Stream};
use crate::input::detect::{KnownFormat, Sample};
use crate::input::formats::hunspell::{Affixes, affix_file};
use crate::input::layout::{FolderColumns, encoding_in_text};
use crate::input::limits::RECORD_LIMIT;
use crate::input::options::ReadOptions;
use crate::input::place::InputPlace;
use crate::text::shell_word;

/// A download of a compressed file is often compressed again.
const MAX_COMPRESSIONS: usize = 2;

/// A sample that is too short to hold a few records is made this many times as long.
const SAMPLE_GROWTH: usize = 4;
/// A sample that is longer than this holds the longest record, and grows no further.
const AMPLE_SAMPLE_BYTES: usize = RECORD_LIMIT + SAMPLE_BYTES;
/// A sample never grows beyond this.
const MAX_SAMPLE_BYTES: usize = RECORD_LIMIT + SAMPLE_GROWTH * SAMPLE_BYTES;

/// How many bytes of a UTF-8 character the end of the head can cut off from the rest of it.
const MAX_PARTIAL_CHARACTER: usize = 3;

/// Stands for an invalid byte in a sample. It is ASCII's "substitute", and takes one byte itself.
const INVALID_BYTE_PLACEHOLDER: char = '\u{1A}';

/// An input that is open, and whose text is UTF-8 but for any damage.
pub struct Input<'a> {
    /// What messages call the input.
    pub name: String,
    pub place: InputPlace,
    /// What the user should hear about the way in which it was opened.
    pub notices: Vec<String>,
    /// The encoding that the text had.
    pub encoding: &'static Encoding,
    /// Whether the encoding was guessed, because no flag, byte-order mark or `.aff` file named it.
    is_encoding_guessed: bool,
    text: InputText<'a>,
    /// The size of the file as it is stored. A pipe has none.
    file_size: Option<u64>,
    /// What the `.aff` file beside a dictionary says.
    affixes: Option<Arc<Affixes>>,
    folder_columns: FolderColumns,
    /// The name of the sheet that is read, if the input is a workbook.
    sheet: Option<String>,
    /// Set if the text's layout is known, so that detection need not look for it.
    known_format: Option<KnownFormat>,
    /// Whether even the columns that no job reads are needed.
    keeps_record_text: bool,
    bytes_read: Arc<AtomicU64>,
}

/// Opening.
impl<'a> Input<'a> {
    /// Opens `source` and reads its head. Every byte that is read from it is added to `bytes_read`.
    pub fn open(source: InputSource<'a>, options: &ReadOptions, bytes_read: &Arc<AtomicU64>) -> Result<Self> {
        let name = source.name();
        let affixes = read_affixes(&source)?;
        let folder_columns = source.path().map(FolderColumns::of_file).unwrap_or_default();
        let own_sheet = source.path().and_then(|path| split_off_sheet(path).1).map(str::to_owned);
        let (stream, plain_file) = match source {
            InputSource::Path(path) => {
                let OpenedPath { stream, plain_file } =
                    open_path(split_off_sheet(&path).0).map_err(|error| Error::reading(&name, error))?;
                (stream, plain_file)
            }
            InputSource::Reader { stream, .. } => (stream, None),
        };
        let file_size = plain_file.as_ref().map(|plain| plain.length);
        // Parquet is read by offsets from the file's start, so it needs a whole regular file.
        let whole_file = plain_file.as_ref().filter(|plain| plain.start == 0).map(|plain| Arc::clone(&plain.file));
        let counted = Box::new(CountingReader { stream, bytes_read: Arc::clone(bytes_read) });
        let mut input = Self {
            text: InputText::of_stream(counted, plain_file).map_err(|error| Error::reading(&name, error))?,
            place: InputPlace::of_text(&name),
            name,
            notices: Vec::new(),
            encoding: UTF_8,
            is_encoding_guessed: false,
            file_size,
            affixes,
            folder_columns,
            sheet: None,
            known_format: None,
            keeps_record_text: options.keeps_record_text,
            bytes_read: Arc::clone(bytes_read),
        };
        if let Some((file, length)) = whole_file.zip(file_size)
            && convert::is_parquet(input.text.head())
        {
            input.convert_parquet(file, length)?;
        } else {
            input.take_off_wrappings(options, own_sheet.as_deref())?;
        }
        if own_sheet.is_some() && input.sheet.is_none() {
            stop!(Usage, "{} names a sheet, but the file is not a workbook", input.name);
        }
        input.warn_of_unused_flags(options);
        Ok(input)
    }

    fn convert_parquet(&mut self, file: Arc<File>, length: u64) -> Result<()> {
        let file = ParquetFile::open(file, length, &self.name, Arc::clone(&self.bytes_read))?;
        self.place = InputPlace::of_parquet(&self.name, Arc::clone(&file.cells_have_line_ends));
        self.known_format = Some(KnownFormat::Parquet);
        self.text = InputText::of_parquet(file).map_err(|error| self.read_error(error))?;
        Ok(())
    }

    /// Takes the wrappings off anything that is not a Parquet file. `own_sheet` is one that the input's name gives.
    fn take_off_wrappings(&mut self, options: &ReadOptions, own_sheet: Option<&str>) -> Result<()> {
        self.decompress()?;
        if convert::is_workbook(self.text.head()) {
            return self.convert_workbook(own_sheet, options);
        }
        self.refuse_known_binary_format()?;
        let affix_encoding = self.affixes.as_ref().and_then(|affixes| affixes.encoding);
        let own_encoding = || encoding_in_text(self.text.head(), options.subject_formats?);
        self.decode(options.encoding.or(affix_encoding).or_else(own_encoding))?;
        // This check comes after decoding, because UTF-16 is full of control bytes.
        if let Some(description) = binary::describe_by_control_bytes(self.text.head()) {
            stop!(Unrecognised, "{} is {description}", self.name);
        }
        // Either flag says that the text is to be read as it stands.
        if options.records.is_none() && options.delimiter.is_none() {
            self.recognise_text_format(options)?;
        }
        Ok(())
    }

    fn decompress(&mut self) -> Result<()> {
        for _ in 0..MAX_COMPRESSIONS {
            let Some(compression) = Compression::detect(self.text.head()) else { break };
            let unpacked = compression.unpack(self.text.take_stream()).map_err(|error| self.read_error(error))?;
            self.restart_with(unpacked)?;
        }
        Ok(())
    }

    fn convert_workbook(&mut self, own_sheet: Option<&str>, options: &ReadOptions) -> Result<()> {
        let wanted = own_sheet.or(options.sheet.as_deref());
        let sheet = convert::read_sheet(self.text.take_stream(), wanted).map_err(|error| error.at(&self.name))?;
        let workbook = if own_sheet.is_some() { self.name.rsplit_once('[').unwrap_or_default().0 } else { &self.name };
        self.place = InputPlace::of_sheet(workbook, &sheet.name);
        self.sheet = Some(sheet.name);
        self.notices = sheet.notices;
        self.restart_with(Box::new(Cursor::new(sheet.csv)))
    }

    fn refuse_known_binary_format(&self) -> Result<()> {
        if convert::is_parquet(self.text.head()) {
            stop!(
                Unrecognised,
                "{} is Parquet, which is read from its end and so cannot be piped or packed; save it as a file, and name that",
                self.name
            );
        }
        if let Some(description) = binary::describe_by_signature(self.text.head()) {
            stop!(Unrecognised, "{} is {description}", self.name);
        }
        Ok(())
    }

    /// Turns the text into UTF-8. A byte-order mark wins over the `chosen` encoding, and that wins over a guess.
    fn decode(&mut self, chosen: Option<&'static Encoding>) -> Result<()> {
        if let Some((marked, mark_length)) = Encoding::for_bom(self.text.head()) {
            self.encoding = marked;
            self.text.skip(mark_length);
        } else if let Some(chosen) = chosen {
            self.encoding = chosen;
        } else {
            self.encoding = decode::guess_encoding(self.head_without_partial_character());
            self.is_encoding_guessed = true;
        }
        if self.encoding != UTF_8 {
            let decoded = decode::to_utf8(self.text.take_stream(), self.encoding);
            self.restart_with(decoded)?;
        }
        Ok(())
    }

    /// The head without any last character that its end may have cut, since that would look like damage.
    fn head_without_partial_character(&self) -> &[u8] {
        let head = self.text.head();
        if self.text.is_complete() {
            return head;
        }
        let partial = head.iter().rev().take(MAX_PARTIAL_CHARACTER).take_while(|byte| !byte.is_ascii());
        &head[..head.len() - partial.count()]
    }

    /// Converts the text to CSV if it is ARFF, and notes if it is in a format of the subject.
    fn recognise_text_format(&mut self, options: &ReadOptions) -> Result<()> {
        if convert::is_arff(self.text.head()) {
            self.known_format = Some(KnownFormat::Arff);
            let csv = convert::arff_as_csv(self.text.take_stream());
            self.restart_with(csv)?;
        } else if let Some(recognise) = options.subject_formats {
            self.known_format = recognise(self.text.head()).map(KnownFormat::Subject);
        }
        Ok(())
    }

    /// Names the flags that mean nothing for this kind of input. They are no error, since others may need them.
    fn warn_of_unused_flags(&mut self, options: &ReadOptions) {
        let is_fixed = self.known_format.is_some();
        let flags = [
            ("--sheet", options.sheet.is_some() && self.sheet.is_none()),
            ("--encoding", options.encoding.is_some() && !self.is_stored_as_text()),
            ("--delimiter", options.delimiter.is_some() && is_fixed),
            ("--records", options.records.is_some() && is_fixed),
            ("--no-header", options.header == Some(false) && is_fixed),
            ("--skip-lines", options.skip_lines.is_some_and(|lines| lines > 0) && is_fixed),
        ];
        let kind =
            self.known_format.map_or(if self.sheet.is_some() { "a workbook" } else { "text" }, KnownFormat::name);
        for (flag, _) in flags.into_iter().filter(|&(_, is_unused)| is_unused) {
            self.notices.push(format!("{flag} has no effect on {kind}"));
        }
    }

    /// Makes `decoded` the input's text, and reads its head.
    fn restart_with(&mut self, decoded: Stream<'a>) -> Result<()> {
        self.text = InputText::of_stream(decoded, None).map_err(|error| self.read_error(error))?;
        Ok(())
    }

    fn read_error(&self, error: io::Error) -> Error {
        Error::reading(&self.name, error)
    }
}

/// Reads the `.aff` file that belongs to `source`, if that is a Hunspell dictionary with one beside it.
fn read_affixes(source: &InputSource) -> Result<Option<Arc<Affixes>>> {
    let Some(path) = source.path().and_then(affix_file) else { return Ok(None) };
    let affixes = Affixes::read(&path).map_err(|error| Error::reading(&path.to_string_lossy(), error))?;
    Ok(Some(Arc::new(affixes)))
}

/// Reading.
impl<'a> Input<'a> {
    /// The start of the input, made long enough to hold its first records if the limit on a record allows.
    pub fn sample(&mut self) -> Result<Sample> {
        loop {
            let mut sample = Sample::new(self.sample_text(), self.text.is_complete(), self.affixes.clone());
            sample.format = self.known_format;
            sample.folder_columns = self.folder_columns.clone();
            let length = self.text.head().len();
            if !sample.is_too_short() || length > AMPLE_SAMPLE_BYTES {
                return Ok(sample);
            }
            let longer = (length * SAMPLE_GROWTH).min(MAX_SAMPLE_BYTES);
            self.text.grow_head(longer).map_err(|error| self.read_error(error))?;
        }
    }

    /// The sample as text. Each invalid byte becomes one placeholder, so that offsets in it are offsets in the input.
    pub fn sample_text(&self) -> String {
        let head = self.text.head();
        if let Ok(text) = simdutf8::basic::from_utf8(head) {
            return text.to_owned();
        }
        let mut text = String::with_capacity(head.len());
        for piece in head.utf8_chunks() {
            text.push_str(piece.valid());
            text.extend(std::iter::repeat_n(INVALID_BYTE_PLACEHOLDER, piece.invalid().len()));
        }
        text
    }

    /// The text from the offset `start` of the sample on, if the sample is the whole input.
    pub fn whole_text(&self, start: usize) -> Option<&[u8]> {
        self.text.is_complete().then(|| &self.text.head()[start..])
    }

    /// The stored size of a file that only one thread at a time can read, because it has to be decoded. It is `None`
    /// for any other input.
    pub fn size_if_read_in_turn(&self) -> Option<u64> {
        if self.text.must_be_read_in_turn() { self.file_size } else { None }
    }

    /// Whether the text is read as Windows-1252 only because it is not UTF-8.
    pub fn guessed_windows_1252(&self) -> bool {
        self.is_encoding_guessed && self.encoding == WINDOWS_1252
    }

    /// Whether the input may yet turn out to be Windows-1252. A sample of pure ASCII does not tell that from UTF-8.
    pub fn is_encoding_undecided(&self) -> bool {
        self.is_encoding_guessed && self.encoding == UTF_8 && self.text.head().is_ascii()
    }

    fn is_stored_as_text(&self) -> bool {
        self.sheet.is_none() && !self.text.is_parquet()
    }

    /// The flag that makes another run open this input in the same way, if there is a choice.
    pub fn opening_flag(&self) -> Option<String> {
        if let Some(sheet) = &self.sheet {
            return Some(format!("--sheet={}", shell_word(sheet)));
        }
        let is_known = self.is_stored_as_text() && (self.text.is_complete() || !self.is_encoding_undecided());
        is_known.then(|| format!("--encoding {}", self.encoding.name().to_lowercase()))
    }

    /// For each column, whether it was stored as numbers. Only Parquet says so, and for other inputs this is empty.
    pub fn number_columns(&self) -> Vec<bool> {
        self.text.parquet_file().map(ParquetFile::number_columns).unwrap_or_default()
    }

    /// Whether the cells were stored with their types. An apostrophe at the start of such a cell is part of its text,
    /// and not the guard that CSV output puts there.
    pub fn has_typed_cells(&self) -> bool {
        self.text.is_parquet()
    }

    /// What messages call the input's format, if it is one of a subject's own.
    pub fn subject_format_name(&self) -> Option<&'static str> {
        if let Some(KnownFormat::Subject(format)) = self.known_format { Some(format.name()) } else { None }
    }

    /// Says which columns the job uses, or `None` for all. An input that is stored by columns leaves the others empty.
    pub fn select_columns(&mut self, columns: Option<&[usize]>) {
        if !self.keeps_record_text {
            self.text.select_columns(columns);
        }
    }

    /// The whole text, for one reader.
    pub fn into_stream(self) -> impl Read {
        self.text.into_stream(0)
    }

    /// The text from the offset `start` of the sample on, for the workers.
    pub fn into_blocks(self, start: usize) -> BlockReader<'a> {
        self.text.into_blocks(start, self.bytes_read)
    }
}

/// Counts bytes before any decoding, which is what the progress bar compares with a file's size.
struct CountingReader<'a> {
    stream: Stream<'a>,
    bytes_read: Arc<AtomicU64>,
}

impl Read for CountingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(length)
    }
}
