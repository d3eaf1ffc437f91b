//! Reads words from records.
//!
//! - `options` holds what every word job takes, and `counter` counts a word's letters under those options.
//! - `detect` finds out where an input has its words, and `schema` reads them from there.
//! - `weights` reads the counts of a frequency list.
//! - `rack` reads a rack. `tile_values` reads the file of `--tiles`, and `tile_set` looks a rack's tiles up in it.
//! - `searches` reads a file of racks or sets.

pub mod counter;
pub mod detect;
pub mod options;
pub mod rack;
pub mod schema;
pub mod searches;
pub mod tile_set;
pub mod tile_values;
pub mod weights;
