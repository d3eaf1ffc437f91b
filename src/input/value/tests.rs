//! The value parser on the ways in which lists are written, and against serde_json.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::Value;

use super::{Datum, Syntax, Tree};
use crate::seeded;

/// Numbers become strings, as a subject sees both as text.
fn as_json(datum: Datum) -> Value {
    match datum {
        Datum::Null => Value::Null,
        Datum::Bare(text) | Datum::Text(text) => text.into(),
        Datum::List(list) => list.items().map(as_json).collect(),
        Datum::Object(object) => object.members().map(|(key, value)| (key, as_json(value))).collect(),
    }
}

fn parsed(text: &str, syntax: &Syntax) -> Option<String> {
    let mut tree = Tree::default();
    let (datum, is_whole) = tree.parse(text, syntax);
    is_whole.then(|| as_json(datum).to_string().replace('"', ""))
}

#[test]
fn every_way_to_write_two_pairs_is_one_value() {
    for text in [
        "[[0, 1], [2, 3],]",
        "(0,1) (2,3)",
        "(0,1)->(2,3)",
        "0,1 2,3",
        "0 1; 2 3",
        "0-1 2-3",
        "1. 0,1 2. 2,3",
        "array([[0, 1],\n [2, 3]], dtype=int8)",
        "[[0 1]\n [2 3]]",
        "list(c(0, 1), c(2, 3))",
        "[(np.int64(0), np.int64(1)), ('2', \"3\")]",
        "\u{1b}[1;32m0,1\u{1b}[0m 2,3",
    ] {
        assert_eq!(parsed(text, Syntax::MOVES).as_deref(), Some("[[0,1],[2,3]]"), "{text}");
    }
}

#[test]
fn numbering_floats_gaps_and_calls_are_told_apart() {
    for (text, value) in [
        ("[1. 4. nan]", Some("[1.,4.,null]")),
        ("1. b2 a1 2. c3", Some("[b2,a1,c3]")),
        ("1. b2 a1 4. c3", None),
        ("5,,-1,", Some("[5,null,-1,null]")),
        ("Move(row=0, col=2)", Some("{row:0,col:2}")),
        ("pass(3)", Some("[pass,[3]]")),
        ("[5, 1", None),
        ("[5, 1)", None),
    ] {
        assert_eq!(parsed(text, Syntax::MOVES).as_deref(), value, "{text}");
    }
    assert_eq!(parsed("XO /   /X, ,O", Syntax::CELLS).as_deref(), Some("[XO ,   ,[X, ,O]]"));
}

fn document() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![Just(Value::Null), any::<String>().prop_map(Value::from)];
    scalar.prop_recursive(3, 16, 4, |inner| {
        let object = vec((any::<String>(), inner.clone()), 1..4).prop_map(Value::from_iter);
        prop_oneof![vec(inner, 0..4).prop_map(Value::from), object]
    })
}

proptest! {
    #![proptest_config(seeded::cases(1000))]

    #[test]
    fn json_is_read_as_serde_json_reads_it(items in vec(document(), 0..4)) {
        let list = Value::from(items);
        let mut tree = Tree::default();
        for text in [list.to_string(), format!("{list:#}")] {
            for syntax in [Syntax::MOVES, Syntax::CELLS, Syntax::WORDS] {
                let (datum, is_whole) = tree.parse(&text, syntax);
                prop_assert_eq!((as_json(datum), is_whole), (list.clone(), true), "{}", text);
            }
        }
    }
}
