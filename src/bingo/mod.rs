//! Bingo cards, calls and patterns.
//!
//! A game is never played call by call. Each number on a card is looked up to find the call that draws it. A line is
//! complete at the latest call of its numbers, and a card wins at the earliest of its lines.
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

// The files at this level hold the rules, and do no input or output.
//
// - `cell`, `shape` and `card` describe a card, and `card_view` shows one, whether it holds numbers or words.
// - `calls` holds the balls that were called, and `words` the words. `called` is either of them.
// - `pattern` says what wins, as a `named_pattern` or a drawn mask. On a card of some shape it comes to
//   `winning_sets`, the sets of cells that complete it.
// - `marker` finds when a card completes one of those sets.
// - `balls` describes the 75-ball and 90-ball games, `dealing` deals their cards, and `odds` gives their exact odds.
//
// `read` turns records into cards and calls, `fast` has the vector kernels, and `jobs` has the commands.

pub(crate) mod balls;
pub(crate) mod called;
mod calls;
mod card;
mod card_view;
mod cell;
mod dealing;
mod fast;
pub(crate) mod jobs;
mod marker;
pub(crate) mod named_pattern;
mod odds;
mod pattern;
pub(crate) mod read;
pub(crate) mod shape;
pub(crate) mod winning_sets;
mod words;

pub use calls::Calls;
pub use card::{Card, Progress, Win};
pub use cell::Cell;
pub use pattern::{InvalidPattern, Pattern};
