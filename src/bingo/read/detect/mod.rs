//! Works out a deck's schema from its first records.
//!
//! The general detector proposes layouts, and `deck_kind` answers with the candidates for each. It goes in four steps:
//!
//! 1. `preamble` finds the line of calls above the cards.
//! 2. `columns` finds where the cells are. It asks `row_length` whether a row is long enough for a card, `header` what
//!    the names of the columns say, `row_groups` whether a card takes several rows, and `cell_run` which of many
//!    unnamed columns are the cells.
//! 3. `geometry` reads some cards, and infers how their cells are arranged. `card_shape` finds their shape, and
//!    `column_ranges` tests whether they follow a standard game.
//! 4. `grading` says how plausible the cards are under each candidate.
//!
//! `located` has the types that step 2 hands on, and `sample_cards` the cards that step 3 reads.

mod card_shape;
mod cell_run;
mod column_ranges;
mod columns;
mod deck_kind;
mod geometry;
mod grading;
mod header;
mod located;
mod preamble;
mod row_groups;
mod row_length;
mod sample_cards;

pub use deck_kind::DeckKind;
