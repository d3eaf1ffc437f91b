//! Where one input has the columns that a run takes from it.

use super::selection::InputColumn;
use crate::input::{FILE_COLUMN, Input, Place, Record};
use crate::output::value::Value;

#[derive(Clone)]
pub struct Binding {
    pub inputs: Vec<InputColumn>,
    pub id: Vec<usize>,
    pub file: String,
    pub place: Place,
    /// Whether a sink goes on from this input to others, so that no row may be kept with its name.
    pub is_one_of_many: bool,
}

/// What a row takes from its record, for a row that is made after its chunk is gone.
#[derive(Clone, Default)]
pub struct Origin {
    pub id: Option<String>,
    pub ordinal: u64,
    pub inputs: Vec<String>,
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
    /// The same for another input with these columns.
    pub fn of_input(&self, input: &Input) -> Self {
        Self { file: input.name.clone(), place: input.place.clone(), ..self.clone() }
    }

    pub fn of_many(&self) -> Self {
        Self { is_one_of_many: true, ..self.clone() }
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn input_name(&self) -> &str {
        &self.file
    }

    /// The input's columns that the output depends on, besides the id.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(|input| if let InputColumn::At(column) = input { Some(*column) } else { None })
    }

    #[inline(always)]
    fn id_part<'a>(&'a self, record: &Record<'a>, column: usize) -> &'a str {
        if column == FILE_COLUMN { &self.file } else { record.field(column) }
    }

    #[inline]
    pub fn input<'a>(&'a self, record: &Record<'a>, index: usize) -> &'a str {
        match self.inputs[index] {
            InputColumn::At(column) => record.field(column),
            InputColumn::FileName => &self.file,
            InputColumn::Job(_) => "",
        }
    }

    /// The record's id, if it has one. An id of several columns is joined with `_` in `room`.
    #[inline(always)]
    pub fn id<'a>(&'a self, record: &Record<'a>, room: &'a mut String) -> Option<&'a str> {
        match self.id[..] {
            [] => None,
            [column] => Some(self.id_part(record, column)).filter(|id| !id.is_empty()),
            _ => Some(self.joined_id(record, room)),
        }
    }

    fn joined_id<'a>(&self, record: &Record, room: &'a mut String) -> &'a str {
        room.clear();
        for &column in &self.id {
            room.extend([self.id_part(record, column), "_"]);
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
