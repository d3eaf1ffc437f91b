//! The general parser for a game's moves, in any of the four notations and any punctuation.
//!
//! The text is first parsed as a tree of values, which hides how its language writes a list. The parser then walks
//! down that tree, from the game to each move to the words of the move. It never judges legality, which is left to the
//! replay, and it never fails: what it cannot read becomes an unreadable move in the list.
//!
//! - `reader` has the settings of one log, and the ways in.
//! - `lists` reads lists, down to a single move.
//! - `objects` reads moves that are objects. A list of those mostly needs no tree.
//! - `words` reads the numbers and squares that a move is made of.
//! - `keys` has the names that logs give to the parts of a move.
//! - `move_list` is what the moves are read into.

mod keys;
mod lists;
mod move_list;
mod objects;
mod reader;
mod words;

pub use keys::{MOVER_NAMES, PLY_NAMES};
pub use move_list::MoveList;
pub use reader::MoveReader;
