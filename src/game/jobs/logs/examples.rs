//! The worst blunders of a run, as examples for its report.
//!
//! Each player's worst comes before anyone's second worst, so that one weak player does not fill the page. Of
//! equally bad blunders the earliest are kept, so that the choice does not depend on the threads.

use std::cmp::Reverse;

use crate::game::blunder::Blunder;
use crate::output::RowOrigin;

/// How many boards the report draws.
const MAX_EXAMPLES: usize = 6;

/// A blunder, and the game in which it was made.
pub struct BlunderExample {
    pub blunder: Blunder,
    /// The game's moves, of which the last is the blunder.
    pub cells: Vec<u16>,
    pub game: RowOrigin,
    /// Who made it. It is empty unless the log names the players.
    pub player: String,
}

impl BlunderExample {
    /// Whether both are the same move in the same position, in whatever order the stones came.
    fn is_same_blunder(&self, other: &Self) -> bool {
        let other_has_stone = |(ply, cell): (usize, &u16)| {
            let mut cells_of_same_player = other.cells.iter().skip(ply % 2).step_by(2);
            cells_of_same_player.any(|other_cell| other_cell == cell)
        };
        self.cells.len() == other.cells.len()
            && self.cells.last() == other.cells.last()
            && self.cells.iter().enumerate().all(other_has_stone)
    }
}

/// The worst blunders so far, in the order in which they are shown. No two are the same move in the same position.
#[derive(Default)]
pub struct WorstBlunders(Vec<BlunderExample>);

/// Where an example stands, with the least first: how many its player has before it, and then how bad it is.
type Rank = (usize, Reverse<Blunder>);

impl WorstBlunders {
    /// Keeps an example if it ranks high enough. Examples must come in input order.
    pub fn add(&mut self, example: BlunderExample) {
        if !self.admits(Some(&example.player), example.blunder)
            || self.0.iter().any(|kept| kept.is_same_blunder(&example))
        {
            return;
        }
        let mut examples = std::mem::take(&mut self.0);
        examples.push(example);
        examples.sort_by_key(|example| (Reverse(example.blunder), example.game.ordinal));
        let mut ranked: Vec<(Rank, BlunderExample)> = Vec::new();
        for example in examples {
            ranked.push((
                rank_after(ranked.iter().map(|(_, kept)| kept), Some(&example.player), example.blunder),
                example,
            ));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        self.0 = ranked.into_iter().take(MAX_EXAMPLES).map(|(_, example)| example).collect();
    }

    /// Whether a later blunder would be kept. `None` stands for a player who has no example yet.
    fn admits(&self, player: Option<&str>, blunder: Blunder) -> bool {
        let Some(last) = self.0.get(MAX_EXAMPLES - 1) else { return true };
        let before = &self.0[..MAX_EXAMPLES - 1];
        rank_after(self.0.iter(), player, blunder) < rank_after(before.iter(), Some(&last.player), last.blunder)
    }

    pub fn thresholds(&self) -> ExampleThresholds {
        let threshold = |player| Blunder::ALL.into_iter().take_while(|&blunder| !self.admits(player, blunder)).last();
        let mut by_player: Vec<_> =
            self.0.iter().map(|kept| (kept.player.clone(), threshold(Some(&kept.player)))).collect();
        by_player.sort();
        by_player.dedup();
        ExampleThresholds { by_player, of_others: threshold(None) }
    }

    pub fn as_slice(&self) -> &[BlunderExample] {
        &self.0
    }
}

/// The rank of a blunder that comes after the `earlier` ones.
fn rank_after<'a>(earlier: impl Iterator<Item = &'a BlunderExample>, player: Option<&str>, blunder: Blunder) -> Rank {
    (earlier.filter(|other| Some(&*other.player) == player && other.blunder >= blunder).count(), Reverse(blunder))
}

/// For each player, the worst blunder that is too mild to become an example. A worker gets a new copy after each chunk.
/// The thresholds only rise, so an old copy costs some work, and never an example.
#[derive(Default)]
pub struct ExampleThresholds {
    by_player: Vec<(String, Option<Blunder>)>,
    /// That of a player with no example, which is the lowest.
    of_others: Option<Blunder>,
}

impl ExampleThresholds {
    /// Whether this blunder may become an example for some player.
    #[inline]
    pub fn admit_any(&self, blunder: Blunder) -> bool {
        Some(blunder) > self.of_others
    }

    #[inline]
    pub fn admit(&self, player: &str, blunder: Blunder) -> bool {
        let own = self.by_player.iter().find(|(name, _)| name == player);
        Some(blunder) > own.map_or(self.of_others, |&(_, threshold)| threshold)
    }
}
