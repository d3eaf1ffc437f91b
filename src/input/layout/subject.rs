//! Lets a subject read text formats of its own, as games do with SGF, although this layer knows no subject.
//!
//! The subject puts a [`RecogniseFormat`] function in the `ReadOptions`. When an input has been decoded, that function
//! sees its first bytes. If it knows them, the [`SubjectFormat`] that it returns is the input's framing: it says where
//! chunks may be cut, and the workers call it for each record.
//!
//! A record is parsed once. Its columns become fields like any others. All else stays in a value of the subject's own
//! type, which a job gets back from `Record::parsed`.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use crate::input::formats::Ending;

/// Recognises a subject's format by the first bytes of an input.
pub type RecogniseFormat = fn(&[u8]) -> Option<&'static dyn SubjectFormat>;

/// The encoding that a text in a subject's format names in its first bytes, `head`.
///
/// An editor that saves a file as UTF-8 leaves such a name as it was, and many writers put UTF-8 there whatever they
/// write. So the name does not count for text that is UTF-8 beyond ASCII, and UTF-8 itself is left to be guessed.
pub fn encoding_in_text(head: &[u8], recognise: RecogniseFormat) -> Option<&'static Encoding> {
    let named = recognise(head)?.named_encoding(head)?;
    // The end of the head may have cut a character.
    let is_utf8 = !head.is_ascii() && std::str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none());
    (!is_utf8 && named != UTF_8 && named.is_ascii_compatible()).then_some(named)
}

/// What a format has made of a record, besides its fields.
pub type Parsed = dyn Any + Send + Sync;

/// A text format that only a subject knows.
pub trait SubjectFormat: Debug + Sync {
    /// What messages call it. No two formats have the same name.
    fn name(&self) -> &'static str;

    fn columns(&self) -> &'static [&'static str];

    /// The encoding that an input names for itself, in its first bytes as they are stored.
    fn named_encoding(&self, head: &[u8]) -> Option<&'static Encoding>;

    /// The length of some whole records at the start of `bytes`, which begin between two records and may end within
    /// one. It is 0 only if no record is known to be whole. The other workers wait for this, so it should be quick.
    fn whole_length(&self, bytes: &[u8]) -> usize;

    /// Reads the first record of `source`, and calls `add_field` once for each column. `parsed` is kept from record to
    /// record, so that its buffers can be reused. The result is `None` if there is no record.
    fn read(
        &self,
        source: SubjectText,
        parsed: &mut Option<Box<Parsed>>,
        add_field: &mut dyn FnMut(&str),
    ) -> Option<SubjectRecord>;
}

impl PartialEq for dyn SubjectFormat {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for dyn SubjectFormat {}

/// The part of a chunk that has not been read yet.
#[derive(Clone, Copy)]
pub struct SubjectText<'a> {
    pub text: &'a str,
    /// The offset of the first character that stands for invalid bytes, or else the length of the text.
    pub valid_length: usize,
    /// Whether more records follow in another chunk.
    pub ending: Ending,
    /// Whether the run may read a column. The format may leave the others empty.
    pub is_wanted: &'a dyn Fn(usize) -> bool,
}

/// A record that a format has read.
pub struct SubjectRecord {
    /// Where it is in the text. This is never empty.
    pub extent: Range<usize>,
    /// A warning about the input, which does not keep the record from being used.
    pub notice: Option<&'static str>,
}
