//! Reads games and boards from records. This is the general path, which understands every layout and notation.
//!
//! - `log` finds the columns of a game log, and reads each game from its record.
//! - `moves` parses the text of a game's moves.
//! - `boards` finds and reads positions.
//! - `formats` turns the games' own file formats, such as SGF, into a table.
//! - `transcript` is the public way to read and write the text of one game.

pub mod boards;
pub mod formats;
pub mod log;
pub mod moves;
pub mod transcript;
