//! The names that logs give to the parts of a move, as the keys of an object or the columns of a table.

use std::sync::LazyLock;

pub const ROW_KEYS: [&str; 3] = ["row", "r", "y"];
pub const COLUMN_KEYS: [&str; 4] = ["col", "column", "c", "x"];
/// Keys whose value is the whole move.
pub const MOVE_KEYS: [&str; 9] =
    ["cell", "position", "pos", "square", "move", "index", "action", "coordinate", "coord"];

/// Names for the player who made a move. The last, `turn`, is ambiguous.
pub const MOVER_NAMES: [&str; 10] =
    ["player", "mover", "moveplayer", "side", "mark", "symbol", "colour", "color", "agent", "turn"];
/// Names for the number of a move. The last, `turn`, is ambiguous.
pub const PLY_NAMES: [&str; 8] = ["ply", "movenumber", "moveno", "movenum", "moveindex", "step", "turnnumber", "turn"];

// A `turn` of 0 or 1 may be the player or the number. One object cannot show which, so there it is taken for neither.
pub const MOVER_KEYS: &[&str] = without_last(&MOVER_NAMES);
pub const PLY_KEYS: &[&str] = without_last(&PLY_NAMES);

const fn without_last(names: &'static [&'static str]) -> &'static [&'static str] {
    names.split_at(names.len() - 1).0
}

/// What a member of an object may say about its move.
#[derive(Clone, Copy)]
pub enum MovePart {
    Mover,
    Ply,
    Row,
    Column,
    Whole,
}

impl MovePart {
    pub const COUNT: usize = 5;
    const KEYS: [(Self, &[&str]); Self::COUNT] = [
        (Self::Row, &ROW_KEYS),
        (Self::Column, &COLUMN_KEYS),
        (Self::Whole, &MOVE_KEYS),
        (Self::Mover, MOVER_KEYS),
        (Self::Ply, PLY_KEYS),
    ];
}

/// What a key means. If an object has several keys for one part, the one with the lowest rank counts.
#[derive(Clone, Copy)]
pub struct PartKey {
    pub part: MovePart,
    pub rank: u8,
}

/// Each key's [`packed`] letters, with its meaning.
static PACKED_KEYS: LazyLock<Vec<(u64, PartKey)>> = LazyLock::new(|| {
    let mut packed_keys = Vec::new();
    for (part, keys) in MovePart::KEYS {
        packed_keys.extend(keys.iter().zip(0..).filter_map(|(key, rank)| Some((packed(key)?, PartKey { part, rank }))));
    }
    packed_keys
});

impl PartKey {
    /// The meaning of a key, whatever its case and spacing. It is `None` for one that says nothing about the move.
    pub fn of(key: &str) -> Option<Self> {
        let letters = packed(key)?;
        PACKED_KEYS.iter().find(|(known, _)| *known == letters).map(|&(_, meaning)| meaning)
    }
}

/// A key's letters as one number, which is quick to compare. It is `None` if the key has more than 12 of them, or
/// anything else but spacing.
fn packed(key: &str) -> Option<u64> {
    const LETTER_BITS: u32 = 5;
    let mut letters = 0_u64;
    for byte in key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')) {
        if !byte.is_ascii_alphabetic() || letters.leading_zeros() < LETTER_BITS {
            return None;
        }
        letters = letters << LETTER_BITS | u64::from(byte.to_ascii_lowercase() - b'a' + 1);
    }
    Some(letters)
}
