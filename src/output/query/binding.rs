//! What a row takes from its record and not from the job: the record's id, and the input columns that flags name.

use super::source::InputLocation;
use crate::input::{FILE_COLUMN, FolderColumns, Input, InputPlace, Layout, Record, is_from_path};
use crate::output::value::Value;

/// Ties a selection to one input: it says where that input has the id and the columns that the run asks for.
///
/// The selection knows only that `--keep first` wants some column `first`. One input may have it second and another
/// fifth, so the collector makes a binding for each layout, and a sink reads its records through that.
#[derive(Clone)]
pub struct Binding {
    /// One for each input column that the run asks for.
    pub(in crate::output) locations: Vec<InputLocation>,
    /// The columns that make up a record's id. Empty if records have only ordinals.
    pub(in crate::output) id_columns: Vec<usize>,
    /// The value of the column `file`.
    input_name: String,
    folder_columns: FolderColumns,
    place: InputPlace,
    /// Whether a sink goes on from this input to others. Then no cached verdict may hold the name of the input.
    pub(in crate::output) is_one_of_many: bool,
}

impl Binding {
    /// A binding for a layout, which belongs to no input as yet.
    pub(in crate::output) fn new(locations: Vec<InputLocation>, id_columns: Vec<usize>) -> Self {
        Self {
            locations,
            id_columns,
            input_name: String::new(),
            folder_columns: FolderColumns::default(),
            place: InputPlace::default(),
            is_one_of_many: false,
        }
    }

    /// A copy for `input`, whose own `layout` is like the one that was bound.
    pub fn for_input(&self, input: &Input, layout: &Layout) -> Self {
        let folder_columns = layout.folder_columns.clone();
        Self { input_name: input.name.clone(), folder_columns, place: input.place.clone(), ..self.clone() }
    }

    /// A copy for a sink that will go on from one input to the next.
    pub fn for_many_inputs(&self) -> Self {
        Self { is_one_of_many: true, ..self.clone() }
    }

    /// How messages name the input and count its lines.
    pub fn place(&self) -> &InputPlace {
        &self.place
    }

    pub fn input_name(&self) -> &str {
        &self.input_name
    }

    /// The value of a column that the input has from its path.
    pub(in crate::output) fn path_text(&self, column: usize) -> &str {
        if column == FILE_COLUMN { &self.input_name } else { self.folder_columns.value(column) }
    }

    /// The positions of the input's columns that the output depends on, besides the id.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.locations.iter().filter_map(|location| match location {
            InputLocation::Column(column) => Some(*column),
            _ => None,
        })
    }

    /// The text that `record` has for the input column that the run asks for at `index`.
    #[inline]
    pub(in crate::output) fn input_text<'a>(&'a self, record: &Record<'a>, index: usize) -> &'a str {
        match self.locations[index] {
            InputLocation::Column(column) => record.field(column),
            InputLocation::Path(column) => self.path_text(column),
            InputLocation::Word(word) => word.of(record.text),
            InputLocation::StandIn(_) => "",
        }
    }

    /// The record's id, if it has one. An id of several columns is joined with `_` in `scratch`.
    #[inline(always)]
    pub fn id<'a>(&'a self, record: &Record<'a>, scratch: &'a mut String) -> Option<&'a str> {
        match self.id_columns[..] {
            [] => None,
            [column] => Some(self.id_part(record, column)).filter(|id| !id.is_empty()),
            _ => Some(self.joined_id(record, scratch)),
        }
    }

    #[inline(always)]
    fn id_part<'a>(&'a self, record: &Record<'a>, column: usize) -> &'a str {
        if is_from_path(column) { self.path_text(column) } else { record.field(column) }
    }

    fn joined_id<'a>(&self, record: &Record, scratch: &'a mut String) -> &'a str {
        scratch.clear();
        for &column in &self.id_columns {
            scratch.extend([self.id_part(record, column), "_"]);
        }
        &scratch[..scratch.len() - 1]
    }

    /// Copies what a row needs from `record`. `caption` is a name that the job found for it, which wins over its id.
    pub fn origin(&self, record: &Record, caption: Option<&str>, ordinal: u64) -> RowOrigin {
        let id = caption.or(self.id(record, &mut String::new())).map(str::to_owned);
        let input_value = |(index, location): (usize, &InputLocation)| match *location {
            InputLocation::StandIn(job_column) => InputValue::StandIn(job_column),
            _ => InputValue::Text(self.input_text(record, index).to_owned()),
        };
        let inputs = self.locations.iter().enumerate().map(input_value).collect();
        RowOrigin { id, ordinal, inputs }
    }
}

/// What a row takes from its record, copied for a row that is made after the record's chunk is gone.
#[derive(Clone, Default)]
pub struct RowOrigin {
    pub id: Option<String>,
    pub ordinal: u64,
    /// One for each input column that the run asks for.
    pub(in crate::output) inputs: Vec<InputValue>,
}

#[derive(Clone)]
pub(in crate::output) enum InputValue {
    Text(String),
    /// The input has no such column, so this column of the job's stands in for it.
    StandIn(usize),
}

impl RowOrigin {
    /// An origin with a name and no input columns.
    pub fn named(id: Option<String>, ordinal: u64) -> Self {
        Self { id, ordinal, inputs: Vec::new() }
    }

    pub(super) fn input_text(&self, index: usize) -> Option<&str> {
        if let InputValue::Text(text) = &self.inputs[index] { Some(text) } else { None }
    }

    /// Whether the run takes any input column from the record.
    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// The record's id, or else its ordinal.
    pub fn name(&self) -> Value<'_> {
        self.id.as_deref().map_or(Value::integer(self.ordinal), Value::Text)
    }
}
