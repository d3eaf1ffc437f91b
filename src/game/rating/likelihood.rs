//! How likely some results are for given strengths. That is concave, so Newton's method finds its one peak.
//!
//! A vector has the strength of each player, in logits, and then the worth of moving first.

/// Games that one player began against another, and the points that the first took.
pub struct Link {
    pub players: [usize; 2],
    pub games: f64,
    pub points: f64,
}

pub struct Likelihood {
    pub links: Vec<Link>,
    /// Each player's drawn games against one of strength 0.
    pub anchors: Vec<f64>,
    /// If not, moving first is worth 0.
    pub fits_seat: bool,
}

/// The slope and curvature of the log-likelihood at some strengths.
pub struct Slope {
    gradient: Vec<f64>,
    pub diagonal: Vec<f64>,
    /// The curvature that each link adds.
    pub weights: Vec<f64>,
}

fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

impl Likelihood {
    /// The best strengths, and the slope there. `centre` may take out of a step what no result depends on.
    pub fn peak(&self, centre: impl Fn(&mut [f64])) -> (Vec<f64>, Slope) {
        let mut strengths = vec![0.0; self.anchors.len() + 1];
        let mut slope = self.slope(&strengths);
        for _ in 0..200 {
            let mut step = self.step(&slope);
            centre(&mut step);
            let changes = self.links.iter().map(|link| self.lead(link, &step));
            let of_anchored = step.iter().zip(&self.anchors).map(|(step, anchor)| step * anchor);
            let longest = changes.chain(of_anchored).fold(0.0, |longest, change: f64| change.abs().max(longest));
            // Far from the peak a full step can overshoot.
            strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
            slope = self.slope(&strengths);
            if longest < 1e-6 {
                break;
            }
        }
        (strengths, slope)
    }

    /// The share of a link's result that goes to the worth of moving first.
    pub fn seat_share(&self) -> f64 {
        f64::from(self.fits_seat)
    }

    fn lead(&self, link: &Link, strengths: &[f64]) -> f64 {
        strengths[link.players[0]] - strengths[link.players[1]] + self.seat_share() * strengths[self.anchors.len()]
    }

    fn slope(&self, strengths: &[f64]) -> Slope {
        let (seat, anchored) = (self.anchors.len(), strengths.iter().zip(&self.anchors));
        let mut gradient: Vec<f64> = anchored.clone().map(|(&own, games)| games * (0.5 - expected(own))).collect();
        let mut diagonal: Vec<f64> = anchored.map(|(&own, games)| games * expected(own) * expected(-own)).collect();
        gradient.push(0.0);
        diagonal.push(f64::from(!self.fits_seat || self.links.is_empty()));
        let weights = self.links.iter().map(|link| {
            let ([first, second], chance) = (link.players, expected(self.lead(link, strengths)));
            let (surprise, weight) = (link.points - link.games * chance, link.games * chance * (1.0 - chance));
            for (index, share) in [(first, 1.0), (second, -1.0), (seat, self.seat_share())] {
                gradient[index] += share * surprise;
                diagonal[index] += share * share * weight;
            }
            weight
        });
        Slope { weights: weights.collect(), gradient, diagonal }
    }

    /// The curvature times `direction`.
    fn curve(&self, slope: &Slope, direction: &[f64]) -> Vec<f64> {
        let mut curved: Vec<f64> =
            direction.iter().zip(&slope.diagonal).map(|(value, diagonal)| value * diagonal).collect();
        let (seat, mut of_seat) = (self.seat_share() * direction[self.anchors.len()], 0.0);
        for (&Link { players: [first, second], .. }, weight) in self.links.iter().zip(&slope.weights) {
            curved[first] += weight * (seat - direction[second]);
            curved[second] -= weight * (seat + direction[first]);
            of_seat += weight * (direction[first] - direction[second]);
        }
        curved[self.anchors.len()] += self.seat_share() * of_seat;
        curved
    }

    /// The Newton step, by conjugate gradients, which need only the pairings that were played. A rough step
    /// will do, since the next one mends it.
    fn step(&self, slope: &Slope) -> Vec<f64> {
        let dot = |left: &[f64], right: &[f64]| left.iter().zip(right).map(|(left, right)| left * right).sum::<f64>();
        let scale = |vector: &[f64]| {
            vector.iter().zip(&slope.diagonal).map(|(value, diagonal)| value / diagonal).collect::<Vec<_>>()
        };
        let (mut step, mut residual) = (vec![0.0; slope.gradient.len()], slope.gradient.clone());
        let mut direction = scale(&residual);
        let mut size = dot(&residual, &direction);
        let small_enough = (size * 1e-5).max(1e-20);
        for _ in 0..2000 {
            let curved = self.curve(slope, &direction);
            let curvature = dot(&direction, &curved);
            if size <= small_enough || curvature <= 0.0 {
                break;
            }
            for index in 0..step.len() {
                step[index] += size / curvature * direction[index];
                residual[index] -= size / curvature * curved[index];
            }
            let scaled = scale(&residual);
            let previous = std::mem::replace(&mut size, dot(&residual, &scaled));
            direction =
                scaled.iter().zip(&direction).map(|(scaled, direction)| scaled + size / previous * direction).collect();
        }
        step
    }
}
