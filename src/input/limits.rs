//! What no input may pass.

/// The longest record, in bytes.
pub const RECORD_LIMIT: usize = 16 << 20;

/// The deepest nesting of JSON arrays and objects.
pub const DEPTH_LIMIT: usize = 64;
