//! Pools: the sets of players who are linked by games, directly or through others.
//!
//! The results say nothing about how two pools compare, so each is given the same mean.

/// The pool of every player. A pool is known by its first player, who has the lowest number in it.
pub struct Pools {
    pool_of: Vec<usize>,
    /// The number of players in each pool, at the index of its first.
    sizes: Vec<f64>,
}

impl Pools {
    /// Finds the pools by union-find, given the `pairs` of players who have met.
    pub fn new(player_count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Self {
        // Each player points to an earlier one of the same pool, and the first to itself.
        let mut parents: Vec<usize> = (0..player_count).collect();
        for [one, other] in pairs {
            let one = find_root(&mut parents, one);
            let other = find_root(&mut parents, other);
            parents[one.max(other)] = one.min(other);
        }
        // Going in order, each player's parent already points to the first of the pool.
        let mut sizes = vec![0.0; player_count];
        for player in 0..player_count {
            parents[player] = parents[parents[player]];
            sizes[parents[player]] += 1.0;
        }
        Self { pool_of: parents, sizes }
    }

    /// The first player of the pool that `player` is in.
    pub fn pool_of(&self, player: usize) -> usize {
        self.pool_of[player]
    }

    /// The number of players in the pool that `player` is in.
    pub fn size_of_pool(&self, player: usize) -> f64 {
        self.sizes[self.pool_of[player]]
    }

    /// Shifts the players' `strengths` so that each pool has a mean of 0. Any entry after the players is left alone.
    pub fn centre(&self, strengths: &mut [f64]) {
        let mut sums = vec![0.0; self.pool_of.len()];
        for (&pool, strength) in self.pool_of.iter().zip(&*strengths) {
            sums[pool] += strength;
        }
        for (&pool, strength) in self.pool_of.iter().zip(strengths) {
            *strength -= sums[pool] / self.sizes[pool];
        }
    }
}

/// Follows `parents` to the first player of a pool, and halves the path for the next time.
fn find_root(parents: &mut [usize], mut player: usize) -> usize {
    while parents[player] != player {
        parents[player] = parents[parents[player]];
        player = parents[player];
    }
    player
}
