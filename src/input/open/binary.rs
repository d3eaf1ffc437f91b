//! Recognises a file that is not text, so that the message can say what it is and how to export it.
//!
//! A library of file signatures would give a media type. The table here would still be needed for the words and the
//! advice of each message, and the signature is its shortest column.

const UNPACK: &str = "unpack it and pass the files inside";
const EXPORT_TABLE: &str = "export it as CSV, JSON Lines or Parquet and pass that";
const NOT_DATA: &str = "pass the records as text, CSV or JSON";

/// Text may have a few stray control bytes, which only spoil their records. Binary data has at least this many.
const MIN_CONTROL_BYTES: usize = 4;
/// In binary data, more than one byte in this many is a control byte.
const BYTES_PER_CONTROL: usize = 20;

/// The bytes by which a format is known.
struct Signature {
    offset: usize,
    bytes: &'static [u8],
    /// What the file is, in words that can follow "it is".
    what: &'static str,
    advice: &'static str,
}

const SIGNATURES: &[Signature] = &[
    Signature { offset: 0, bytes: b"PK\x03\x04", what: "a zip archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"PK\x05\x06", what: "a zip archive", advice: UNPACK },
    Signature { offset: 257, bytes: b"ustar\0", what: "a tar archive", advice: UNPACK },
    Signature { offset: 257, bytes: b"ustar  \0", what: "a tar archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"7z\xBC\xAF\x27\x1C", what: "a 7-Zip archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"Rar!\x1A\x07", what: "a RAR archive", advice: UNPACK },
    Signature { offset: 0, bytes: b"\xFD7zXZ\0", what: "compressed with xz", advice: "pipe it in through `xz -dc`" },
    Signature { offset: 4, bytes: b"1AY&SY", what: "compressed with bzip2", advice: "pipe it in through `bzip2 -dc`" },
    Signature {
        offset: 0,
        bytes: b"\x04\x22\x4D\x18",
        what: "compressed with LZ4",
        advice: "pipe it in through `lz4 -dc`",
    },
    Signature { offset: 0, bytes: b"ARROW1\0", what: "an Arrow file", advice: EXPORT_TABLE },
    Signature { offset: 0, bytes: b"SQLite format 3\0", what: "an SQLite database", advice: EXPORT_TABLE },
    Signature { offset: 0, bytes: b"\x93NUMPY", what: "a NumPy array", advice: EXPORT_TABLE },
    Signature { offset: 0, bytes: b"%PDF-", what: "a PDF document", advice: NOT_DATA },
    Signature { offset: 0, bytes: b"\x89PNG", what: "a PNG image", advice: NOT_DATA },
    Signature { offset: 0, bytes: b"\xFF\xD8\xFF", what: "a JPEG image", advice: NOT_DATA },
    Signature { offset: 0, bytes: b"\xFF\xFE\0\0", what: "UTF-32 text", advice: "save it as UTF-8" },
    Signature { offset: 0, bytes: b"\0\0\xFE\xFF", what: "UTF-32 text", advice: "save it as UTF-8" },
];

impl Signature {
    fn matches(&self, head: &[u8]) -> bool {
        head.get(self.offset..).is_some_and(|rest| rest.starts_with(self.bytes))
    }
}

/// If a file that starts with `head` has a known signature, says what it is and what to do with it.
pub fn describe_by_signature(head: &[u8]) -> Option<String> {
    let signature = SIGNATURES.iter().find(|signature| signature.matches(head))?;
    Some(format!("{}; {}", signature.what, signature.advice))
}

/// If `head` has too many control bytes to be text, says so and what to do with the file.
pub fn describe_by_control_bytes(head: &[u8]) -> Option<String> {
    let controls = count_control_bytes(head);
    let is_binary = controls >= MIN_CONTROL_BYTES && controls * BYTES_PER_CONTROL > head.len();
    is_binary.then(|| format!("binary data, not text; {EXPORT_TABLE}"))
}

pub fn count_control_bytes(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| is_control(byte)).count()
}

/// Whether text has no use for a byte. White space (9 to 13) and the escape of a coloured log (27) are text.
pub fn is_control(byte: u8) -> bool {
    matches!(byte, 0..=8 | 14..=26 | 28..=31)
}
