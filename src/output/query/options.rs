//! What the user asks of a job's rows, in the user's own words.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub select: Vec<String>,
    pub keep: Vec<String>,
    /// Each `--where`.
    pub conditions: Vec<String>,
    pub unique: Vec<String>,
    pub by: Vec<String>,
    pub summary: bool,
}

/// A column as a flag or a job names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnName {
    pub name: String,
    pub flag: &'static str,
    /// If not, an output column of this name wins over an input column.
    pub is_input: bool,
    /// Whether the job itself asks for one of its own columns.
    pub is_own: bool,
}

impl ColumnName {
    pub fn new(name: &str, flag: &'static str) -> Self {
        Self { name: name.trim().to_owned(), flag, is_input: false, is_own: false }
    }

    pub fn input(name: &str, flag: &'static str) -> Self {
        Self { is_input: true, ..Self::new(name, flag) }
    }

    pub fn output(name: &str) -> Self {
        Self::new(name, "--by")
    }

    pub fn own(name: &str) -> Self {
        Self { is_own: true, ..Self::output(name) }
    }

    pub fn outputs(names: &[impl AsRef<str>]) -> Vec<Self> {
        names.iter().map(|name| Self::output(name.as_ref())).collect()
    }
}
