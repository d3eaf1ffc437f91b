//! The flags that commands share.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use super::choices::FormatChoice;
use super::extension::Extension;
use crate::engine::Inputs;
use crate::game::read::formats;
use crate::input::{self, InputSource, ReadOptions};
use crate::output::Query;

/// Keeps the product of a width and a height far from overflowing.
const MAX_SIDE: usize = 4096;

// The doc comments are the text of `--help`, so their brackets are not links.
#[allow(rustdoc::broken_intra_doc_links)]
#[derive(Args)]
pub struct InputFlags {
    /// Input files or folders [default: standard input]
    ///
    /// A file may be text, CSV, JSON, Parquet or a workbook, and compressed with gzip or zstd. book.xlsx[Sheet] names a
    /// sheet, and - is standard input.
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The text encoding, such as utf-8, utf-16le, latin1 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = input::encoding_named, help_heading = "Input")]
    encoding: Option<&'static Encoding>,

    /// What separates a table's fields: one character, tab, space, or none [default: detected]
    #[arg(long, short, value_name = "CHAR", value_parser = parse_delimiter, help_heading = "Input")]
    delimiter: Option<u8>,

    /// The first row names the columns
    #[arg(long, overrides_with = "no_header", help_heading = "Input")]
    header: bool,

    /// The first row is a record
    #[arg(long, help_heading = "Input")]
    no_header: bool,

    /// Skip this many lines at the top of each input [default: a title is detected]
    #[arg(long, value_name = "N", help_heading = "Input")]
    skip_lines: Option<usize>,

    /// What the records are: lines, blocks, or in JSON columns or a path such as .games[] [default: detected]
    #[arg(long, value_name = "WHERE", help_heading = "Input")]
    records: Option<String>,

    /// A workbook's sheet, by name or by number from 1 [default: the first that has cells]
    #[arg(long, value_name = "NAME_OR_NUMBER", help_heading = "Input")]
    sheet: Option<String>,

    /// The columns that name a record, by name or by position from 1, or `file`
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Input")]
    id: Vec<String>,

    /// Copy input columns, or `file`, into the rows
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Output")]
    pub keep: Vec<String>,

    /// List every bad record in this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub rejects: Option<PathBuf>,

    /// Stop at the first bad record
    #[arg(long, help_heading = "Input")]
    pub strict: bool,

    /// Only show how the input will be read
    ///
    /// It prints the flags that fix this reading, the first records as they were understood, and the unused columns.
    #[arg(long, help_heading = "Input")]
    explain: bool,
}

impl InputFlags {
    pub fn inputs(&self) -> Inputs<'static> {
        let options = ReadOptions {
            encoding: self.encoding,
            delimiter: self.delimiter,
            header: if self.header || self.no_header { Some(self.header) } else { None },
            id: self.id.clone(),
            skip_lines: self.skip_lines,
            records: self.records.clone(),
            sheet: self.sheet.clone(),
            subject_formats: Some(formats::recognise),
            ..ReadOptions::default()
        };
        Inputs { sources: sources(&self.files), options, only_explains: self.explain }
    }
}

/// The sources to read. Without any files, that is standard input.
pub fn sources(files: &[PathBuf]) -> Vec<InputSource<'static>> {
    let paths = if files.is_empty() { vec!["-".into()] } else { files.to_vec() };
    paths.into_iter().map(InputSource::Path).collect()
}

#[derive(Args)]
pub struct DestinationFlags {
    /// Write to this file: .csv, .jsonl or .parquet
    ///
    /// The file is replaced only once the run is done. A name that ends in .gz or .zst compresses it.
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// The output's format [default: csv, or what -o ends in: .jsonl or .parquet; table for a summary on a terminal]
    #[arg(long, help_heading = "Output")]
    pub format: Option<FormatChoice>,

    /// Put no apostrophe before text that a spreadsheet would run as a formula
    #[arg(long, help_heading = "Output")]
    pub raw: bool,
}

impl DestinationFlags {
    /// For a command that writes a page or a drawing. The format is set so that none is taken from the file's name.
    pub fn for_text(output: Option<PathBuf>) -> Self {
        Self { output, format: Some(FormatChoice::Csv), raw: false }
    }

    /// The format that a flag or the file's name asks for.
    pub fn format(&self) -> Option<FormatChoice> {
        self.format.or(self.extension().format())
    }

    pub fn extension(&self) -> Extension<'_> {
        Extension::of(self.output.as_deref())
    }
}

#[derive(Args)]
pub struct OutputFlags {
    #[command(flatten)]
    pub destination: DestinationFlags,

    /// Print the main counts instead of rows
    #[arg(long, short, conflicts_with = "by", help_heading = "Output")]
    summary: bool,

    /// Count by these columns instead of listing rows
    ///
    /// They may be columns of the output or of the input, or `file`.
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Output")]
    by: Vec<String>,

    /// List only these columns, in this order
    ///
    /// They may be columns of the output or of the input, or `file`.
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Output")]
    select: Vec<String>,

    /// Keep only rows where this holds, as in 'problem!='
    ///
    /// The signs are =, !=, <, <=, > and >=. 'result=A|B' takes either value. The flag may be repeated.
    #[arg(long = "where", value_name = "CONDITION", help_heading = "Output")]
    conditions: Vec<String>,

    /// Keep only the first row with each value of these columns
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Output")]
    unique: Vec<String>,
}

impl OutputFlags {
    pub fn query(&self) -> Query {
        Query {
            select: self.select.clone(),
            keep: Vec::new(),
            conditions: self.conditions.clone(),
            unique: self.unique.clone(),
            by: self.by.clone(),
            summary: self.summary,
        }
    }
}

#[derive(Args)]
pub struct ReportFlag {
    /// Also write a report: one HTML page of charts
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,
}

fn parse_delimiter(text: &str) -> Result<u8, &'static str> {
    match text {
        "tab" | "\\t" => Ok(b'\t'),
        "none" => Ok(input::NO_DELIMITER),
        "space" => Ok(b' '),
        _ => input::delimiter_byte(text.parse().map_err(|_| "use one character, or the word tab, space or none")?),
    }
}

/// Parses `WIDTHxHEIGHT`. Boards and cards have lower limits of their own.
pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| "write it as WIDTHxHEIGHT, such as 7x6".to_owned())
}
