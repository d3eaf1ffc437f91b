//! `bingo audit` finds what is wrong with a deck.
//!
//! The workers check each card by itself, and reduce it to a few hashes. Cards are then compared with the earlier ones
//! through those hashes, in deck order.
//!
//! - `job` has the options and the columns, and `auditor` takes each card through both steps.
//! - `card_checks` finds what is wrong with one card.
//! - `duplicates` finds cards with the same numbers or the same id.
//! - For `--thorough`, `fingerprints` finds cards that are nearly alike, in the tables of `first_cards`, and `strips`
//!   checks each six tickets.

mod auditor;
mod card_checks;
mod duplicates;
mod fingerprints;
mod first_cards;
mod job;
mod strips;

pub use job::Audit;
