//! Bingo cards, calls and patterns.
//!
//! A game is never replayed. Each number maps to the call that draws it, a line is complete at its
//! latest call, and a card wins at its earliest line.
//!
//! ```
//! use gridtally::bingo::{Calls, Card, Cell, Pattern, Progress};
//!
//! let card = Card::new(2, [10, 20, 30, 40].map(Cell::Number).to_vec()).unwrap();
//! let pattern: Pattern = "rows,columns".parse()?;
//!
//! let Progress::Won(win) = card.play(&Calls::new([40, 7, 10, 30]), &pattern)? else { panic!() };
//! assert_eq!((win.call, win.number, win.score), (4, 30, 30 * 20));
//! assert_eq!(card.play(&Calls::new([40]), &pattern)?, Progress::ToGo(1));
//! # Ok::<(), gridtally::bingo::InvalidPattern>(())
//! ```

pub(crate) mod balls;
pub(crate) mod called;
pub(crate) mod calls;
mod card;
mod card_view;
mod fast;
pub(crate) mod jobs;
mod odds;
pub(crate) mod pattern;
pub(crate) mod read;
pub(crate) mod shape;
pub(crate) mod winning_sets;
mod words;

pub use calls::Calls;
pub use card::{Card, Cell, Progress, Win};
pub use pattern::{InvalidPattern, Pattern};
