//! What may stand between the items of a list. That depends on what the items are.

use crate::text::byte_set;

pub struct Syntax {
    pub(super) marks: [bool; 256],
    /// The bytes at which a bare word may end.
    pub(super) stops: [bool; 256],
    /// If not, spaces belong to the item, and an item may be nothing but spaces.
    pub(super) spaces_separate: bool,
    /// Whether dashes and arrows separate, and `12.` numbers the items.
    pub(super) is_move_list: bool,
    /// Whether two kinds of separator make a list of lists, as in `0,0 1,1`.
    pub(super) groups: bool,
}

impl Syntax {
    /// `5 1 9`, `5->1->9`, `0-0 2-0` or `1. b2 a1 2. c3`.
    pub const MOVES: &Self = &Self {
        marks: byte_set(b",;|/:>"),
        stops: byte_set(b",;|/:> \t\r\n\"'[](){}=-\xC2"),
        spaces_separate: true,
        is_move_list: true,
        groups: true,
    };

    /// `X, ,O` or `XO /  X/   `, where a space can be an empty cell.
    pub const CELLS: &Self = &Self {
        marks: byte_set(b",;/\t\n"),
        stops: byte_set(b",;/\t\r\n[](){}:="),
        spaces_separate: false,
        is_move_list: false,
        groups: true,
    };

    /// `7, 10, , FREE SPACE`.
    pub const NUMBERS: &Self = &Self { marks: byte_set(b",;\t"), stops: byte_set(b",;\t[](){}:="), ..*Self::CELLS };

    /// `["bella", "label"]` or `(bella; label)`.
    pub const WORDS: &Self = &Self {
        marks: byte_set(b",;"),
        stops: byte_set(b",; \t\r\n[](){}:\xC2"),
        spaces_separate: true,
        is_move_list: false,
        groups: false,
    };
}
