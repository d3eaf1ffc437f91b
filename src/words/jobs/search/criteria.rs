//! What a search asks for.

use crate::words::shape::WILDCARDS;

/// The criteria of a search as the user typed them. A word must meet them all.
#[derive(Clone, Debug, Default)]
pub struct Criteria {
    /// The shape of the whole word, such as `?a??e`.
    pub shape: Option<String>,
    /// The letters that a word must have, each as often as it is given.
    pub required: String,
    /// The letters that a word must not have.
    pub excluded: String,
    /// The only letters that a word may have.
    pub only: Option<String>,
    /// The tiles that must spell the word, with `?` for a blank.
    pub rack: Option<String>,
    /// Each tile of the game, and what it is worth.
    pub tile_values: Option<Vec<(String, u32)>>,
}

impl Criteria {
    /// Every letter that the criteria name, without the wildcards and blanks.
    pub fn letters(&self) -> String {
        let optional = [&self.shape, &self.only, &self.rack].into_iter().flatten();
        optional.chain([&self.required, &self.excluded]).map(|letters| letters.replace(WILDCARDS, "")).collect()
    }
}
