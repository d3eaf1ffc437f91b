//! The kernels that read a game's moves from the text of a list.
//!
//! A program writes all its games alike, so these kernels do not parse. They compare a game with a template, and pick
//! out the bytes that may differ. They know no notation either: they find out what each of those bytes means by asking
//! the general parser.
//!
//! - `short_list` is the fastest kernel, for tic-tac-toe in lists of up to 96 bytes. `punctuation` describes such a
//!   list.
//! - `template` is the kernel for any board and any length. `tokens` prepares its text if numbers have several digits.
//! - `inference` makes such a template from one game.
//! - `template_set` keeps a thread's templates, and decides when to make another.
//! - `general` asks the general parser, to make a template and to read a list that fits none.

mod general;
mod inference;
mod punctuation;
mod short_list;
mod template;
mod template_set;
mod tokens;

pub use short_list::ShortListParser;
pub use template_set::TemplateSet;
