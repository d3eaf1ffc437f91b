//! Finds the strengths under which some results are most likely.
//!
//! The log-likelihood is concave, so it has one peak, and Newton's method climbs to it. Its gradient for a player is
//! the points that they scored less the points that the strengths predict, so at the peak those are equal for everyone.
//!
//! A Newton step solves `curvature * step = gradient`, where the curvature is the negative of the matrix of second
//! derivatives. That matrix is never built here. Conjugate gradients need only its product with a vector, which is one
//! pass over the matchups that were played.
//!
//! A vector in this file has an entry for each player, in logits, and then one for the seat advantage.

use rayon::prelude::*;

use super::pools::Pools;

/// A guard against a fit that does not settle.
const MAX_NEWTON_STEPS: usize = 200;
/// The fit is done when a step changes no lead by this much, in logits.
const NEWTON_TOLERANCE: f64 = 1e-6;
/// Far from the peak a full step can overshoot, so it is shortened until it changes no lead by more than this.
const MAX_LEAD_CHANGE: f64 = 1.0;

const MAX_CONJUGATE_GRADIENT_STEPS: usize = 2000;
/// The share of the squared residual that a Newton step may leave. A rough step will do, since the next mends it.
const RESIDUAL_SHARE: f64 = 1e-5;
/// A squared residual this small is only rounding.
const NEGLIGIBLE_RESIDUAL: f64 = 1e-20;

/// Fewer matchups than this are not worth a task for another thread.
const MIN_MATCHUPS_PER_TASK: usize = 1 << 14;

/// Games, real or virtual, in which one player moved first against another.
pub struct Matchup {
    pub first: usize,
    pub second: usize,
    pub games: f64,
    /// The points of the player who moved first.
    pub points: f64,
}

/// The results that the strengths must explain.
pub struct Likelihood {
    pub matchups: Vec<Matchup>,
    /// For each player, a number of drawn games against an anchor whose strength is 0.
    pub anchor_draws: Vec<f64>,
    /// If false, the seat advantage stays 0.
    pub fits_seat_advantage: bool,
}

/// The gradient and the curvature of the log-likelihood at some strengths.
pub struct Derivatives {
    gradient: Vec<f64>,
    /// The diagonal of the curvature.
    pub diagonal: Vec<f64>,
    /// The curvature that each matchup adds, which is the variance of its points. These give the rest of the matrix.
    pub matchup_curvatures: Vec<f64>,
}

/// The most likely strengths, and the derivatives there.
pub struct Peak {
    pub strengths: Vec<f64>,
    pub derivatives: Derivatives,
}

