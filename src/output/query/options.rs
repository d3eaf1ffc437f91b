//! What the user asks of a job's rows, in the user's own words.

/// The flags that choose rows and columns. Each field is named after its flag.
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

/// Whose column a name means. The job and the input may each have a column of that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnOwner {
    /// The job's, if it has one that flags may name, and otherwise the input's.
    Either,
    Input,
    /// The input's, but the name is the job's own for it. The job finds it in each input.
    FoundByJob,
    /// The job's, even if it is hidden from flags.
    Job,
}

/// A column as a flag or a job names it, before it has been looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnName {
    pub name: String,
    /// The flag to blame if there is no such column.
    pub flag: &'static str,
    pub owner: ColumnOwner,
}

impl ColumnName {
    /// A column of the job's, or else of the input's, that `flag` names.
    pub fn new(name: &str, flag: &'static str) -> Self {
        Self { name: name.trim().to_owned(), flag, owner: ColumnOwner::Either }
    }

    /// A column of the input's, even if the job has one of that name.
    pub fn input(name: &str, flag: &'static str) -> Self {
        Self { owner: ColumnOwner::Input, ..Self::new(name, flag) }
    }

    /// A column that `--by` names.
    pub fn by(name: &str) -> Self {
        Self::new(name, "--by")
    }

    /// A column of the job's that the job itself asks for.
    pub fn own(name: &str) -> Self {
        Self { owner: ColumnOwner::Job, ..Self::by(name) }
    }

    /// A column of the input's that the job finds, under the job's name for it.
    pub fn found(name: &str) -> Self {
        Self { owner: ColumnOwner::FoundByJob, ..Self::by(name) }
    }

    /// The columns that `--by` names.
    pub fn all_by(names: &[impl AsRef<str>]) -> Vec<Self> {
        names.iter().map(|name| Self::by(name.as_ref())).collect()
    }
}
