//! The kernels that play games, to find whether each is legal and how it ended.
//!
//! - `tic_tac_toe` plays 32 games at once, and `tic_tac_toe_review` finds the misses in one.
//! - `gravity` plays Connect Four and the like, on a board that fits in one word.
//! - `no_gravity` plays gomoku and the like, with a word for each row, and `no_gravity_review` counts their misses.
//! - `ending` is what the kernels for those larger boards find out.

mod ending;
mod gravity;
mod no_gravity;
mod no_gravity_review;
mod tic_tac_toe;
mod tic_tac_toe_review;

pub use ending::{Ending, EndingRequest, LINE_BITS};
pub use gravity::GravityKernel;
pub use no_gravity::NoGravityKernel;
pub use tic_tac_toe::{
    FINGERPRINT_BITS, MIN_FAULTY_FINGERPRINT, MIN_UNREAD_FINGERPRINT, fingerprint_games, is_won, plies_of,
};
pub use tic_tac_toe_review::MissTable;
