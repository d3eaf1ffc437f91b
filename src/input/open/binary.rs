//! Tells what a file is when it is not text, so that the user hears how to export it.

const UNPACK: &str = "unpack it and pass the files inside";
const EXPORT_TABLE: &str = "export it as CSV, JSON Lines or Parquet and pass that";
const NOT_DATA: &str = "pass the records as text, CSV or JSON";

/// Offset, signature, what it is, and what to do.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"PK\x03\x04", "a zip archive", UNPACK),
    (0, b"PK\x05\x06", "a zip archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"7z\xBC\xAF\x27\x1C", "a 7-Zip archive", UNPACK),
    (0, b"Rar!\x1A\x07", "a RAR archive", UNPACK),
    (0, b"\xFD7zXZ\0", "compressed with xz", "pipe it in through `xz -dc`"),
    (4, b"1AY&SY", "compressed with bzip2", "pipe it in through `bzip2 -dc`"),
    (0, b"\x04\x22\x4D\x18", "compressed with LZ4", "pipe it in through `lz4 -dc`"),
    (0, b"ARROW1\0", "an Arrow file", EXPORT_TABLE),
    (0, b"SQLite format 3\0", "an SQLite database", EXPORT_TABLE),
    (0, b"\x93NUMPY", "a NumPy array", EXPORT_TABLE),
    (0, b"%PDF-", "a PDF document", NOT_DATA),
    (0, b"\x89PNG", "a PNG image", NOT_DATA),
    (0, b"\xFF\xD8\xFF", "a JPEG image", NOT_DATA),
    (0, b"\xFF\xFE\0\0", "UTF-32 text", "save it as UTF-8"),
    (0, b"\0\0\xFE\xFF", "UTF-32 text", "save it as UTF-8"),
];

/// What a file with a known signature is, and what to do with it.
pub fn known_format(head: &[u8]) -> Option<String> {
    SIGNATURES
        .iter()
        .find(|(at, signature, ..)| head.get(*at..).is_some_and(|rest| rest.starts_with(signature)))
        .map(|(_, _, what, fix)| format!("{what}; {fix}"))
}

/// The same for anything else that is thick with control bytes. A stray one is only a bad record.
pub fn unknown_format(head: &[u8]) -> Option<String> {
    let controls = head.iter().filter(|&&byte| is_control(byte)).count();
    (controls >= 4 && controls * 20 > head.len()).then(|| format!("binary data, not text; {EXPORT_TABLE}"))
}

/// Whether text has no use for a byte. White space and the escape of a coloured log are text.
pub fn is_control(byte: u8) -> bool {
    matches!(byte, 0..=8 | 14..=26 | 28..=31)
}
