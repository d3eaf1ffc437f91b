//! What may stand between the items of a list. That depends on what the items are.

use crate::text::byte_set;

/// The rules for one sort of list. Brackets and quotes mean the same in all.
pub struct Syntax {
    /// The bytes that separate items. Two in a row have an empty item between them, unlike two spaces.
    pub(super) marks: [bool; 256],
    /// The bytes at which a bare word may end. `\xC2` is the first byte of a no-break space.
    pub(super) word_ends: [bool; 256],
    /// Whether a space separates items. If not, spaces belong to the item, and an item may be nothing but spaces.
    pub(super) spaces_separate: bool,
    /// Whether dashes and arrows separate items too, and `12.` numbers them.
    pub(super) is_move_list: bool,
    /// Whether two kinds of separator make a list of lists, as in `0,0 1,1`.
    pub(super) nests_by_separator: bool,
}

impl Syntax {
    /// The moves of a game: `5 1 9`, `5->1->9`, `0-0 2-0` or `1. b2 a1 2. c3`.
    pub const MOVES: &Self = &Self {
        marks: byte_set(b",;|/:>"),
        word_ends: byte_set(b",;|/:> \t\r\n\"'[](){}=-\xC2"),
        spaces_separate: true,
        is_move_list: true,
        nests_by_separator: true,
    };

    /// The cells of a board, where a space can be an empty cell: `X, ,O` or `XO /  X/   `.
    pub const CELLS: &Self = &Self {
        marks: byte_set(b",;/\t\n"),
        word_ends: byte_set(b",;/\t\r\n[](){}:="),
        spaces_separate: false,
        is_move_list: false,
        nests_by_separator: true,
    };

    /// The cells of a bingo card: `7, 10, , FREE SPACE`.
    pub const NUMBERS: &Self = &Self { marks: byte_set(b",;\t"), word_ends: byte_set(b",;\t[](){}:="), ..*Self::CELLS };

    /// A group of words: `["bella", "label"]` or `(bella; label)`.
    pub const WORDS: &Self = &Self {
        marks: byte_set(b",;"),
        word_ends: byte_set(b",; \t\r\n[](){}:\xC2"),
        spaces_separate: true,
        is_move_list: false,
        nests_by_separator: false,
    };
}
