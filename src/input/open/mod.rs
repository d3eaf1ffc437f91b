//! From a name to a stream of text.

pub mod binary;
pub mod blocks;
pub mod folder;
pub mod input;
pub mod positioned;
pub mod source;
