//! An open Parquet file, which converts one row group at a time.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::rows::RowAssembler;
use super::schema::{self, NamedNode, NodeKind, SchemaNode};
use super::shared_file::SharedFile;
use super::values::Meaning;
use crate::error::{Error, Result, stop};
use crate::input::convert::csv_text::push_row;
use crate::input::convert::panics::catch_panic;

/// The text of a row group is handed on in pieces of about this size. That is small enough for the allocator to reuse
/// its memory, and not to map it anew.
const PIECE_BYTES: usize = 32 << 10;

/// Whether a file that starts with `head` is Parquet. A word list may start with `PAR1` too, but does not go on with a
/// byte of Thrift, the encoding of Parquet's headers.
pub fn is_parquet(head: &[u8]) -> bool {
    matches!(head, [b'P', b'A', b'R', b'1', 0x15 | 0x00 | 0x19, ..])
}

/// A Parquet file whose schema has been read. Threads can share it.
pub struct ParquetFile {
    reader: SerializedFileReader<SharedFile>,
    columns: Vec<NamedNode>,
    /// What the values of each leaf stand for.
    meanings: Vec<Meaning>,
    /// Set once a converted cell has had a line end in it. From then on, the lines of the CSV are not its rows.
    pub cells_have_line_ends: Arc<AtomicBool>,
}

impl ParquetFile {
    /// Reads the schema of `file`, which has `length` bytes and which messages call `name`.
    pub fn open(file: Arc<File>, length: u64, name: &str, bytes_read: Arc<AtomicU64>) -> Result<Arc<Self>> {
        let opened = explain_failure(|| {
            let reader = SerializedFileReader::new(SharedFile { file, length, bytes_read })?;
            let columns = schema::columns(reader.metadata().file_metadata().schema());
            let meanings = Meaning::of_leaves(reader.metadata().file_metadata());
            Ok((reader, columns, meanings))
        });
        let (reader, columns, meanings) = opened.map_err(|error| Error::reading(name, error))?;
        let Some(columns) = columns else {
            stop!(Limit, "{name}: a column is nested deeper than the limit of 64 levels");
        };
        Ok(Arc::new(Self { reader, columns, meanings, cells_have_line_ends: Arc::default() }))
    }

    /// The names of the columns, as one line of CSV.
    pub fn header(&self) -> Vec<u8> {
        let names: Vec<String> = self.columns.iter().map(|column| column.name.replace(['\n', '\r'], " ")).collect();
        let mut header = Vec::new();
        push_row(names.iter().map(String::as_bytes), &mut header);
        header
    }

    /// For each column, whether it holds plain numbers.
    pub fn number_columns(&self) -> Vec<bool> {
        let leaves = self.reader.metadata().file_metadata().schema_descr();
        let holds_numbers = |NamedNode { node, .. }: &NamedNode| {
            let leaf = node.leaves.start;
            matches!(node.kind, NodeKind::Value) && self.meanings[leaf].is_number(leaves.column(leaf).physical_type())
        };
        self.columns.iter().map(holds_numbers).collect()
    }

    /// Converts the header and the first rows, with every column, until there are at least `length` bytes. Returns the
    /// CSV, and whether the file ended before that.
    pub fn head(&self, length: usize) -> io::Result<(Vec<u8>, bool)> {
        let mut csv = self.header();
        for row_group in 0..self.row_group_count() {
            self.convert_row_group(row_group, None, &mut |piece| {
                csv.extend(piece);
                csv.len() < length
            })?;
            if csv.len() >= length {
                return Ok((csv, false));
            }
        }
        Ok((csv, true))
    }

    pub(super) fn row_group_count(&self) -> usize {
        self.reader.num_row_groups()
    }

    /// Hands the CSV of a row group to `take_piece`, a piece at a time, for as long as that returns true. If there are
    /// `wanted_columns`, the others are left empty.
    pub(super) fn convert_row_group(
        &self,
        row_group: usize,
        wanted_columns: Option<&[usize]>,
        take_piece: &mut dyn FnMut(Vec<u8>) -> bool,
    ) -> io::Result<()> {
        let is_wanted = |index: usize| wanted_columns.is_none_or(|wanted| wanted.contains(&index));
        let columns: Vec<Option<&SchemaNode>> =
            self.columns.iter().enumerate().map(|(index, column)| is_wanted(index).then_some(&column.node)).collect();
        explain_failure(|| {
            let mut rows = RowAssembler::new(&*self.reader.get_row_group(row_group)?, &columns, &self.meanings)?;
            loop {
                // The last batch of rows takes a piece over its size.
                let mut piece = Vec::with_capacity(2 * PIECE_BYTES);
                let mut has_more = true;
                while has_more && piece.len() < PIECE_BYTES {
                    has_more = rows.write_batch(&columns, &self.cells_have_line_ends, &mut piece)?;
                }
                let wants_more = take_piece(piece);
                if !has_more || !wants_more {
                    return Ok(());
                }
            }
        })
    }
}

/// Runs a step that uses the `parquet` crate, and turns its error or its panic into a message for the user.
fn explain_failure<T>(step: impl FnOnce() -> std::result::Result<T, ParquetError>) -> io::Result<T> {
    let cause = match catch_panic(step) {
        Some(Ok(result)) => return Ok(result),
        Some(Err(error)) => error.to_string(),
        None => "its parts do not fit together".to_owned(),
    };
    // That is what the crate says of a compression which it was built without.
    let message = if cause.contains("Disabled feature") {
        "its compression is not read; write it with snappy, zstd, gzip or lz4".to_owned()
    } else {
        format!("the Parquet data is cut short or damaged ({cause}); copy the file again")
    };
    Err(io::Error::other(message))
}
