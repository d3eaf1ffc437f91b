//! Reads the file of `--tiles`, which says what each tile is worth.
//!
//! It is a table whose header names the tiles and their values, or else just those two on each line. Such a line is
//! split like a group of words, so it may have any separator, or be a list such as `["q", 10]`.

use std::path::Path;

use crate::engine::{Inputs, SideFile};
use crate::error::Result;
use crate::input::{
    Candidate, Framing, Grade, Grader, Layout, ReadOptions, Record, RecordKind, SampleRecords, Tree, Vocabulary,
    each_word,
};
use crate::output::Listener;
use crate::text::{excerpt, is_one_of, whole_number};

const TILE_NAMES: [&str; 2] = ["tile", "letter"];
const VALUE_NAMES: [&str; 3] = ["value", "points", "score"];
/// How the file may list the blank, which always scores 0.
const BLANK_NAMES: [&str; 5] = ["", "?", "_", "*", "blank"];
const FIX: &str = "write the like of q,10, or a header tile,value";

/// Reads each tile and its value, without the blank.
pub fn read_tile_values(path: &Path, inputs: &Inputs, listener: &dyn Listener) -> Result<Vec<(String, u32)>> {
    let file = SideFile::open(path, "--tiles", inputs, listener)?;
    let mut values = Vec::new();
    // The notices are about titles and headers. If a tile is lost in one, a rack that has it is refused.
    let _notices = file.each_record(&TileKind, &ReadOptions::default(), |schema, record| {
        let refusal = || format!("{} is not a tile and a whole number; {FIX}", excerpt(record.text));
        let (tile, value) = schema.read(record).ok_or_else(refusal)?;
        if !is_one_of(&tile, &BLANK_NAMES) {
            values.push((tile.trim_matches(['[', ']']).to_owned(), value));
        }
        Ok(())
    })?;
    Ok(values)
}

/// Where a record has its tile and its value.
#[derive(Clone, Copy)]
enum TileSchema {
    Line,
    Columns { tile: usize, value: usize },
}

impl TileSchema {
    fn read(self, record: &Record) -> Option<(String, u32)> {
        match self {
            Self::Line => read_line(record.text),
            Self::Columns { tile, value } => Some((record.field(tile).to_owned(), read_value(record.field(value))?)),
        }
    }
}

fn read_line(line: &str) -> Option<(String, u32)> {
    let mut cells = Vec::new();
    each_word(line, &mut Tree::default(), |cell| cells.push(cell.to_owned())).ok()?;
    match &cells[..] {
        [tile, value] => Some((tile.clone(), read_value(value)?)),
        // The blank may have no name, as in `,0`.
        [value] if line.trim_start().starts_with([',', ';']) => Some((String::new(), read_value(value)?)),
        _ => None,
    }
}

fn read_value(text: &str) -> Option<u32> {
    u32::try_from(whole_number(text)?).ok()
}

/// The record kind of a file of tiles.
struct TileKind;

impl RecordKind for TileKind {
    type Schema = TileSchema;
    type Scratch = ();

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            cells_may_be_any_word: false,
            noun: "tile",
            fix: FIX,
            columns: &[&TILE_NAMES, &VALUE_NAMES],
            stems: &[],
            flagged: Vec::new(),
            ids: &[],
            lists: &["tiles"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        read_line(text).is_some()
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<TileSchema>>> {
        let layout = &sample_records.layout;
        let tile = layout.find_usual(&TILE_NAMES).or(layout.key_column());
        let candidate = match tile.zip(layout.find_usual(&VALUE_NAMES)) {
            Some((tile, value)) => {
                sample_records.candidate(TileSchema::Columns { tile, value }, &[tile, value])?.named(true)
            }
            None if layout.has_header && layout.columns.len() == 2 => {
                sample_records.candidate(TileSchema::Columns { tile: 0, value: 1 }, &[0, 1])?
            }
            None if layout.framing == Framing::Lines => sample_records.candidate(TileSchema::Line, &[0])?,
            None => return Ok(Vec::new()),
        };
        // A pinned candidate is read even if it is wrong, so that the message names the bad line.
        Ok(vec![candidate.pinned(true)])
    }

    fn grade(&self, schema: &TileSchema, record: &Record, (): &mut (), grader: &mut Grader) {
        let tile = schema.read(record);
        grader.add(if tile.is_some() { Grade::SOUND } else { Grade::UNREADABLE }, tile);
    }

    fn flags(&self, _: &TileSchema, _: &Layout) -> Vec<String> {
        Vec::new()
    }
}
