//! The type that lets decoders be stacked in any order.

use std::io::Read;

/// Bytes that can be read once, in order, from any thread.
pub type Stream<'a> = Box<dyn Read + Send + 'a>;
