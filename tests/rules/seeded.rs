//! The settings of every property test: each run tries the same cases, so a failure needs no file to come back.
//!
//! To search further, set `PROPTEST_RNG_SEED` or `PROPTEST_CASES`.

use proptest::test_runner::{Config, RngSeed};

pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // The default grows with the cases, and is too little for a test that has few.
        max_shrink_iters: 10_000,
        ..Config::default()
    }
}
