//! What a file says about its games wins over a default.

use crate::support::pipe;

/// Black makes six in a row with ply 11, and White five with ply 12.
const OVERLINE: [(u8, u8); 12] =
    [(1, 5), (1, 1), (2, 5), (2, 1), (3, 5), (3, 1), (5, 5), (4, 1), (6, 5), (9, 9), (4, 5), (5, 1)];

fn sgf(properties: &str) -> String {
    let letter = |number: u8| char::from(b'a' + number - 1);
    let node = |(&(x, y), colour): (&(u8, u8), char)| format!(";{colour}[{}{}]", letter(x), letter(y));
    format!("(;FF[4]{properties}{})\n", OVERLINE.iter().zip("BW".chars().cycle()).map(node).collect::<String>())
}

fn psq(last_line: &str) -> String {
    let moves: String = OVERLINE.iter().map(|(x, y)| format!("{x},{y},0\n")).collect();
    format!("Piskvorky 15x15, 11:11, 0\n{moves}ann.zip\nbob.zip\n-1\n{last_line}\n")
}

#[test]
fn the_standard_rule_is_followed() {
    let games = [sgf("GM[4]RU[1]"), sgf("GM[4]RU[0]"), sgf("GM[4]RU[Standard]"), sgf("GM[4]")].concat();
    assert_eq!(pipe("moves", &games).column("result"), ["B", "A", "B", "A"]);
    assert_eq!(pipe("moves --exact", &games).clean().column("result"), ["B"; 4]);
    assert_eq!(pipe("moves", psq("1,Fastgame") + &psq("2,Standard")).column("result"), ["A", "B"]);
}

#[test]
fn other_rules_get_a_notice() {
    pipe("moves", psq("1,Caro")).says("a game is caro");
}

#[test]
fn a_psq_records_a_draw() {
    assert_eq!(
        pipe("moves --select recorded", psq("0,Freestyle") + &psq("1,Freestyle")).column("recorded"),
        ["Draw", ""]
    );
}

#[test]
fn an_sgf_of_go_is_gomoku_if_the_user_says_so() {
    assert_eq!(pipe("moves", sgf("GM[1]")).says("pass --game gomoku").column("result"), ["Invalid"]);
    assert_eq!(pipe("moves --game gomoku --exact", sgf("GM[1]")).clean().column("result"), ["B"]);
}

#[test]
fn an_sgf_names_its_encoding() {
    // In Shift_JIS, the second byte of this name is a backslash.
    let text = sgf("GM[4]CA[Shift_JIS]PB[十]SZ[15]RU[1]");
    for bytes in [encoding_rs::SHIFT_JIS.encode(&text).0.to_vec(), text.clone().into_bytes()] {
        assert_eq!(pipe("moves --select first,result", bytes).clean().rows(), ["十,B"]);
    }
}

#[test]
fn a_termination_says_who_won() {
    let game = |result: &str, termination: &str, moves: &str| {
        format!(
            "[Event \"1\"]\n[Round \"1.1\"]\n[Round \"1.1\"]\n[Black \"ace\"]\n[White \"dud\"]\n[Result \"{result}\"]\n\
             [Termination \"{termination}\"]\n\n{moves}{result}\n\n"
        )
    };
    let filler = "1. d4 Nf6 2. c4 e6 3. Nf3 d5 4. Nc3 Bb4 5. Bg5 ";
    let games = [
        game("0-1", "Black win by five connection", filler),
        game("0-1", "Black win by time forfeit", ""),
        game("1-0", "Black play on forbidden position", ""),
        game("1/2-1/2", "Draw by fullfilled board", ""),
        game("1-0", "normal", ""),
    ];
    let ran = pipe("moves --select recorded", games.concat()).says("a result and no moves");
    assert_eq!(ran.rows(), ["A", "A", "B", "Draw", "A"]);
    let standings = pipe("moves --standings first,second --expect recorded --score-by recorded", games.concat());
    assert_eq!(standings.clean().column("wins"), ["3", "1"]);
}

#[test]
fn a_sign_may_stick_to_a_move() {
    let games = "[Black \"ann\"]\n\n1. h8+ a1 2. i8 a3*\n\n[Black \"bob\"]\n\n1. h8# *\n";
    assert_eq!(pipe("moves", games).clean().column("plies"), ["4", "1"]);
}

#[test]
fn game_arena_plays_through_a_proxy() {
    let episode = r#"{"configuration":{"openSpielGameString":"connect_four_proxy(columns=5,rows=4,x_in_row=3)"},
                      "info":{"actionHistory":["0","4","0","4","0"]}}"#;
    assert_eq!(pipe("moves", episode).clean().rows(), ["1,A,5,6 11 16,"]);
}

#[test]
fn an_invalid_action_is_a_forfeit() {
    let episode = |action: &str| {
        let steps = format!(
            r#"[[{{"action":0}},{{"action":0}}],[{{"action":3}},{{"action":0}}],[{{"action":0}},{{"action":{action}}}]]"#
        );
        format!(
            r#"{{"configuration":{{"inarow":4}},"rewards":[0,null],"statuses":["DONE","INVALID"],"steps":{steps}}}"#
        )
    };
    for action in ["null", "9"] {
        assert_eq!(pipe("moves --on-illegal lose --select result,illegal_b", episode(action)).rows(), ["A,1"]);
    }
    pipe("moves", episode("null")).says("marks move 2 as INVALID");
}

#[test]
fn a_missing_name_is_no_player() {
    let arff = "@relation cup\n@attribute a string\n@attribute b string\n@attribute moves string\n@data\n\
                ann,?,14253\nNA,bob,14253\nann,Nan,14253\n";
    let ran = pipe("moves --base 1 --standings a,b", arff).says("leave out 2 games with no name");
    assert_eq!(ran.column("player"), ["ann", "Nan"]);
}
