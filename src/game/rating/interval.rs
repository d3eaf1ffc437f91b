//! 95% confidence intervals.

/// 95% of a normal distribution lies within this many standard deviations of its mean.
pub const Z_95: f64 = 1.959_964;

/// The ends of Wilson's 95% interval for a mean `score`, from 0 to 1, over some `games`.
pub fn score_interval(score: f64, games: f64) -> (f64, f64) {
    // How strongly the interval's centre is pulled from the score towards one half.
    let pull = Z_95 * Z_95 / games;
    let margin = Z_95 * (score * (1.0 - score) / games + pull / (4.0 * games)).sqrt();
    let end = |offset: f64| ((score + pull / 2.0 + offset) / (1.0 + pull)).clamp(0.0, 1.0);
    (end(-margin), end(margin))
}
