//! Why a run stopped before it was done. A bad record is never an error: it is a row with a problem.

use std::{fmt, io};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is malformed, or does not go with another or with the input.
    Usage,
    /// An option names a column that neither the job nor the input has.
    UnknownColumn,
    /// An input cannot be opened, or its bytes cannot be read to their end.
    Read,
    /// An output cannot be written.
    Write,
    /// The reader of the output went away.
    ClosedPipe,
    /// An input does not hold what the job reads, in any layout that is known.
    Unrecognised,
    /// A record, the number of groups or the size of the work is over a stated limit.
    Limit,
    /// A record has a problem, and the run is strict.
    BadRecord,
}

/// Why a run stopped. It displays as a sentence with the place, the cause and, where there is one, the fix.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<io::Error>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What to match on. The words of the message may change between releases.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), source: None }
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn unrecognised(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unrecognised, message)
    }

    /// Ends a run early that has done all that was wanted of it. Like a closed pipe, that is no failure.
    pub(crate) fn stopped_on_request() -> Self {
        Self::new(ErrorKind::ClosedPipe, "no more rows are wanted")
    }

    /// A copy without the system's error, which cannot be cloned.
    pub(crate) fn copy(&self) -> Self {
        Self::new(self.kind, &self.message)
    }

    /// Adds a clause to the message.
    pub(crate) fn and(self, more: &str) -> Self {
        Self { message: format!("{}; {more}", self.message), ..self }
    }

    /// Puts the name of a file or a line before the message.
    pub(crate) fn at(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn reading(name: &str, error: io::Error) -> Self {
        Self::from_system(ErrorKind::Read, &format!("cannot read {name}"), error)
    }

    pub(crate) fn writing(name: &str, error: io::Error) -> Self {
        let kind = if error.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Write };
        Self::from_system(kind, &format!("cannot write {name}"), error)
    }

    /// Leaves the "(os error 2)" out of the message, since it helps no user.
    fn from_system(kind: ErrorKind, what: &str, error: io::Error) -> Self {
        let text = error.to_string();
        let cause = text.split(" (os error").next().unwrap_or(&text);
        Self { source: Some(error), ..Self::new(kind, format!("{what}: {cause}")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|error| error as _)
    }
}

/// Returns an error of the named kind, with a formatted message.
macro_rules! stop {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*)))
    };
}
pub(crate) use stop;
