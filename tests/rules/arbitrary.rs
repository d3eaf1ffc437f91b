//! Inputs for property tests, which shrink towards small boards and short words.

use gridtally::game::Rules;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

pub fn rules(longest_side: usize) -> impl Strategy<Value = Rules> {
    let parts = (1..=longest_side, 1..=longest_side, any::<Index>(), any::<bool>(), prop::bool::weighted(0.3));
    parts.prop_map(|(width, height, connect, gravity, exact)| {
        let connect = 1 + connect.index(width.max(height).min(6));
        Rules::new(width, height, connect).unwrap().with_gravity(gravity).with_exact(exact)
    })
}

/// From one to `longest` of the pieces, joined.
pub fn word(pieces: &'static [&'static str], longest: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 1..=longest).prop_map(|pieces| pieces.concat())
}
