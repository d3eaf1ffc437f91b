//! The rows of a part, whatever its format.

use crate::error::{Error, Result, stop};
use crate::text::{excerpt, whole_number};

/// The most bytes in a header, with one for each delimiter. It also bounds the cells that are kept of a row.
pub const MAX_HEADER_BYTES: usize = 64 << 10;

/// One field of a row, as it was written.
pub struct PartCell {
    pub text: String,
    /// Whether JSON or Parquet has it as a number. CSV does not say.
    pub is_number: bool,
}

impl PartCell {
    /// The cell as a count. `column` is its name for the error.
    pub fn whole_number(&self, column: &str) -> Result<u128> {
        if let Ok(number) = self.text.parse() {
            return Ok(number);
        }
        // A spreadsheet may have saved 4 again as `4.0`. A number that it wrote with an exponent may have lost digits.
        if let Some(number) = whole_number(&self.text)
            && !self.text.contains(['e', 'E'])
        {
            return Ok(number.into());
        }
        Err(self.is_not(column, "a whole number"))
    }

    /// The cell as a call, a ball or the like, which has 32 bits.
    pub fn small_number(&self, column: &str) -> Result<u32> {
        u32::try_from(self.whole_number(column)?).map_err(|_| Error::unrecognised(format!("the {column} is too large")))
    }

    /// The error that the cell does not hold what its column should.
    pub fn is_not(&self, column: &str, expected: &str) -> Error {
        let text = excerpt(&self.text);
        Error::unrecognised(format!("the {column} {text} is not {expected}; merge the files as gridtally wrote them"))
    }
}

pub struct PartRow {
    /// The line on which it starts.
    pub line: u64,
    pub cells: Vec<PartCell>,
}

/// Reads the rows of a part in one format.
pub trait RowReader {
    /// The names of the columns. There are none if the part is empty.
    fn header(&self) -> &[String];

    fn next_row(&mut self) -> Result<Option<PartRow>>;
}

/// Refuses a header of more than `MAX_HEADER_BYTES`. `place` is its file and line.
pub fn check_header_size(bytes: usize, place: &str) -> Result<()> {
    if bytes > MAX_HEADER_BYTES {
        stop!(
            Limit,
            "{place}: the column names are longer than the limit of 64 KiB; merge takes the output of --by or --summary"
        );
    }
    Ok(())
}
