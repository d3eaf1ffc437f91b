//! Sets up the model for a tournament's results, and turns the fitted strengths into Elo ratings with margins.

use super::interval::Z_95;
use super::likelihood::{Derivatives, Likelihood, Matchup, Peak};
use super::pools::Pools;
use super::variance::{approximate_variances, exact_variances};

/// With more players than this, the exact fit and its intervals would take too long. In place of the virtual draws,
/// each player is then anchored by one draw against an average player, and the intervals are approximate.
pub const MAX_EXACT_PLAYERS: usize = 1000;
pub const AVERAGE_ELO: f64 = 1500.0;
/// Strengths are in logits, which are natural logarithms of odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const VIRTUAL_DRAWS_PER_PLAYER: f64 = 0.5;

/// The finished games in which one player moved first against another.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// The numbers of the player who moved first, and of the other.
    pub players: [usize; 2],
    pub games: f64,
    /// The points of the player who moved first.
    pub points: f64,
    pub draws: f64,
}

/// A rating, and how sure it is.
#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub margin: f64,
}

/// The result of a fit.
pub struct Ratings {
    /// Each pool has a mean of 1500, and a margin says how sure the player's distance from that mean is.
    pub players: Vec<Rating>,
    /// The worth of moving first, if it was fitted.
    pub seat_advantage: Option<Rating>,
    /// The lowest-numbered player of each pool that has any games.
    pub pools: Vec<usize>,
}

/// Rates the players with numbers below `player_count`. No pairing may have the same player twice.
pub fn fit(player_count: usize, pairings: &[Pairing], fits_seat_advantage: bool) -> Ratings {
    let pools = Pools::new(player_count, pairings.iter().map(|pairing| pairing.players));
    let games_of = games_of_each(player_count, pairings);
    let is_exact = player_count <= MAX_EXACT_PLAYERS;
    let likelihood = if is_exact {
        exact_model(pairings, &games_of, fits_seat_advantage)
    } else {
        anchored_model(pairings, player_count, fits_seat_advantage)
    };

    let Peak { mut strengths, derivatives } = likelihood.maximise(is_exact.then_some(&pools));
    pools.centre(&mut strengths);
    let variances =
        if is_exact { exact_variances(&likelihood, &derivatives, &pools) } else { approximate_variances(&derivatives) };

    let draw_factor = variance_factor_for_draws(pairings, &derivatives);
    let rating = |index: usize, origin: f64, variance_factor: f64| Rating {
        elo: origin + strengths[index] * ELO_PER_LOGIT,
        margin: Z_95 * ELO_PER_LOGIT * (variance_factor * variances[index]).sqrt(),
    };
    let has_played = |player: usize| games_of[player] > 0.0;
    let player_rating = |player: usize| rating(player, AVERAGE_ELO, if has_played(player) { draw_factor } else { 1.0 });
    let has_seat_advantage = fits_seat_advantage && !pairings.is_empty();
    Ratings {
        players: (0..player_count).map(player_rating).collect(),
        seat_advantage: has_seat_advantage.then(|| rating(likelihood.seat_index(), 0.0, draw_factor)),
        pools: (0..player_count).filter(|&player| has_played(player) && pools.pool_of(player) == player).collect(),
    }
}

/// How many games each player has played.
fn games_of_each(player_count: usize, pairings: &[Pairing]) -> Vec<f64> {
    let mut games = vec![0.0; player_count];
    for pairing in pairings {
        for player in pairing.players {
            games[player] += pairing.games;
        }
    }
    games
}

/// The pairings with their virtual draws. Only a player without games is anchored to the average.
fn exact_model(pairings: &[Pairing], games_of: &[f64], fits_seat_advantage: bool) -> Likelihood {
    let mut matchups = Vec::with_capacity(2 * pairings.len());
    for &Pairing { players: [first, second], games, points, .. } in pairings {
        // Each of the two brings the share of their virtual draws that these games are of all theirs.
        let share = games / games_of[first] + games / games_of[second];
        // Half the draws are from the other seat, so that the seat advantage is finite where one player always began.
        let draws = VIRTUAL_DRAWS_PER_PLAYER * share / 2.0;
        matchups.push(Matchup { first, second, games: games + draws, points: points + draws / 2.0 });
        matchups.push(Matchup { first: second, second: first, games: draws, points: draws / 2.0 });
    }
    let anchor_draws = games_of.iter().map(|&games| if games == 0.0 { 1.0 } else { 0.0 }).collect();
    Likelihood { matchups, anchor_draws, fits_seat_advantage }
}

/// The pairings as they are, with every player anchored to the average. The anchors make the fit settle quickly
/// even with very many players.
fn anchored_model(pairings: &[Pairing], player_count: usize, fits_seat_advantage: bool) -> Likelihood {
    let matchup =
        |&Pairing { players: [first, second], games, points, .. }: &Pairing| Matchup { first, second, games, points };
    Likelihood {
        matchups: pairings.iter().map(matchup).collect(),
        anchor_draws: vec![1.0; player_count],
        fits_seat_advantage,
    }
}

/// What to multiply the model's variances by.
///
/// The model takes every game to be a win or a loss. A draw lies between the two, and takes a quarter off the variance
/// of the points, so results with draws scatter less than the model expects.
fn variance_factor_for_draws(pairings: &[Pairing], derivatives: &Derivatives) -> f64 {
    let model_variance: f64 = derivatives.matchup_curvatures.iter().sum();
    let saved_by_draws: f64 = pairings.iter().map(|pairing| pairing.draws / 4.0).sum();
    // Without a floor, a few games that were all drawn would give margins of nothing.
    let min_factor = 1.0 / (1.0 + model_variance).sqrt();
    (1.0 - saved_by_draws / model_variance).max(min_factor)
}
