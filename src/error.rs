//! Why a run stopped before it was done. A bad record is never an error: it is a row with a problem.

use std::{fmt, io};

#[derive(Debug)]
pub enum Error {
    /// A sentence for the user, with the cause and, where there is one, the fix.
    Stopped(String),
    /// The reader of our output went away, which ends the run quietly.
    ClosedPipe,
    /// The sample ends before the first record does, so detection needs a longer one.
    ShortSample,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self::Stopped(message.to_string())
    }

    /// The same error, said of a file or a line.
    pub fn at(self, place: &str) -> Self {
        match self {
            Self::Stopped(message) => Self::Stopped(format!("{place}: {message}")),
            other => other,
        }
    }

    pub fn reading(name: &str, error: &io::Error) -> Self {
        Self::Stopped(format!("cannot read {name}: {}", cause(error)))
    }

    pub fn writing(name: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Stopped(format!("cannot write {name}: {}", cause(error))),
        }
    }
}

/// The system's words for an error, without its "(os error 2)".
fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

/// Returns `Error::Stopped` with a formatted message.
macro_rules! stop {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Stopped(format!($($message)*)))
    };
}
pub(crate) use stop;
