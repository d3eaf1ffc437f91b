//! Reads a log of games for `bingo replay`, in which each record has the calls of one game.
//!
//! - `schema` says where a record has its calls, and reads them.
//! - `detect` finds that out from the first records.
//! - `winners` compares the winners that a log records with the true ones.

mod detect;
mod schema;
mod winners;

pub use schema::{CallFault, CallLog, CallLogSchema, GameCalls};
pub use winners::{recorded_winners, records_same_cards};
