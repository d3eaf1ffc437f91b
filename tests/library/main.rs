//! The library as a program sees it. `tests/rules` holds the rules themselves to their references.

#[path = "../rules/arbitrary.rs"]
#[expect(dead_code, reason = "no words are drawn here")]
mod arbitrary;
mod game;
mod jobs;
mod runs;
#[path = "../rules/seeded.rs"]
mod seeded;
