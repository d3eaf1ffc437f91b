//! The flags that commands share.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use crate::input::ReadOptions;
use crate::output::{Format, OutputOptions};
use crate::pipeline::Inputs;

#[derive(Args)]
pub struct InputFlags {
    /// Input files, plain, gzip or zstd; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The text encoding, such as utf-8, utf-16le, latin1 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Input")]
    encoding: Option<&'static Encoding>,

    /// What separates a table's fields: one character, or tab [default: detected]
    #[arg(long, short, value_name = "CHAR", value_parser = delimiter, help_heading = "Input")]
    delimiter: Option<u8>,

    /// The first row names the columns
    #[arg(long, overrides_with = "no_header", help_heading = "Input")]
    header: bool,

    /// The first row is a record
    #[arg(long, help_heading = "Input")]
    no_header: bool,

    /// The columns that name a record, by name or by position from 1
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
    strict: bool,
}

impl InputFlags {
    pub fn inputs(&self) -> Inputs {
        let header = (self.header || self.no_header).then_some(self.header);
        let options = ReadOptions { encoding: self.encoding, delimiter: self.delimiter, header, id: self.id.clone() };
        Inputs::new(&self.files, options, self.strict)
    }
}

#[derive(Args)]
pub struct DestinationFlags {
    /// Write to this file, which is replaced only once the run is done
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// The output's format [default: csv, or table for a summary on a terminal]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Format>,

    /// Put no apostrophe before text that a spreadsheet would run as a formula
    #[arg(long, help_heading = "Output")]
    raw: bool,
}

impl DestinationFlags {
    pub fn options(&self) -> OutputOptions {
        OutputOptions { path: self.output.clone(), format: self.format, raw: self.raw, ..OutputOptions::default() }
    }
}

#[derive(Args)]
pub struct OutputFlags {
    #[command(flatten)]
    pub destination: DestinationFlags,

    /// Print the command's headline counts instead of rows
    #[arg(long, short, conflicts_with = "by", help_heading = "Output")]
    pub summary: bool,

    /// Count records by these output or input columns, or `file`, instead of listing them
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Output")]
    pub by: Vec<String>,
}

#[derive(Args)]
pub struct ReportFlag {
    /// Also write a page of charts, from the same pass
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,
}

fn encoding(name: &str) -> Result<&'static Encoding, String> {
    let label = name.to_lowercase().replace("latin-", "latin").replace("utf16", "utf-16").replace("-sig", "");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| "use a name such as utf-8, utf-16le, windows-1252 or latin1".to_owned())
}

fn delimiter(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("use one ASCII character other than a quote, or the word tab".to_owned()),
    }
}

/// `WIDTHxHEIGHT`.
pub fn size(text: &str) -> Result<(usize, usize), String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=4096).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(|| "write it as WIDTHxHEIGHT, such as 7x6".to_owned())
}