/// The points that a player who is `lead` stronger than the opponent expects from a game.
fn expected_points(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

/// The dot product, over the length of the shorter vector.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Likelihood {
    /// Where a vector has the seat advantage. It is also the number of players.
    pub fn seat_index(&self) -> usize {
        self.anchor_draws.len()
    }

    /// How much the seat advantage counts in a lead: fully if it is fitted, and otherwise not at all.
    pub fn seat_weight(&self) -> f64 {
        if self.fits_seat_advantage { 1.0 } else { 0.0 }
    }

    /// Climbs to the peak by Newton's method.
    ///
    /// Without anchors, raising a whole pool changes no result, so the strengths could drift. Giving such
    /// `floating_pools` keeps their means at 0.
    pub fn maximise(&self, floating_pools: Option<&Pools>) -> Peak {
        let mut strengths = vec![0.0; self.seat_index() + 1];
        let mut derivatives = self.derivatives(&strengths);
        for _ in 0..MAX_NEWTON_STEPS {
            let mut step = self.newton_step(&derivatives);
            if let Some(pools) = floating_pools {
                pools.centre(&mut step);
            }
            let largest_change = self.largest_lead_change(&step);
            let damping = (largest_change / MAX_LEAD_CHANGE).max(1.0);
            for (strength, change) in strengths.iter_mut().zip(&step) {
                *strength += change / damping;
            }
            derivatives = self.derivatives(&strengths);
            if largest_change < NEWTON_TOLERANCE {
                break;
            }
        }
        Peak { strengths, derivatives }
    }

    /// How much stronger the first player of a matchup is than the second, with the seat advantage.
    fn lead(&self, matchup: &Matchup, strengths: &[f64]) -> f64 {
        strengths[matchup.first] - strengths[matchup.second] + self.seat_weight() * strengths[self.seat_index()]
    }

    /// The most that `step` changes any lead, over an opponent or over the anchor.
    fn largest_lead_change(&self, step: &[f64]) -> f64 {
        let over_opponents = self.matchups.iter().map(|matchup| self.lead(matchup, step));
        let over_anchor = step.iter().zip(&self.anchor_draws).map(|(change, draws)| change * draws);
        over_opponents.chain(over_anchor).map(f64::abs).fold(0.0, f64::max)
    }

    fn derivatives(&self, strengths: &[f64]) -> Derivatives {
        let mut gradient = Vec::with_capacity(strengths.len());
        let mut diagonal = Vec::with_capacity(strengths.len());
        for (&strength, draws) in strengths.iter().zip(&self.anchor_draws) {
            gradient.push(draws * (0.5 - expected_points(strength)));
            diagonal.push(draws * expected_points(strength) * expected_points(-strength));
        }
        // A seat advantage that no game bears on still needs some curvature, since the diagonal is divided by.
        let is_seat_unused = !self.fits_seat_advantage || self.matchups.is_empty();
        gradient.push(0.0);
        diagonal.push(if is_seat_unused { 1.0 } else { 0.0 });

        // Only the exponentials are shared among threads. The sums keep their order, and so their rounding.
        let expected_of = |matchup: &Matchup| expected_points(self.lead(matchup, strengths));
        let mut matchup_curvatures: Vec<f64> =
            self.matchups.par_iter().with_min_len(MIN_MATCHUPS_PER_TASK).map(expected_of).collect();
        let seat = self.seat_index();
        let (mut seat_gradient, mut seat_curvature) = (gradient[seat], diagonal[seat]);
        for (matchup, slot) in self.matchups.iter().zip(&mut matchup_curvatures) {
            let expected = *slot;
            let surprise = matchup.points - matchup.games * expected;
            let curvature = matchup.games * expected * (1.0 - expected);
            gradient[matchup.first] += surprise;
            gradient[matchup.second] -= surprise;
            diagonal[matchup.first] += curvature;
            diagonal[matchup.second] += curvature;
            seat_gradient += self.seat_weight() * surprise;
            seat_curvature += self.seat_weight() * curvature;
            *slot = curvature;
        }
        (gradient[seat], diagonal[seat]) = (seat_gradient, seat_curvature);
        Derivatives { gradient, diagonal, matchup_curvatures }
    }

    /// The product of the curvature matrix and `vector`.
    fn curvature_times(&self, derivatives: &Derivatives, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> =
            vector.iter().zip(&derivatives.diagonal).map(|(value, diagonal)| value * diagonal).collect();
        let seat_value = self.seat_weight() * vector[self.seat_index()];
        let mut seat_product = 0.0;
        for (&Matchup { first, second, .. }, curvature) in self.matchups.iter().zip(&derivatives.matchup_curvatures) {
            product[first] += curvature * (seat_value - vector[second]);
            product[second] -= curvature * (seat_value + vector[first]);
            seat_product += curvature * (vector[first] - vector[second]);
        }
        product[self.seat_index()] += self.seat_weight() * seat_product;
        product
    }

    /// Solves `curvature * step = gradient` by conjugate gradients, with the diagonal as the preconditioner.
    fn newton_step(&self, derivatives: &Derivatives) -> Vec<f64> {
        let precondition = |vector: &[f64]| -> Vec<f64> {
            vector.iter().zip(&derivatives.diagonal).map(|(value, diagonal)| value / diagonal).collect()
        };
        let mut step = vec![0.0; derivatives.gradient.len()];
        let mut residual = derivatives.gradient.clone();
        let mut direction = precondition(&residual);
        let mut squared_residual = dot(&residual, &direction);
        let tolerance = (squared_residual * RESIDUAL_SHARE).max(NEGLIGIBLE_RESIDUAL);
        for _ in 0..MAX_CONJUGATE_GRADIENT_STEPS {
            if squared_residual <= tolerance {
                break;
            }
            let curved_direction = self.curvature_times(derivatives, &direction);
            let curvature = dot(&direction, &curved_direction);
            if curvature <= 0.0 {
                break;
            }
            let distance = squared_residual / curvature;
            for index in 0..step.len() {
                step[index] += distance * direction[index];
                residual[index] -= distance * curved_direction[index];
            }

            let preconditioned = precondition(&residual);
            let new_squared_residual = dot(&residual, &preconditioned);
            let kept_share = new_squared_residual / squared_residual;
            for (direction, preconditioned) in direction.iter_mut().zip(preconditioned) {
                *direction = preconditioned + kept_share * *direction;
            }
            squared_residual = new_squared_residual;
        }
        step
    }
}
