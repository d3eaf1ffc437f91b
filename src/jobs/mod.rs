//! The jobs: each ties one subject's rules to the pipeline, by finding its data in an input and
//! turning a verdict into a row.

pub mod bingo;
pub mod boards;
pub mod enumerate;
pub mod generate;
pub mod merge;
pub mod moves;
pub mod pages;
pub mod words;
