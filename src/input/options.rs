//! What the user has said about the inputs.

use encoding_rs::Encoding;

use super::formats::subject::RecogniseFormat;

/// Whatever is `None` is detected.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub encoding: Option<&'static Encoding>,
    pub delimiter: Option<u8>,
    pub header: Option<bool>,
    pub id: Vec<String>,
    pub skip_lines: Option<usize>,
    /// Where a JSON file has its records, as in `.games[]`.
    pub records: Option<String>,
    /// A workbook's sheet, by its name or its number from 1.
    pub sheet: Option<String>,
    /// Without it, only the general formats are read.
    pub subject_formats: Option<RecogniseFormat>,
}

/// The delimiter of an input that is no table: a line is never split.
pub const NO_DELIMITER: u8 = b'\n';

pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    let label = name.to_lowercase().replace("latin-", "latin").replace("utf16", "utf-16").replace("-sig", "");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("an encoding has a name such as utf-8, utf-16le, windows-1252 or latin1")
}

pub fn delimiter_byte(delimiter: char) -> Result<u8, &'static str> {
    let is_fit = delimiter.is_ascii() && !"\"\r\n".contains(delimiter);
    is_fit.then_some(delimiter as u8).ok_or("a delimiter is one ASCII character other than a quote or a line end")
}
