//! How much stronger one player is than another, from their wins, draws and losses.
//!
//! The interval and the sequential test both ask how likely the results are if the true mean score is some number. The
//! share of draws is not known, so each takes the chances of a win, a draw and a loss that fit the results best among
//! those with that mean. With that, the test is the generalised SPRT that engine testers use.

use std::f64::consts::SQRT_2;

use super::elo::ELO_PER_LOGIT;
use super::interval::Z_95;

/// The points for a win, a draw and a loss.
const POINTS: [f64; 3] = [1.0, 0.5, 0.0];
/// A result that never came counts as so much of a game, since its chance may still be above 0.
const UNSEEN_RESULT: f64 = 1e-3;
/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// So many halvings leave no error that a float can hold.
const BISECTIONS: usize = 64;

/// One player's wins, draws and losses against another. There is at least one game.
#[derive(Clone, Copy)]
pub struct MatchResults(pub [f64; 3]);

/// What a sequential test says of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    Better,
    NotBetter,
    Continue,
}

impl SprtVerdict {
    /// The verdict for a log-likelihood ratio, by Wald's bounds.
    pub fn of(ratio: f64) -> Self {
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        if ratio >= bound {
            Self::Better
        } else if ratio <= -bound {
            Self::NotBetter
        } else {
            Self::Continue
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::NotBetter => "not-better",
            Self::Continue => "continue",
        }
    }
}

impl MatchResults {
    /// Whether one player has every point, so that the difference has no finite estimate.
    pub fn is_one_sided(self) -> bool {
        let [wins, draws, losses] = self.0;
        draws == 0.0 && (wins == 0.0 || losses == 0.0)
    }

    /// The difference in Elo, and the ends of its 95% interval. A one-sided match gets one more game, which is drawn.
    pub fn elo(self) -> [f64; 3] {
        let [wins, draws, losses] = self.0;
        let draws = if self.is_one_sided() { 1.0 } else { draws };
        let results = Self([wins, draws, losses]);
        let score = (wins + draws / 2.0) / (wins + draws + losses);
        // The interval has the scores that a likelihood-ratio test would not reject.
        let lowest_likelihood = results.log_likelihood(score) - Z_95 * Z_95 / 2.0;
        let low = bisect(0.0, score, |candidate| results.log_likelihood(candidate) < lowest_likelihood);
        let high = bisect(score, 1.0, |candidate| results.log_likelihood(candidate) > lowest_likelihood);
        [score, low, high].map(|score| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
    }

    /// The likelihood of superiority: the chance that the player is the stronger one. Draws say nothing of that.
    pub fn superiority(self) -> f64 {
        let [wins, _, losses] = self.0;
        0.5 + 0.5 * libm::erf((wins - losses) / (wins + losses).max(1.0).sqrt() / SQRT_2)
    }

    /// The logarithm of how much likelier the results are at a difference of `high` Elo than at `low`.
    pub fn log_likelihood_ratio(self, [low, high]: [f64; 2]) -> f64 {
        let score_at = |elo: f64| 1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp());
        self.log_likelihood(score_at(high)) - self.log_likelihood(score_at(low))
    }

    /// The log-likelihood of the best chances that have this mean `score`, apart from a constant.
    ///
    /// Those chances are the shares of the results, each divided by `1 + tilt * (points - score)`. The tilt is the
    /// Lagrange multiplier that gives them the right mean.
    fn log_likelihood(self, score: f64) -> f64 {
        let results =
            || self.0.into_iter().zip(POINTS).map(|(games, points)| (games.max(UNSEEN_RESULT), points - score));
        let is_mean_too_high =
            |tilt: f64| results().map(|(games, lead)| games * lead / (1.0 + tilt * lead)).sum::<f64>() > 0.0;
        let tilt = bisect(-1.0 / (1.0 - score), 1.0 / score, is_mean_too_high);
        -results().map(|(games, lead)| games * (tilt * lead).ln_1p()).sum::<f64>()
    }
}

/// The number between `low` and `high` at which `is_below` stops holding.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        if is_below(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low.midpoint(high)
}
