//! Elo ratings fitted to all games at once, so that their order does not matter.
//!
//! This is the Bradley-Terry model, with a draw as half a win. To keep an unbeaten rating finite, each player
//! gets half a drawn game more, shared out among the opponents that they really had. A draw against an average
//! player would do that too, but would pull the two ends of a long ladder towards each other.

mod inverse;
mod likelihood;

use self::likelihood::{Likelihood, Link};

/// With more players than this, the exact intervals would take too long.
pub const MAX_EXACT_PLAYERS: usize = 1000;
const AVERAGE: f64 = 1500.0;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z_95: f64 = 1.959_964;
const VIRTUAL_DRAWS: f64 = 0.5;

/// The finished games that one player began against another, and the points that the first took from them.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub players: [usize; 2],
    pub games: f64,
    pub points: f64,
    pub draws: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub elo: f64,
    /// Half the 95% interval.
    pub margin: f64,
}

pub struct Ratings {
    /// Each pool has a mean of 1500, and a margin is that of the distance from the mean.
    pub players: Vec<Rating>,
    /// The worth of moving first, if it was fitted.
    pub seat: Option<Rating>,
    /// The first player of each set of players whom pairings link.
    pub pools: Vec<usize>,
}

/// No pairing may have the same player twice.
pub fn fit(players: usize, pairings: &[Pairing], fits_seat: bool) -> Ratings {
    let (pool_of, is_exact) = (pool_of_each(players, pairings), players <= MAX_EXACT_PLAYERS);
    let mut games = vec![0.0; players];
    pairings.iter().for_each(|pairing| pairing.players.into_iter().for_each(|player| games[player] += pairing.games));
    let likelihood = Likelihood {
        links: links(pairings, &games, is_exact),
        // Many players are fitted quickly only if each is tied to the average.
        anchors: games.iter().map(|&games| f64::from(!is_exact || games == 0.0)).collect(),
        fits_seat,
    };
    let centre = |strengths: &mut [f64]| {
        let mut totals = vec![(0.0, 0.0); players];
        for (&pool, strength) in pool_of.iter().zip(&*strengths) {
            totals[pool] = (totals[pool].0 + strength, totals[pool].1 + 1.0);
        }
        pool_of.iter().zip(strengths).for_each(|(&pool, strength)| *strength -= totals[pool].0 / totals[pool].1);
    };
    let (mut strengths, slope) = likelihood.peak(|step| {
        if is_exact {
            centre(step)
        }
    });
    centre(&mut strengths);

    let variances = match is_exact {
        true => inverse::variances(&likelihood, &slope, &pool_of),
        false => slope.diagonal.iter().map(|curvature| 1.0 / curvature).collect(),
    };
    // A draw is no coin toss, so results with draws scatter less than the model takes them to.
    let scatter: f64 = slope.weights.iter().sum();
    let spread = 1.0 - pairings.iter().map(|pairing| pairing.draws / 4.0).sum::<f64>() / scatter;
    let spread = spread.max(1.0 / (1.0 + scatter).sqrt());
    let rating = |index: usize, origin: f64, spread: f64| Rating {
        elo: origin + strengths[index] * ELO_PER_LOGIT,
        margin: Z_95 * ELO_PER_LOGIT * (spread * variances[index]).sqrt(),
    };
    Ratings {
        players: (0..players)
            .map(|player| rating(player, AVERAGE, if games[player] > 0.0 { spread } else { 1.0 }))
            .collect(),
        seat: (fits_seat && !pairings.is_empty()).then(|| rating(players, 0.0, spread)),
        pools: (0..players).filter(|&player| games[player] > 0.0 && pool_of[player] == player).collect(),
    }
}

/// The pairings with their virtual draws. Half of those are from the other seat, so that the worth of
/// moving first stays finite where one player always did.
fn links(pairings: &[Pairing], games_of: &[f64], has_virtual_draws: bool) -> Vec<Link> {
    let both_seats = |&Pairing { players: [first, second], games, points, .. }: &Pairing| {
        let share = games / games_of[first] + games / games_of[second];
        let draws = if has_virtual_draws { VIRTUAL_DRAWS * share / 2.0 } else { 0.0 };
        let own = Link { players: [first, second], games: games + draws, points: points + draws / 2.0 };
        [own].into_iter().chain(has_virtual_draws.then_some(Link {
            players: [second, first],
            games: draws,
            points: draws / 2.0,
        }))
    };
    pairings.iter().flat_map(both_seats).collect()
}

/// For each player, the first of those whom pairings link them with.
fn pool_of_each(players: usize, pairings: &[Pairing]) -> Vec<usize> {
    // Each player points to an earlier one of the same pool, and the first to itself.
    let mut earlier: Vec<usize> = (0..players).collect();
    for pairing in pairings {
        let [one, other] = pairing.players.map(|mut player| {
            while earlier[player] != player {
                earlier[player] = earlier[earlier[player]];
                player = earlier[player];
            }
            player
        });
        earlier[one.max(other)] = one.min(other);
    }
    (0..players).for_each(|player| earlier[player] = earlier[earlier[player]]);
    earlier
}

/// Wilson's 95% interval for a score from 0 to 1 over some games.
pub fn score_interval(score: f64, games: f64) -> (f64, f64) {
    let pull = Z_95 * Z_95 / games;
    let margin = Z_95 * (score * (1.0 - score) / games + pull / (4.0 * games)).sqrt();
    let bound = |margin: f64| ((score + pull / 2.0 + margin) / (1.0 + pull)).clamp(0.0, 1.0);
    (bound(-margin), bound(margin))
}

#[cfg(test)]
mod tests;
