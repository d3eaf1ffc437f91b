//! Small inputs that are easy to misread. Each gives the right value, or a message that names the doubt.

mod datasets;
mod decks;
mod every_line;
mod evidence;
mod flags;
mod guesses;
mod headers;
mod many_files;
mod no_data;
mod own_say;
mod plain_layouts;
mod side_files;
mod spellings;
mod values;
mod words;
