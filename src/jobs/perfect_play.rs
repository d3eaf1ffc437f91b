//! A solver for an option that needs one.

use crate::error::{Error, Result};
use crate::game::{Rules, Solver};

/// A solver for `what`, which cannot do without one.
pub fn solver_for(rules: Rules, what: &str) -> Result<Solver> {
    let too_large = || {
        format!(
            "{what} needs perfect play, which is known on boards of up to {} cells; {}x{} has {}",
            Solver::MOST_CELLS,
            rules.width(),
            rules.height(),
            rules.cells()
        )
    };
    Solver::new(rules).ok_or_else(|| Error::usage(too_large()))
}
