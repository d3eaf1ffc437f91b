//! The names that logs give to the parts of a move, as the keys of an object or the columns of a table.

pub const ROW_KEYS: [&str; 3] = ["row", "r", "y"];
pub const COLUMN_KEYS: [&str; 4] = ["col", "column", "c", "x"];
/// Keys whose value is the whole move.
pub const MOVE_KEYS: [&str; 7] = ["cell", "position", "pos", "square", "move", "index", "action"];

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
