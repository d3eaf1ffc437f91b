//! Small inputs that are easy to misread. Each gives the right value, or a message that names the doubt.

mod decks;
mod evidence;
mod flags;
mod guesses;
mod headers;
mod many_files;
mod plain_layouts;
mod values;
mod words;
