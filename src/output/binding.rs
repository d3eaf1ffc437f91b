//! Where one input has the columns that a run takes from it.

use super::selection::InputColumn;
use super::value::Value;
use crate::input::Record;

pub struct Binding {
    pub(super) inputs: Vec<InputColumn>,
    pub(super) id: Vec<usize>,
    pub(super) file: String,
}

/// What a row takes from its record, for a row that is made after its chunk is gone.
#[derive(Clone, Default)]
pub struct Origin {
    pub id: Option<String>,
    pub ordinal: u64,
    pub(super) inputs: Vec<String>,
}

impl Origin {
    pub fn named(id: Option<String>, ordinal: u64) -> Self {
        Self { id, ordinal, inputs: Vec::new() }
    }

    /// The record's id, else its ordinal.
    pub fn name(&self) -> Value<'_> {
        self.id.as_deref().map_or(Value::integer(self.ordinal), Value::Text)
    }
}

impl Binding {
    #[inline]
    pub(super) fn input<'a>(&'a self, record: &Record<'a>, index: usize) -> &'a str {
        match self.inputs[index] {
            InputColumn::At(column) => record.field(column),
            InputColumn::FileName => &self.file,
        }
    }

    /// The record's id, if it has one. An id of several columns is joined with `_` in `room`.
    #[inline(always)]
    pub fn id<'a>(&self, record: &Record<'a>, room: &'a mut String) -> Option<&'a str> {
        match self.id[..] {
            [] => None,
            [column] => Some(record.field(column)).filter(|id| !id.is_empty()),
            _ => Some(self.joined_id(record, room)),
        }
    }

    fn joined_id<'a>(&self, record: &Record, room: &'a mut String) -> &'a str {
        room.clear();
        for &column in &self.id {
            room.extend([record.field(column), "_"]);
        }
        &room[..room.len() - 1]
    }

    /// `caption` is a name that the job found for the record. It goes before the id.
    pub fn origin(&self, record: &Record, caption: Option<&str>, ordinal: u64) -> Origin {
        let id = caption.or(self.id(record, &mut String::new())).map(str::to_owned);
        Origin {
            id,
            ordinal,
            inputs: (0..self.inputs.len()).map(|index| self.input(record, index).to_owned()).collect(),
        }
    }
}
