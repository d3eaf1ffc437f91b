//! What one worker keeps while it judges the games of a chunk.

use super::examples::{BlunderExample, ExampleThresholds};
use super::remarks::LogWarnings;
use super::repeats::DistinctGames;
use super::solving::ChunkEvaluations;
use super::verdict::Verdict;
use super::verdict_builder::VerdictBuilder;
use crate::game::blunder::Blunder;
use crate::game::read::log::schema::LoggedGame;
use crate::game::review::Ply;
use crate::input::Record;
use crate::output::{FilterResult, Sink};

/// One thread's buffers for judging games, and what it has gathered from its chunk.
#[derive(Default)]
pub struct JudgeScratch {
    /// The last game, as it was read.
    pub logged: LoggedGame,
    /// The verdict on the last game.
    pub verdict: Verdict,
    /// It is made for the first game, since it depends on the rules.
    pub(super) builder: Option<Box<VerdictBuilder>>,
    pub warnings: LogWarnings,
    /// The chunk's blunders, whose ordinals count from its start. Their games may yet be filtered out.
    pub blunders: Vec<(FilterResult, BlunderExample)>,
    pub thresholds: ExampleThresholds,
    pub distinct_games: DistinctGames,
    /// The hashes of the chunk's games that may yet be filtered out.
    pub(super) waiting_hashes: Vec<(FilterResult, u64)>,
    pub evaluations: ChunkEvaluations,
}

impl JudgeScratch {
    /// The cells of the legal moves of the last game.
    #[inline]
    pub fn played(&self) -> &[u16] {
        self.builder.as_ref().map_or(&[], |builder| builder.played())
    }

    /// The moves and attempts of the last game, if the judge needs each ply.
    #[inline]
    pub fn plies(&self) -> &[Ply] {
        self.builder.as_ref().map_or(&[], |builder| builder.plies())
    }

    /// Offers a move of the last game as an example, if it is bad enough for one by that `player`.
    pub fn offer_blunder<R>(
        &mut self,
        (blunder, ply): (Blunder, u16),
        player: &str,
        record: &Record,
        filter_result: FilterResult,
        sink: &Sink<R>,
    ) {
        if filter_result != FilterResult::Dropped && self.thresholds.admit(player, blunder) {
            let cells = self.played()[..=ply.into()].to_vec();
            let game = sink.binding().origin(record, None, sink.records());
            self.blunders.push((filter_result, BlunderExample { blunder, cells, game, player: player.to_owned() }));
        }
    }
}
