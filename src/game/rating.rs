//! Elo ratings fitted to all games at once, so that their order does not matter.
//!
//! This is the Bradley-Terry model, with a draw as half a win. Every player also gets one drawn game
//! against an average player, which keeps an unbeaten rating finite and ties separate pools together.
//! The likelihood is concave, so Newton's method finds its one peak.

const AVERAGE: f64 = 1500.0;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const Z_95: f64 = 1.959_964;

/// The games between two players, and the points that the first took from them.
pub struct Pairing {
    pub players: [usize; 2],
    pub games: f64,
    pub points: f64,
}

#[derive(Default)]
pub struct Rating {
    pub elo: f64,
    /// Half the 95% interval, taking the other ratings as known.
    pub margin: f64,
}

fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The slope and curvature of the log-likelihood at some strengths.
struct Slope {
    gradient: Vec<f64>,
    diagonal: Vec<f64>,
    /// The curvature that each pairing adds.
    weights: Vec<f64>,
}

impl Slope {
    fn at(strengths: &[f64], pairings: &[Pairing]) -> Self {
        let mut gradient: Vec<f64> = strengths.iter().map(|&strength| 0.5 - expected(strength)).collect();
        let mut diagonal: Vec<f64> =
            strengths.iter().map(|&strength| expected(strength) * expected(-strength)).collect();
        let weights = pairings.iter().map(|&Pairing { players: [first, second], games, points }| {
            let lead = strengths[first] - strengths[second];
            let (surprise, weight) = (points - games * expected(lead), games * expected(lead) * expected(-lead));
            gradient[first] += surprise;
            gradient[second] -= surprise;
            diagonal[first] += weight;
            diagonal[second] += weight;
            weight
        });
        Self { weights: weights.collect(), gradient, diagonal }
    }

    /// The Newton step, by conjugate gradients, which need only the pairings that were played.
    fn step(&self, pairings: &[Pairing]) -> Vec<f64> {
        let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f64>();
        let scale = |vector: &[f64]| {
            vector.iter().zip(&self.diagonal).map(|(value, diagonal)| value / diagonal).collect::<Vec<_>>()
        };
        let (mut step, mut residual) = (vec![0.0; self.gradient.len()], self.gradient.clone());
        let mut direction = scale(&residual);
        let mut size = dot(&residual, &direction);
        let small_enough = size * 1e-12;
        for _ in 0..500 {
            if size <= small_enough {
                break;
            }
            let mut curved: Vec<f64> =
                direction.iter().zip(&self.diagonal).map(|(value, diagonal)| value * diagonal).collect();
            for (&Pairing { players: [first, second], .. }, weight) in pairings.iter().zip(&self.weights) {
                curved[first] -= weight * direction[second];
                curved[second] -= weight * direction[first];
            }
            let length = size / dot(&direction, &curved);
            for player in 0..step.len() {
                step[player] += length * direction[player];
                residual[player] -= length * curved[player];
            }
            let scaled = scale(&residual);
            let previous = std::mem::replace(&mut size, dot(&residual, &scaled));
            direction =
                scaled.iter().zip(&direction).map(|(scaled, direction)| scaled + size / previous * direction).collect();
        }
        step
    }
}

/// A rating for each player, with a mean of 1500. No pairing may have the same player twice.
pub fn fit(players: usize, pairings: &[Pairing]) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    let mut slope = Slope::at(&strengths, pairings);
    for _ in 0..200 {
        let step = slope.step(pairings);
        let longest = step.iter().fold(0.0, |longest, value| value.abs().max(longest));
        // Far from the peak a full step can overshoot.
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        slope = Slope::at(&strengths, pairings);
        if longest < 1e-7 {
            break;
        }
    }
    let mean = strengths.iter().sum::<f64>() / players as f64;
    let rating = |(strength, curvature): (&f64, &f64)| Rating {
        elo: AVERAGE + (strength - mean) * ELO_PER_LOGIT,
        margin: Z_95 * ELO_PER_LOGIT / curvature.sqrt(),
    };
    strengths.iter().zip(&slope.diagonal).map(rating).collect()
}

/// The first player of each pool: a set of players whom pairings link. One without a pairing is in none.
pub fn pools(players: usize, pairings: &[Pairing]) -> Vec<usize> {
    // Each player points to an earlier one of the same pool, and the first to itself.
    let mut earlier: Vec<usize> = (0..players).collect();
    let mut has_played = vec![false; players];
    for pairing in pairings {
        let [one, other] = pairing.players.map(|mut player| {
            has_played[player] = true;
            while earlier[player] != player {
                earlier[player] = earlier[earlier[player]];
                player = earlier[player];
            }
            player
        });
        earlier[one.max(other)] = one.min(other);
    }
    (0..players).filter(|&player| has_played[player] && earlier[player] == player).collect()
}

/// Wilson's 95% interval for a score from 0 to 1 over some games.
pub fn score_interval(score: f64, games: f64) -> (f64, f64) {
    let pull = Z_95 * Z_95 / games;
    let margin = Z_95 * (score * (1.0 - score) / games + pull / (4.0 * games)).sqrt();
    let bound = |margin: f64| ((score + pull / 2.0 + margin) / (1.0 + pull)).clamp(0.0, 1.0);
    (bound(-margin), bound(margin))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_games_recover_the_ratings_that_made_them() {
        let elos = [1300.0, 1450.0, 1750.0];
        let pairing = |players: [usize; 2]| Pairing {
            players,
            games: 1e6,
            points: 1e6 * expected((elos[players[0]] - elos[players[1]]) / ELO_PER_LOGIT),
        };
        for (rating, elo) in fit(3, &[pairing([0, 1]), pairing([2, 1])]).iter().zip(elos) {
            assert!((rating.elo - elo).abs() < 0.01, "{} for {elo}", rating.elo);
        }
    }

    #[test]
    fn an_unbeaten_player_has_a_finite_rating() {
        let ratings = fit(2, &[Pairing { players: [0, 1], games: 1e9, points: 1e9 }]);
        assert!((2000.0..5000.0).contains(&ratings[0].elo) && ratings[0].margin.is_finite());
    }

    #[test]
    fn wilson_interval_of_eight_in_ten() {
        let (low, high) = score_interval(0.8, 10.0);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.4902 0.9433");
    }
}
