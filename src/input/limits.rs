//! The sizes that no input may exceed. They bound the memory and the time that a damaged file can cost.
//!
//! Messages and `docs/formats.md` quote these numbers, so change them together.

/// The longest record, in bytes.
pub const RECORD_LIMIT: usize = 16 << 20;

/// The deepest nesting of lists and objects, in JSON, in a field or in a Parquet column.
pub const DEPTH_LIMIT: usize = 64;

/// The most columns of a table.
pub const COLUMN_LIMIT: usize = 100_000;

/// The most values in one field, its inner lists included.
pub const ITEM_LIMIT: usize = 1_100_000;

/// The most bytes of a workbook, packed or unpacked.
pub const WORKBOOK_LIMIT: u64 = 512 << 20;

/// The most cells between the corners of a sheet.
pub const SHEET_CELL_LIMIT: u64 = 100_000_000;

/// The most cells between the corners of the sheets of an xls or ods file, if they are mostly empty.
pub const SPARSE_SHEET_CELL_LIMIT: u64 = 2_000_000;

/// The most bytes of one page of a Parquet file.
pub const PARQUET_PAGE_LIMIT: usize = 512 << 20;
