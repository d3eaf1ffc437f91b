//! What the name of an output file asks for: `games.jsonl.gz` is JSON Lines, compressed with gzip.

use std::path::Path;

use super::choices::FormatChoice;
use crate::output::{Codec, Listener};
use crate::text::is_one_of;

/// Extensions that promise a format which is not written.
const OTHER_FORMATS: [&str; 22] = [
    "xlsx", "xls", "xlsb", "ods", "json", "tsv", "npz", "npy", "arrow", "feather", "orc", "avro", "h5", "pkl", "db",
    "sqlite", "html", "pdf", "xml", "zip", "bz2", "xz",
];

/// The extension of a file's name, in two parts.
#[derive(Clone, Copy, Default)]
pub struct Extension<'a> {
    /// What comes before any `.gz` or `.zst`.
    format: &'a str,
    pub codec: Option<Codec>,
}

impl<'a> Extension<'a> {
    /// Standard output, which is `None`, has no extension.
    pub fn of(path: Option<&'a Path>) -> Self {
        let Some(path) = path else { return Self::default() };
        let last_part = |path: &'a Path| path.extension().and_then(|part| part.to_str()).unwrap_or_default();
        let codec = match last_part(path).to_ascii_lowercase().as_str() {
            "gz" => Codec::Gzip,
            "zst" => Codec::Zstd,
            _ => return Self { format: last_part(path), codec: None },
        };
        Self { format: last_part(Path::new(path.file_stem().unwrap_or_default())), codec: Some(codec) }
    }

    /// The format that the extension asks for, unless that is CSV.
    pub fn format(self) -> Option<FormatChoice> {
        match self.format.to_ascii_lowercase().as_str() {
            "jsonl" | "ndjson" => Some(FormatChoice::Jsonl),
            "parquet" => Some(FormatChoice::Parquet),
            _ => None,
        }
    }

    /// Warns if the extension promises a format that no output has. `written` is what the file gets instead.
    pub fn warn_if_unknown(self, written: &str, listener: &dyn Listener) {
        if is_one_of(self.format, &OTHER_FORMATS) {
            let extension = self.format;
            listener.notice(&format!(
                "the output is {written}, although its name ends in .{extension}; -o also knows .jsonl and .parquet"
            ));
        }
    }

    /// Whether the extension asks for anything but plain CSV.
    pub fn rules_out_csv(self) -> bool {
        self.codec.is_some() || self.format().is_some() || is_one_of(self.format, &OTHER_FORMATS)
    }
}
