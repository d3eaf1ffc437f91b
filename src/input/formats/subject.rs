//! Text formats that belong to a subject, such as SGF to games. The subject rewrites them as CSV on the way in.

use crate::input::decode::Stream;

pub trait SubjectFormat {
    /// Rewrites a long input while it is read.
    fn stream_as_csv<'a>(&self, text: Stream<'a>) -> Stream<'a>;

    /// Rewrites a whole input, and returns with it a notice for the user, if there is one.
    fn whole_as_csv(&self, text: &[u8]) -> (Vec<u8>, Option<&'static str>);
}

/// Recognises a subject's format by the first bytes of an input.
pub type RecogniseFormat = fn(&[u8]) -> Option<Box<dyn SubjectFormat>>;
