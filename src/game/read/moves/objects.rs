//! Reads moves that are objects, such as `{"player": "X", "row": 1, "col": 2, "thought": "the centre"}`.
//!
//! An object is first reduced to its [`MoveParts`], which are the few members that say something about the move. Those
//! come from a tree or, for a list as JSON and Python write one, straight from the text.

use super::keys::{MovePart, PartKey};
use super::move_list::MoveList;
use super::reader::MoveReader;
use crate::game::moves::{Move, Mover};
use crate::game::notation::Notation;
use crate::input::{Datum, Object, ObjectList, Syntax, Tree, WrittenValue};
use crate::text::whole_number;

/// Objects may number their moves from 0 or from 1. A game that starts any higher lacks its first move.
pub const MAX_FIRST_PLY: u64 = 1;

/// For each part of a move, its value in an object and the rank of the key that it stands under.
struct MoveParts<T>([Option<(u8, T)>; MovePart::COUNT]);

impl<T: Copy> MoveParts<T> {
    fn new() -> Self {
        Self([None; MovePart::COUNT])
    }

    /// Takes a member's value, unless the part has one under a key that ranks as well or better.
    #[inline]
    fn offer(&mut self, key: Option<PartKey>, value: T) {
        if let Some(PartKey { part, rank }) = key
            && self.0[part as usize].is_none_or(|(best_rank, _)| rank < best_rank)
        {
            self.0[part as usize] = Some((rank, value));
        }
    }

    #[inline]
    fn get(&self, part: MovePart) -> Option<T> {
        self.0[part as usize].map(|(_, value)| value)
    }
}

fn parts_of(object: Object) -> MoveParts<Datum> {
    let mut parts = MoveParts::new();
    for (key, value) in object.members() {
        parts.offer(PartKey::of(key), value);
    }
    parts
}

/// The number of a move, if it is an object that has one.
#[inline]
pub fn ply_of(item: Datum) -> Option<u64> {
    let Datum::Object(object) = item else { return None };
    whole_number(parts_of(object).get(MovePart::Ply)?.scalar()?)
}

/// The values that say where a move went.
struct Place<'a> {
    row: Option<Datum<'a>>,
    column: Option<Datum<'a>>,
    whole_move: Option<Datum<'a>>,
}

impl MoveReader {
    /// Adds a move that is an object of a tree.
    pub(super) fn add_object(&self, object: Object, list: &mut MoveList, trees: &mut [Tree]) {
        let parts = parts_of(object);
        let mover = parts.get(MovePart::Mover).and_then(Datum::scalar).and_then(Mover::from_label);
        let place = Place {
            row: parts.get(MovePart::Row),
            column: parts.get(MovePart::Column),
            whole_move: parts.get(MovePart::Whole),
        };
        list.with_mover(mover.unwrap_or_default(), |list| self.add_place(place, list, trees));
    }

    #[inline]
    fn add_place(&self, place: Place, list: &mut MoveList, trees: &mut [Tree]) {
        // An object names its player by a key, so a list inside it does not start with one.
        let inner = Self { numbered_players: false, ..*self };
        match (place.row, place.column, place.whole_move) {
            (Some(row), Some(column), _) if self.notation == Notation::Pairs => self.add_pair(row, column, list),
            (Some(row), Some(column), _) if self.lettered_column(column).is_some() && !self.rules.has_gravity() => {
                self.add_pair(row, column, list)
            }
            // Under gravity the column is enough, whichever way the rows are counted.
            (Some(_), Some(column), _) if self.rules.has_gravity() => inner.add_move(column, list, trees),
            (Some(_), Some(_), Some(square)) if self.notation == Notation::Algebraic => {
                inner.add_move(square, list, trees)
            }
            (None, Some(only), None) | (None, _, Some(only)) | (_, None, Some(only)) => {
                inner.add_move(only, list, trees);
            }
            _ => list.push_move(Move::Garbled),
        }
    }

    /// Adds the moves of a list of objects, with no tree for the list. It is `None` if they are not in the order of
    /// their numbers, or if the cursor gives up. Some moves may have been added by then.
    pub(super) fn add_object_list(
        &self,
        mut objects: ObjectList,
        list: &mut MoveList,
        trees: &mut [Tree],
    ) -> Option<()> {
        let mut ply_before: Option<u64> = None;
        for index in 0.. {
            let mut parts = MoveParts::new();
            let is_last = objects.read_object(&mut list.keys, PartKey::of, |key, value| parts.offer(key, value))?;

            // As in a tree, the first object decides whether the numbers count.
            if index == 0 || ply_before.is_some() {
                let ply = parts.get(MovePart::Ply).and_then(|ply| whole_number(datum_of(ply, &mut trees[0]).scalar()?));
                let in_order = ply_before.map_or(0..=MAX_FIRST_PLY, |before| before..=before + 1);
                if ply.map_or(index > 0, |ply| !in_order.contains(&ply)) {
                    return None;
                }
                ply_before = ply;
            }
            self.add_written_parts(&parts, list, trees)?;
            if is_last {
                break;
            }
        }
        Some(())
    }

