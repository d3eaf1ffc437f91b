//! What is known of a deck as a whole.
//!
//! - `options` is what the user has said of it.
//! - `schema` is what detection has settled on, and reads its cards.
//! - `game` chooses the calls and the winning sets that it is played with.

mod game;
mod options;
mod schema;

pub use options::DeckOptions;
pub use schema::{DeckSchema, OwnCalls};
