//! The games' own formats, as one table. Besides its moves, a row says what board its game was played on.

mod game;
mod kaggle;
mod pgn;
mod psq;
mod sgf;
mod table;

pub use game::{Setting, Spelling};
pub use table::{MOVES_COLUMN, first_setting, recognise, setting_of};
