//! The list of jobs that the library runs. A job that is added here becomes part of the stable API.

use crate::bingo::jobs::{Audit, Check, Odds, Prizes, Replay, Score, Simulate};
use crate::engine::Runnable;
use crate::game::jobs::boards::Boards;
use crate::game::jobs::enumerate::Enumerate;
use crate::game::jobs::moves::Moves;
use crate::game::jobs::players::{Compare, Review, Standings};
use crate::game::jobs::{Explore, Plies};
use crate::merge::Merge;
use crate::words::jobs::{Anagrams, CommonLetters, Find, Letters, Rack};

/// Something that a [`Run`](super::Run) can run. Only this crate implements it.
pub trait Job: Runnable {}

impl Job for Moves {}
impl Job for Plies {}
impl Job for Explore {}
impl Job for Standings {}
impl Job for Compare {}
impl Job for Review {}
impl Job for Boards {}
impl Job for Enumerate {}
impl Job for CommonLetters {}
impl Job for Anagrams {}
impl Job for Rack {}
impl Job for Find {}
impl Job for Letters {}
impl Job for Score {}
impl Job for Prizes {}
impl Job for Check {}
impl Job for Replay {}
impl Job for Audit {}
impl Job for Simulate {}
impl Job for Odds {}
impl Job for Merge {}