    /// Adds the move that an object's parts make. It is `None` if its row or its column would need a tree.
    #[inline]
    fn add_written_parts(
        &self,
        parts: &MoveParts<WrittenValue>,
        list: &mut MoveList,
        trees: &mut [Tree],
    ) -> Option<()> {
        let (tree, free_trees) = trees.split_first_mut()?;
        let mover = parts.get(MovePart::Mover).and_then(|mover| Mover::from_label(datum_of(mover, tree).scalar()?));
        let plain = |part: MovePart| match parts.get(part) {
            Some(value) => value.plain().map(Some),
            None => Some(None),
        };
        let place = Place {
            row: plain(MovePart::Row)?,
            column: plain(MovePart::Column)?,
            whole_move: parts.get(MovePart::Whole).map(|value| datum_of(value, tree)),
        };
        list.with_mover(mover.unwrap_or_default(), |list| self.add_place(place, list, free_trees));
        Some(())
    }
}

/// A value, which is parsed into `tree` if it has brackets or escapes.
#[inline]
fn datum_of<'a>(value: WrittenValue<'a>, tree: &'a mut Tree) -> Datum<'a> {
    match value.plain() {
        Some(datum) => datum,
        None => tree.parse(value.text, Syntax::MOVES).0,
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::game::Rules;
    use crate::seeded;

    const KEYS: [&str; 12] =
        ["row", "col", "Y", "x", "move", "pos", "player", "Move-Player", "ply", "step", "note", "r\\u006Fw"];
    const VALUES: [&str; 30] = [
        "0",
        "1",
        "2",
        "3",
        "1",
        "2",
        "-1",
        "2.0",
        "1e-5",
        "1.",
        "0-2",
        "null",
        "None",
        "NaN",
        "\"X\"",
        "'O'",
        "\"1\"",
        "\"b2\"",
        "\"1,2\"",
        "\"Zo\\u00EB\"",
        "\"it's ]\\\"\"",
        "'\\\\'",
        "[1, 2]",
        "(0, 1,)",
        "[]",
        "{}",
        "[[1], {1: -2}]",
        "{\"row\": 1, \"col\": 0}",
        "['X', 5]",
        "np.int64(2)",
    ];
    const DAMAGE: [&str; 14] = ["", ",", ":", " ", "\"", "'", "\\", "]", "}", "{", "-", ". ", "(", "\u{1B}[0m"];

    fn object_list() -> impl Strategy<Value = String> {
        let member = (select(&KEYS[..]), select(&VALUES[..])).prop_map(|(key, value)| format!("\"{key}\": {value}"));
        let object = vec(member, 1..5).prop_map(|members| format!("{{{}}}", members.join(", ")));
        vec(object, 1..4).prop_map(|objects| format!("[{}]", objects.join(",")))
    }

    #[test]
    fn a_list_read_without_a_tree_has_the_moves_that_a_tree_gives() {
        let readers = [Rules::TIC_TAC_TOE, Rules::CONNECT_FOUR].map(|rules| {
            [Notation::Pairs, Notation::Cells, Notation::Algebraic].map(|notation| MoveReader::new(rules, notation, 0))
        });
        let damages = vec((any::<Index>(), 0..2_usize, select(&DAMAGE[..])), 0..2);
        let reused = std::cell::RefCell::new(MoveList::default());
        let read_without_tree = std::cell::Cell::new(0);
        proptest!(seeded::cases(20_000), |(mut text in object_list(), damages in damages, reader in select(readers.concat()))| {
            for (place, length, piece) in damages {
                let start = place.index(text.len());
                text.replace_range(start..start + length, piece);
            }
            // The keys that one list leaves behind must not mislead the next.
            let (mut direct, mut by_tree) = (reused.borrow_mut(), MoveList::default());
            direct.clear();
            let mut is_read = false;
            if let Some(objects) = ObjectList::open(&text) {
                direct.with_trees(|list, trees| is_read = reader.add_object_list(objects, list, trees).is_some());
            }
            if is_read {
                read_without_tree.set(read_without_tree.get() + 1);
                by_tree.with_trees(|list, trees| reader.add_game(&text, list, trees));
                let parts = |list: &MoveList| (list.moves.clone(), list.movers().to_vec(), list.padding(), list.missing_ply);
                prop_assert_eq!(parts(&direct), parts(&by_tree), "{}", text);
            }
        });
        assert!(read_without_tree.get() > 2000, "only {} lists were read without a tree", read_without_tree.get());
    }
}
