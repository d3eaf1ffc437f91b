//! The columns that name the players of a game: one for each, or one with a list of both.

use std::borrow::Cow;

use crate::error::{Result, stop};
use crate::game::board::Seat;
use crate::game::moves::SecondSide;
use crate::input::{Layout, Record, SampleRecords, Tree, each_word};
use crate::text::excerpt;

/// What logs call the columns of those who moved first and second. A log that counts from 0 has a `player1` too, so
/// its names come before those that count from 1.
const BY_SEAT: [[&str; 2]; 12] = [
    ["first", "second"],
    ["player0", "player1"],
    ["player1", "player2"],
    ["playera", "playerb"],
    ["p0", "p1"],
    ["p1", "p2"],
    ["agent0", "agent1"],
    ["agent1", "agent2"],
    ["bot0", "bot1"],
    ["bot1", "bot2"],
    ["firstplayer", "secondplayer"],
    ["playerone", "playertwo"],
];
/// Columns that are named for a side. The side that usually moves first comes first.
const BY_SIDE: [[&str; 2]; 6] = [
    ["black", "white"],
    ["blackplayer", "whiteplayer"],
    ["playerblack", "playerwhite"],
    ["playerx", "playero"],
    ["xplayer", "oplayer"],
    ["x", "o"],
];
const LIST_NAMES: [&str; 6] = ["players", "agents", "bots", "models", "playernames", "teamnames"];

/// Where a log names its players.
#[derive(Clone, Copy)]
pub struct PlayerColumns {
    /// Those of the first and the second player. They are the same column if it has a list of both or, with a row per
    /// move, the player of that move.
    pub columns: [usize; 2],
    /// Whether the columns are those of X and O, or of Black and White, and so say nothing of who moved first.
    pub are_by_side: bool,
}

impl PlayerColumns {
    pub fn by_seat(columns: [usize; 2]) -> Self {
        Self { columns, are_by_side: false }
    }

    /// The columns that `flag` names. One name twice stands for a column of lists.
    pub fn named(sample: &SampleRecords, [first, second]: &[String; 2], flag: &str) -> Result<Self> {
        let layout = &sample.layout;
        let columns = [layout.require_side_column(first, flag)?, layout.require_side_column(second, flag)?];
        if columns[0] == columns[1] && !layout.grouped && sample.count() > 0 && !has_lists(sample, columns[0]) {
            let name = excerpt(first);
            stop!(Usage, "{flag} takes two columns, or one with a list of two names, and {name} has no such lists");
        }
        Ok(Self::by_seat(columns))
    }

    /// The columns that have usual names.
    pub fn find(sample: &SampleRecords) -> Option<Self> {
        let layout = &sample.layout;
        if let Some(columns) = find_pair(layout, &BY_SEAT[..1]) {
            return Some(Self::by_seat(columns));
        }
        if let Some(columns) = find_pair(layout, &BY_SIDE) {
            return Some(Self { columns, are_by_side: true });
        }
        let list = || layout.find_usual(&LIST_NAMES).filter(|&column| has_lists(sample, column));
        find_pair(layout, &BY_SEAT).or_else(|| Some([list()?; 2])).map(Self::by_seat)
    }

    /// Whether the player in the second column has moved first. `starter` is what the game's moves say of that.
    #[inline]
    pub fn are_reversed(self, starter: Option<SecondSide>) -> bool {
        self.are_by_side && matches!(starter, Some(SecondSide::O | SecondSide::White))
    }

    /// The names of those who moved first and second.
    #[inline(always)]
    pub fn names<'a>(self, record: &Record<'a>, are_reversed: bool) -> [Cow<'a, str>; 2] {
        let [first, second] = self.columns;
        let text = record.side_field(first);
        if first == second {
            return split_names(text).unwrap_or([text.into(), text.into()]);
        }
        let other = record.side_field(second);
        if are_reversed { [other.into(), text.into()] } else { [text.into(), other.into()] }
    }

    #[inline]
    pub fn name<'a>(self, record: &Record<'a>, are_reversed: bool, seat: Seat) -> Cow<'a, str> {
        let [first, second] = self.names(record, are_reversed);
        if seat == 0 { first } else { second }
    }
}

fn find_pair(layout: &Layout, pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    let find = |name: &str| layout.find_usual(&[name]).or_else(|| layout.folder_columns.find(name));
    pairs.iter().find_map(|[first, second]| Some([find(first)?, find(second)?]))
}

fn has_lists(sample: &SampleRecords, column: usize) -> bool {
    sample.share(|record| split_names(record.side_field(column)).is_some()) > 0.5
}

/// The two names in a list such as `["ann", "bob"]`, or `None` for any other text.
pub fn split_names(text: &str) -> Option<[Cow<'_, str>; 2]> {
    if !text.starts_with(['[', '(']) && !text.starts_with("c(") {
        return None;
    }
    // Nearly every list has two quoted names with no escape. Those need no parser, and no copy.
    let quote = if text.as_bytes().get(1) == Some(&b'\'') { b'\'' } else { b'"' };
    let mut marks = text.bytes().enumerate().filter(|&(_, byte)| byte == quote || byte == b'\\').map(|(at, _)| at);
    if let [Some(1), Some(first_end), Some(second_start), Some(second_end), None] = [(); 5].map(|()| marks.next())
        && second_end + 2 == text.len()
        && matches!(&text[first_end + 1..second_start], "," | ", " | " ")
        && !text.contains('\\')
    {
        return Some([text[2..first_end].into(), text[second_start + 1..second_end].into()]);
    }
    let mut names = Vec::new();
    each_word(text, &mut Tree::default(), |name| names.push(Cow::Owned(name.to_owned()))).ok()?;
    names.try_into().ok()
}
