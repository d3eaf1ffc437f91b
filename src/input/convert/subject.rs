//! Lets a subject read text formats of its own, as games do with SGF, although this layer knows no subject.
//!
//! The subject puts a [`RecogniseFormat`] function in the `ReadOptions`. When an input has been decoded, that function
//! sees its first bytes. If it knows them, the [`SubjectFormat`] that it returns rewrites the input as CSV.

use crate::input::decode::Stream;

/// Rewrites a format as CSV. The first line must be a header. It counts as line 0, so that if each record is written on
/// the line on which it starts, messages name the right line of the file.
pub trait SubjectFormat {
    /// Rewrites a long input while it is read.
    fn stream_as_csv<'a>(&self, text: Stream<'a>) -> Stream<'a>;

    /// Rewrites an input that is all in memory. Returns the CSV, and a notice for the user if there is one.
    fn whole_as_csv(&self, text: &[u8]) -> (Vec<u8>, Option<&'static str>);
}

/// Recognises a subject's format by the first bytes of an input.
pub type RecogniseFormat = fn(&[u8]) -> Option<Box<dyn SubjectFormat>>;
