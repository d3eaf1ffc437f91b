//! What the user has said about the inputs.

use encoding_rs::Encoding;

use super::layout::RecogniseFormat;

/// The options that every input is read with. Whatever is `None` or empty is detected.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// The encoding of an input that has no byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// The byte between a table's fields, or [`NO_DELIMITER`].
    pub delimiter: Option<u8>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// The columns that name a record, each by its name or its position from 1.
    pub id: Vec<String>,
    /// How many lines to pass over at the start of each input.
    pub skip_lines: Option<usize>,
    /// Where a JSON file has its records, as in `.games[]`. For plain text it is `lines` or `blocks`.
    pub records: Option<String>,
    /// A workbook's sheet, by its name or its number from 1.
    pub sheet: Option<String>,
    /// Recognises formats that belong to a subject, such as SGF. Without it, only the general formats are read.
    pub subject_formats: Option<RecogniseFormat>,
    /// Whether the text of bad records is kept, so that Parquet must not leave out the columns that no job reads.
    pub keeps_record_text: bool,
}

/// The delimiter of an input that is not a table. No line contains it, so no line is split.
pub const NO_DELIMITER: u8 = b'\n';

/// Looks up an encoding by its name. Besides the web's labels, it takes names such as `latin-1`, `utf16` and
/// `utf-8-sig`, which Python uses.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    let label = name.to_lowercase().replace("latin-", "latin").replace("utf16", "utf-16").replace("-sig", "");
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("an encoding has a name such as utf-8, utf-16le, windows-1252 or latin1")
}

/// Checks that a character can be a table's delimiter, and returns its byte.
pub fn delimiter_byte(delimiter: char) -> Result<u8, &'static str> {
    if !delimiter.is_ascii() || matches!(delimiter, '"' | '\r' | '\n') {
        return Err("a delimiter is one ASCII character other than a quote or a line end");
    }
    Ok(delimiter as u8)
}
