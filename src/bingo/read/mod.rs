//! Reads cards and calls from records.
//!
//! Before a deck is read, `detect` looks at its first records and settles on a [`DeckSchema`](deck::DeckSchema). The
//! schema then takes each record to its cards in three steps, all of them in `card`:
//!
//! 1. [`CardLocation`](card::CardLocation) finds each card's text in the record. A card may be a grid of lines, some
//!    columns of one row, several rows, or a row for each cell.
//! 2. [`WrittenCard`](card::WrittenCard) parses that text into cells, in the order in which they are written.
//! 3. [`Arrangement`](card::Arrangement) puts the cells in their places, row by row, and checks the card's shape.
//!
//! ```text
//! record     A-17,1,4,7,2,0,8,3,6,9
//! located    columns 2 to 10
//! written    1 4 7 2 0 8 3 6 9
//! arranged   1 2 3 / 4 FREE 6 / 7 8 9     (3x3, down the columns, 0 for the free centre)
//! ```
//!
//! The job gets a [`CardView`](crate::bingo::card_view::CardView), or a [`Flaw`](card::Flaw) that says why there is
//! none.
//!
//! `deck` has the schema, the user's options, and the choice of the calls and the pattern that a deck is played with.
//! `calls` reads the calls of one game, and `log` those of many.

pub mod calls;
pub mod card;
pub mod deck;
pub mod detect;
pub mod log;
