//! The variance of each rating: the diagonal of the inverse of the information matrix.
//!
//! Raising a whole pool changes no result, so that matrix has no inverse as it stands. Adding 1 / size
//! between any two players of a pool gives it one, which is too large by just that much.

use super::likelihood::{Likelihood, Link, Slope};

/// For each player's distance from the mean of their pool, and then for the worth of moving first.
pub fn variances(likelihood: &Likelihood, slope: &Slope, pool_of: &[usize]) -> Vec<f64> {
    let (seat, mut sizes) = (pool_of.len(), vec![0.0; pool_of.len()]);
    pool_of.iter().for_each(|&pool| sizes[pool] += 1.0);
    let added =
        |player: usize| pool_of.get(player).filter(|&&pool| sizes[pool] > 1.0).map_or(0.0, |&pool| 1.0 / sizes[pool]);
    // The lower triangle, row by row.
    let of_pool = |row: usize| {
        (0..=row).map(move |column| if pool_of.get(row) == pool_of.get(column) { added(row) } else { 0.0 })
    };
    let mut matrix: Vec<Vec<f64>> = (0..=seat).map(|row| of_pool(row).collect()).collect();
    slope.diagonal.iter().enumerate().for_each(|(index, curvature)| matrix[index][index] += curvature);
    for (&Link { players: [first, second], .. }, weight) in likelihood.links.iter().zip(&slope.weights) {
        matrix[first.max(second)][first.min(second)] -= weight;
        matrix[seat][first] += likelihood.seat_share() * weight;
        matrix[seat][second] -= likelihood.seat_share() * weight;
    }
    factor(&mut matrix);
    (0..=seat).map(|index| (inverse_at(&matrix, index) - added(index)).max(0.0)).collect()
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// Replaces a matrix with its Cholesky factor.
fn factor(matrix: &mut [Vec<f64>]) {
    for row in 0..matrix.len() {
        let (above, [own, ..]) = matrix.split_at_mut(row) else { continue };
        for (column, earlier) in above.iter().enumerate() {
            own[column] = (own[column] - dot(&own[..column], earlier)) / earlier[column];
        }
        own[row] = (own[row] - dot(&own[..row], &own[..row])).max(f64::EPSILON).sqrt();
    }
}

/// One entry of the inverse's diagonal, which is the squared length of a column of the factor's inverse.
fn inverse_at(factor: &[Vec<f64>], index: usize) -> f64 {
    let mut column = vec![1.0 / factor[index][index]];
    for (row, own) in factor.iter().enumerate().skip(index + 1) {
        column.push(-dot(&own[index..row], &column) / own[row]);
    }
    dot(&column, &column)
}
