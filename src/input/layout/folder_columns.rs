//! The columns that a file has from its path. Spark, DuckDB and pandas split a table by the values of some columns, and
//! then leave those columns out of its files: every row of `games/first=ann/0.parquet` has `ann` in the column `first`.

use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

/// The number of the first such column. It is beyond those of any record.
const FIRST_FOLDER_COLUMN: usize = usize::MAX / 2;
/// Stands for the input's name in a list of columns, as `--id file` asks.
pub const FILE_COLUMN: usize = usize::MAX;
/// What the writers put in a folder's name for a null.
const NULL_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

/// Whether a column has its value from the input's path, and so has the same in all of the input's records.
#[inline]
pub fn is_from_path(column: usize) -> bool {
    column >= FIRST_FOLDER_COLUMN
}

/// The name and the value of each column that the folders above one file give it.
#[derive(Clone, Debug, Default)]
pub struct FolderColumns(Arc<[(String, String)]>);

impl FolderColumns {
    pub fn of_file(path: &Path) -> Self {
        let folders = path.parent().into_iter().flatten().filter_map(|folder| folder.to_str()?.split_once('='));
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let column = |(name, value)| (decoded(name), if value == NULL_VALUE { String::new() } else { decoded(value) });
        Self(folders.map(column).collect())
    }

    /// The columns of `model`, with the values that this file has for them. One that it lacks is empty.
    pub fn in_order_of(&self, model: &Self) -> Self {
        let value_of = |name: &str| self.find(name).map_or("", |column| self.value(column)).to_owned();
        Self(model.names().map(|name| (name.to_owned(), value_of(name))).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The column with this name in any case. Of two folders that give it, the inner one counts.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let index = self.0.iter().rposition(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(FIRST_FOLDER_COLUMN + index)
    }

    pub fn name(&self, column: usize) -> Option<&str> {
        self.get(column).map(|(name, _)| name.as_str())
    }

    /// It is empty for a column that is none of these.
    pub fn value(&self, column: usize) -> &str {
        self.get(column).map_or("", |(_, value)| value)
    }

    fn get(&self, column: usize) -> Option<&(String, String)> {
        self.0.get(column.checked_sub(FIRST_FOLDER_COLUMN)?)
    }
}
