//! `--select` for a table that a job computes at its end, such as the standings.

use super::query::column::Heading;
use super::rows::Rows;
use crate::error::{Error, ErrorKind, Result, stop};
use crate::text::{excerpt, joined};

/// The columns of a computed table that are written.
pub struct Projection {
    /// Those of `--select`. It may be empty.
    selected: Vec<String>,
}

impl Projection {
    /// `known` are the names that the table will have, so that a wrong one is refused before anything is read.
    pub fn new(selected: Vec<String>, known: &[&str]) -> Result<Self> {
        let selected: Vec<String> = selected.iter().map(|name| name.trim().to_owned()).collect();
        for (index, name) in selected.iter().enumerate() {
            if selected[..index].contains(name) {
                stop!(Usage, "--select names the column {} twice", excerpt(name));
            }
            position_of(name, known)?;
        }
        Ok(Self { selected })
    }

    /// The selected columns of `table`, or else the `usual` ones.
    pub fn apply(&self, table: &Rows, usual: &[&str]) -> Result<Rows> {
        let known = table.names();
        let selected: Vec<&str> = self.selected.iter().map(String::as_str).collect();
        let names = if selected.is_empty() { usual } else { &selected };
        let columns = names.iter().map(|name| position_of(name, &known)).collect::<Result<Vec<usize>>>()?;
        let headings: Vec<Heading> = columns.iter().map(|&column| table.headings()[column].clone()).collect();
        let mut projected = Rows::new(headings);
        for row in table.iter() {
            projected.push(columns.iter().map(|&column| row.value(column)));
        }
        Ok(projected)
    }
}

fn position_of(name: &str, known: &[&str]) -> Result<usize> {
    known.iter().position(|&column| column == name).ok_or_else(|| {
        let message =
            format!("--select names the column {}, but the table has: {}", excerpt(name), joined(known, ", "));
        Error::new(ErrorKind::UnknownColumn, message)
    })
}
