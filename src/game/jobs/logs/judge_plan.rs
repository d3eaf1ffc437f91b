//! Where an input has its moves, its players and its recorded results.

use std::borrow::Cow;

use super::recorded::LabelColumn;
use super::verdict::Verdict;
use crate::game::read::log::players::PlayerColumns;
use crate::game::read::log::schema::LogSchema;
use crate::input::Record;

/// The names by which a job counts the columns of the players, whatever an input calls them.
pub const PLAYER_COLUMNS: [&str; 2] = ["first player", "second player"];

/// Where one input group has what the judge reads.
#[derive(Clone)]
pub struct JudgePlan {
    pub schema: LogSchema,
    /// The column of recorded results.
    pub expect: Option<LabelColumn>,
    /// The columns that name who moved first and second, if they are known and of use.
    pub players: Option<PlayerColumns>,
    /// The name of each input column, for warnings.
    pub column_names: Vec<String>,
}

impl JudgePlan {
    /// The columns that the judge reads beside the moves: the recorded result and the players.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> {
        let expect = self.expect.as_ref().map(|expect| expect.column);
        expect.into_iter().chain(self.players.into_iter().flat_map(|players| players.columns))
    }

    /// The names of those who moved first and second. They are empty if the log has none.
    #[inline(always)]
    pub fn names<'r>(&self, record: &Record<'r>, verdict: &Verdict) -> [Cow<'r, str>; 2] {
        let Some(players) = self.players else { return Default::default() };
        players.names(record, verdict.has_reversed_players)
    }

    /// Whether anything depends on which side has moved first.
    pub fn needs_starter(&self) -> bool {
        self.expect.is_some() || self.players.is_some_and(|players| players.are_by_side)
    }
}
