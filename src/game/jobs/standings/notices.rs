//! The notices about what the standings leave out or cannot compare.

use super::tournament::Tournament;
use crate::game::rating::{MAX_EXACT_PLAYERS, Ratings};
use crate::output::Value;
use crate::text::{counted, excerpt, grouped, joined};

/// How many pools a notice names, each by one of its players.
const MAX_POOLS_NAMED: usize = 5;

/// Gathers the notices over all groups, so that each is given once.
#[derive(Default)]
pub struct StandingsNotices {
    unnamed_games: u128,
    self_play_games: u128,
    /// The notice about the first group whose players form several pools.
    pools: Option<String>,
    /// Whether some group has too many players for an exact fit.
    is_approximate: bool,
}

impl StandingsNotices {
    pub fn count_left_out(&mut self, tournament: &Tournament) {
        self.unnamed_games = self.unnamed_games.saturating_add(tournament.unnamed_games);
        self.self_play_games = self.self_play_games.saturating_add(tournament.self_play_games);
    }

    /// Notes what makes the ratings of one group doubtful.
    pub fn check_ratings(&mut self, tournament: &Tournament, ratings: &Ratings, group: &[Value]) {
        if self.pools.is_none() && ratings.pools.len() > 1 {
            self.pools = Some(pools_notice(tournament, &ratings.pools, group));
        }
        self.is_approximate |= tournament.players.len() > MAX_EXACT_PLAYERS;
    }

    pub fn into_messages(self) -> Vec<String> {
        let mut messages = Vec::new();
        if self.unnamed_games > 0 {
            let games = counted(self.unnamed_games, "game");
            messages.push(format!(
                "the standings leave out {games} with no name for a player, or only the like of '?' or 'NA'"
            ));
        }
        if self.self_play_games > 0 {
            messages.push(format!("the standings leave out {} of self-play", counted(self.self_play_games, "game")));
        }
        messages.extend(self.pools);
        if self.is_approximate {
            messages.push(format!(
                "with more than {} players the ratings are approximate: where players meet only their equals, they \
                 lie too near 1500 and their intervals are too narrow",
                grouped(MAX_EXACT_PLAYERS)
            ));
        }
        messages
    }
}

/// `pools` has the number of one player from each pool.
fn pools_notice(tournament: &Tournament, pools: &[usize], group: &[Value]) -> String {
    let names = pools.iter().take(MAX_POOLS_NAMED).map(|&player| excerpt(tournament.players[player].name));
    let names = joined(names, ", ");
    let more = if pools.len() > MAX_POOLS_NAMED { ", ..." } else { "" };
    let of_group = if group.is_empty() { String::new() } else { format!(" of {}", excerpt(&joined(group, ","))) };
    let pools = counted(pools.len(), "pool");
    format!(
        "the players{of_group} form {pools} that never meet (those of {names}{more}); ratings compare only within \
         a pool"
    )
}
