//! Records that stand inside one JSON object, and columns between which there is no telling.

use crate::support::*;

/// A command, what it calls its records, and two of them.
const LISTS: [(&str, &str, [&str; 2]); 12] = [
    ("moves", "games", [r#"{"id":"a","moves":[5,1,9]}"#, r#"{"id":"b","moves":[1,4,2,5,3]}"#]),
    ("moves", "data", [r#"{"moves":"519"}"#, r#"{"moves":"14253"}"#]),
    ("moves", "Games", ["[[0,0],[1,1]]", "[[2,2]]"]),
    ("moves", "matches", [r#""519""#, r#""14253""#]),
    ("moves --long", "records", [r#"{"game":1,"cell":5}"#, r#"{"game":2,"cell":1}"#]),
    ("boards", "boards", [r#""XOX.O.X..""#, r#""XXX.O.O..""#]),
    ("boards", "positions", [r#"{"board":"XOX.O.X.."}"#, r#"{"board":"XXX.O.O.."}"#]),
    ("words rack silent", "words", [r#""listen""#, r#""tile""#]),
    ("words rack silent --column text", "words", [r#"{"text":"listen"}"#, r#"{"text":"tile"}"#]),
    ("words common", "groups", [r#"["bella","label"]"#, r#"["cool","lock"]"#]),
    ("bingo score --calls 1,2,3", "cards", [r#"{"cells":[[1,2],[3,4]]}"#, r#"{"cells":[[5,6],[7,1]]}"#]),
    ("bingo score --calls 1,2,3", "tickets", ["[[1,2],[3,4]]", "[[5,6],[7,1]]"]),
];

#[test]
fn an_array_in_an_object_reads_like_the_array_alone() {
    for (command, key, records) in LISTS {
        // The longer list outgrows the sample.
        for (copies, gap, chunks) in [(1, "", 7), (1, "\r\n  ", 7), (5000, "", 4096), (5000, "\n", 4096)] {
            let array = format!("[{gap}{}{gap}]", records.repeat(copies).join(&format!(",{gap}")));
            let before = format!(r#""event": "a ] cup",{gap}"hosts": [{{"moves": 1}}],{gap}"round": 2"#);
            let after = format!(r#""notes": [{{"moves": "5"}}],{gap}"end": null"#);
            let object = format!("{{{gap}{before},{gap}\"{key}\": {array},{gap}{after}{gap}}}\n");
            let alone = pipe(command, &array).clean();
            assert!(alone.rows().len() >= 2, "{alone:?}");
            let inside = pipe(&format!("GRIDTALLY_CHUNK_BYTES={chunks} {command}"), &object);
            assert_eq!(inside.clean().says("the records are the list").out, alone.out, "{command} on {key}");
        }
    }
}

#[test]
fn an_object_that_is_cut_short_or_followed_by_another_is_refused() {
    let open = format!(r#"{{"games": [{}"#, [r#"{"moves": "519"}"#; 9000].join(","));
    for (end, cause) in [("", "array is not closed"), ("]", "object round"), ("]}\n{\"games\": []}", "object round")] {
        let ran = pipe("moves --summary", format!("{open}{end}")).says(cause);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""));
    }
}

#[test]
fn a_fence_may_follow_the_object() {
    assert_eq!(pipe("moves", "```json\n{\"games\": [519, 14253]}\n```\n").clean().column("plies"), ["3", "5"]);
}

#[test]
fn an_array_of_games_on_one_line_is_not_one_long_game() {
    for games in [
        "[[[0, 0], [1, 1]], [[2, 2]]]",
        "[[1, 5], [9]]",
        r#"[["a3", "b2"], ["c1"]]"#,
        r#"["a3 b2", "c1"]"#,
        r#"[["0,0", "1,1"], ["2,2"]]"#,
        r#"[[{"row": 0, "col": 0}, {"row": 1, "col": 1}], [{"row": 2, "col": 2}]]"#,
    ] {
        assert_eq!(pipe("moves", games).clean().column("plies"), ["2", "1"], "{games}");
    }
}

#[test]
fn a_value_may_be_spread_over_lines() {
    for board in [
        r#"["X","O",null,"","X"," ",".",".","."]"#,
        r#"[["X","O",""],["","X",""],["","",""]]"#,
        r#"["XO "," X ","   "]"#,
    ] {
        for end in ["\n  ", "\r\n\t"] {
            let board = board
                .replace('[', &format!("[{end}"))
                .replace(',', &format!(",{end}"))
                .replace(']', &format!("{end}]"));
            for input in [format!("{{{end}\"board\": {board}}}"), format!("[{end}{board}{end}]"), board] {
                assert_eq!(pipe("boards", &input).clean().column("cells"), ["XO./.X./..."], "{input}");
            }
        }
    }
    for game in ["[1,5]", "[[0,0],[1,1]]", r#"["a3","b2"]"#, r#"[{"row":0,"col":0},{"row":1,"col":1}]"#] {
        let game = game.replace('[', "[\n ").replace(',', ",\n ").replace(']', "\n]");
        assert_eq!(pipe("moves", &game).clean().column("plies"), ["2"], "{game}");
    }
    assert_eq!(pipe("boards", "id,board\r\n1,\"XO.\r\n.X.\r\n...\"\r\n").clean().column("cells"), ["XO./.X./..."]);
    assert_eq!(pipe("words common", "[\n \"bella\",\n \"label\"\n]\n").clean().column("common"), ["abell"]);
    assert_eq!(pipe("words common", r#"{"groups": ["cool lock", "a b"]}"#).clean().column("common"), ["clo", ""]);
}

#[test]
fn one_record_with_a_list_is_still_one_record() {
    assert_eq!(pipe("moves --moves data", r#"{"id": 7, "data": [5, 1, 9]}"#).clean().column("plies"), ["3"]);
    assert_eq!(pipe("words common", r#"{"words": ["bella", "label"]}"#).clean().rows().len(), 1);
    let lines = "{\"words\": [\"tile\"]}\n{\"words\": [\"net\"]}\n";
    assert_eq!(pipe("words rack silent", lines).clean().column("word"), ["tile", "net"]);
}

#[test]
fn records_under_keys_of_their_own_are_all_read() {
    let read = |command: &str, json: &str, column: &str| pipe(command, json).clean().column(column);
    assert_eq!(read("moves", r#"{"a": {"moves": [5, 1]}, "b": {"moves": [1, 4]}}"#, "game"), ["a", "b"]);
    assert_eq!(read("boards", r#"{"a": {"board": "XO......."}, "b": {"board": "X........"}}"#, "board"), ["a", "b"]);
    assert_eq!(read("boards", r#"{"board": {"0": "XO.......", "1": "X........"}}"#, "board"), ["1", "2"]);
    assert_eq!(read("bingo score -c 1", r#"{"a": [[1, 2], [3, 4]], "b": [[5, 6], [7, 8]]}"#, "card"), ["a", "b"]);
    assert_eq!(read("words rack ????", r#"{"a": {"word": "tile"}, "b": {"word": "net"}}"#, "word"), ["tile", "net"]);
}

#[test]
fn a_flag_or_the_outer_key_settles_which_column_is_meant() {
    let table = "before,after\nX........,XO.......\n";
    pipe("boards", table).refuses("--cells");
    assert_eq!(pipe("boards --cells after", table).clean().column("cells"), ["XO./.../..."]);
    let game = r#"{"stats": {"moves": 5}, "moves": [1, 4, 2, 5, 3]}"#;
    assert_eq!(pipe("moves", game).clean().column("result"), ["A"]);
}
