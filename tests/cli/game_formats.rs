//! The games' own formats: Gomocup's, SGF, PGN and Kaggle's episodes.

use crate::support::*;

const SHOWN: &str = "moves --select result,plies,problem,first,second,recorded";

/// Black makes a row along the top, and White plays below it.
fn psq(side: usize, trailer: &str) -> String {
    let moves = (0..9).map(|ply| format!("{},{},0\r\n", side - ply / 2, 1 + ply % 2));
    format!("Piskvorky {side}x{side}, 11:11, 0\r\n{}{trailer}", join(moves, ""))
}

#[test]
fn psq_files_have_their_own_sizes_and_perhaps_names() {
    let folder = Folder::new()
        .with("cup/1.psq", psq(20, "ann.zip\r\nbob.zip\r\n-1\r\n2,Fastgame\r\n"))
        .with("cup/2.psq", psq(15, "-1"));
    let ran = folder.run("moves cup --id file --keep first,second,recorded").clean();
    assert_eq!(ran.rows(), ["cup/1.psq,A,9,16 17 18 19 20,,ann.zip,bob.zip,", "cup/2.psq,A,9,11 12 13 14 15,,,,"]);
    assert_eq!(ran.err, "");
    assert_eq!(folder.run("moves cup --game gomoku --board 15x15").column("problem"), ["off-board", ""]);
    assert_eq!(folder.run("plies cup --solve --where ply=9").clean().column("value_before"), ["A", "A"]);
    assert!(!folder.run("moves cup --review").clean().out.contains("mistakes"));
    assert_eq!(folder.run("show 2 cup").clean().out.lines().count(), 1 + 15 + 1 + 2);
    folder.run("explore cup").says("another board");
}

#[test]
fn a_psq_file_that_ends_early_is_told() {
    pipe("moves", psq(15, "")).clean().says("may have been cut short");
    assert_eq!(pipe("moves", psq(15, "7,1")).says("cut short").column("result"), ["Invalid"]);
}

#[test]
fn sgf_follows_the_main_line_of_each_game() {
    let first = "(;FF[4]GM[4]SZ[15]PB[Lee, \\]Ann]PW[bob]RE[B+R]C[a (trap\\]; B[aa\\] )]\n;B[ha];W[aa];B[hb];W[ab](;B[hc];W[ac];B[hd];W[ad]\n;B[he])(;B[oo]))";
    let log = format!("{first}\n\n(;GM[4]SZ[19]RE[W+T]PB[ann]PW[bob];W[ss];B[aa])\n(;GM[4];B[pp])");
    let ran = pipe(SHOWN, &log).says("<stdin>:6: move 1");
    assert_eq!(ran.rows(), ["A,9,,\"Lee, ]Ann\",bob,A", "Pending,2,,bob,ann,A", "Invalid,0,off-board,,,"]);
    assert_eq!(pipe("moves --expect recorded", first).clean().column("win_line"), ["8 23 38 53 68"]);
}

#[test]
fn sgf_that_cannot_be_judged_gets_a_problem_and_no_result() {
    for (game, problem, why) in [
        ("(;GM[4]AB[aa][bb];W[cc])", "unreadable", "setup stones"),
        ("(;GM[4];B[hh];W[])", "unreadable", "a pass"),
        ("(;GM[4];B[hh];W[tt])", "unreadable", "a pass"),
        ("(;GM[1];B[hh])", "unreadable", "not gomoku"),
        ("(;GM[4]SZ[30];B[hh])", "unreadable", "above 26x26"),
        ("(;GM[4];B[hh];W[h", "unreadable", "cut short"),
        ("(;GM[4];B[hh];B[ii])", "turn-order", "lost move"),
    ] {
        let ran = pipe("moves", format!("(;GM[4];B[hh])\n{game}")).says("<stdin>:2:").says(why);
        assert_eq!(
            (ran.column("result"), ran.column("problem")),
            (vec!["Pending".into(), "Invalid".into()], vec!["".into(), problem.into()])
        );
    }
}

const PGN: &str = "[Event \"?\"]\n[Black \"ann\"]\n[White \"bob\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n";

#[test]
fn pgn_has_black_move_first_and_follows_a_swap_of_colours() {
    let plain = "1. h8 a1 2.h9 {a comment} a2 (2... b2) 3. h10! a3\n4. h11 a4 $2 5. h12 1-0\n\n";
    let kept = "1. h8 a1 2. h9 white 3. -- a2 4. h10 a3 5. h11 a4 6. h12 1-0\n\n";
    let swapped = "1. h8 a1 2. h9 black 3. a2 h10 4. a3 o1 5. a4 o3 6. a5 1-0\n\n";
    let ran = pipe(&format!("{SHOWN} --expect recorded"), format!("{PGN}{plain}{PGN}{kept}{PGN}{swapped}")).clean();
    assert_eq!(ran.rows(), ["A,9,,ann,bob,A", "A,9,,ann,bob,A", "B,10,,bob,ann,B"]);
    pipe("moves", format!("{PGN}{plain}{PGN}1. h8 a1 2. h1")).says("<stdin>:10:").says("cut short");
}

#[test]
fn a_long_file_of_games_is_streamed_with_its_lines_counted() {
    for (game, bad) in [
        (format!("{PGN}1. h8 a1 1-0\n\n"), format!("{PGN}1. h8 h8 1-0\n")),
        ("(;GM[4]\n;B[hh];W[aa])\n".into(), "(;GM[4];B[hh];W[hh])".into()),
    ] {
        let ran =
            pipe("moves -s", game.repeat(9000) + &bad).says(&format!("<stdin>:{}:", 9000 * game.lines().count() + 1));
        assert_eq!(ran.column("count"), ["1", "9000"]);
    }
}

fn connect_x(columns: &[usize], rewards: &str) -> String {
    let step = |(ply, column): (usize, &usize)| {
        let [first, second] = [0, 1].map(|agent| if agent == ply % 2 { *column } else { 0 });
        format!(r#"[{{"action": {first}, "observation": {{"board": [0]}}}}, {{"action": {second}}}]"#)
    };
    let steps = join(columns.iter().enumerate().map(step), ", ");
    format!(
        r#"{{"configuration": {{"columns": 5, "inarow": 3, "rows": 4}}, "info": {{"TeamNames": ["Zo\u00eb", "bob"]}}, "name": "connectx", "rewards": {rewards}, "steps": [[{{"action": 0}}, {{"action": 0}}], {steps}]}}"#
    )
}

#[test]
fn kaggle_episodes_have_their_rules_names_and_rewards() {
    let (won, failed) = (connect_x(&[4, 0, 4, 0, 3, 0], "[-1, 1]"), connect_x(&[0, 5], "[0, null]"));
    for log in [format!("{won}\n{failed}\n"), format!("[{won},\n{failed}]")] {
        assert_eq!(pipe(SHOWN, log).says("<stdin>:2:").rows(), ["B,6,,Zoë,bob,B", "Invalid,1,off-board,Zoë,bob,A"]);
    }
    pipe("moves", &won[..won.len() - 9]).says("cut short");
    pipe("moves", format!("{won}\nstray\n")).says("damaged");
    let arena = r#"{"configuration": {"openSpielGameString": "connect_four"}, "info": {"actionHistory": ["3", "0", "3", "0", "3", "0", "3"]}, "rewards": [1.0, -1.0]}"#;
    assert_eq!(pipe(SHOWN, arena).clean().rows(), ["A,7,,,,A"]);
    pipe("moves", arena.replace("connect_four", "chess")).says("not of ConnectX");
}

#[test]
fn x_is_the_column() {
    let ran = pipe("moves --base 0 --select played", r#"{"moves": [{"x": 2, "y": 0}, {"y": 1, "x": 0}]}"#).clean();
    assert_eq!(ran.rows(), ["3 4"]);
    assert_eq!(pipe("moves --long --base 0 --select played", "game,x,y\n1,2,0\n1,0,1\n").clean().rows(), ["3 4"]);
}

#[test]
fn skip_i_leaves_that_letter_out_of_input_and_output() {
    let flags = "moves --game gomoku --skip-i --select played";
    assert_eq!(pipe(flags, "h15 j15 p15\n").clean().rows(), ["8 9 15"]);
    assert_eq!(pipe(&format!("{flags} --write-as algebraic --reaches j1"), "j1 h1 p1\n").clean().rows(), ["j1 h1 p1"]);
    assert_eq!(pipe("moves --game gomoku --skip-i", "h8 i8\n").column("problem"), ["off-board"]);
}

/// The same win for Black, in the top row of a board of any size.
fn sgf_win(side: usize) -> String {
    format!("(;GM[4]SZ[{side}];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])\n")
}

#[test]
fn a_game_has_four_columns_and_is_rejected_as_it_was_written() {
    for game in [sgf_win(15), psq(15, "-1")] {
        pipe("moves --keep rules", game).refuses("the columns are: first, second, recorded, moves\n");
    }
    let bad = "(;GM[4]PB[cy]\n;B[aa];W[aa])";
    let folder = Folder::new().with("log", sgf_win(15) + bad);
    folder.run("moves log --rejects bad.csv").says("log:2:");
    assert!(folder.read("bad.csv").ends_with(&format!(",\"{bad}\"\n")));
}

#[test]
fn a_long_psq_file_that_ends_early_is_told_too() {
    let with_long_times = psq(15, "").replace(",0\r\n", &format!(",{}\r\n", "0".repeat(9000)));
    assert_eq!(pipe("moves", with_long_times).says("may have been cut short").column("result"), ["A"]);
}

#[test]
fn a_game_is_shown_under_its_own_rules() {
    let small = connect_x(&[0, 1, 0, 1, 0], "[1, -1]");
    let large = small.replace(r#""columns": 5, "inarow": 3"#, r#""columns": 7, "inarow": 4"#);
    let among_others = pipe("show 2", format!("{large}\n{small}\n{large}\n")).clean().out;
    assert_eq!(among_others.replace("Game 2", "Game 1"), pipe("show 1", small).clean().out);
}

#[test]
fn a_report_counts_the_games_on_every_board() {
    let folder = Folder::new().with("one", sgf_win(9) + &sgf_win(15)).with("two", sgf_win(15));
    for (inputs, games) in [("one", "2"), ("one two one", "5")] {
        let ran = folder.run(&format!("moves {inputs} -s --report page.html")).clean();
        assert_eq!(ran.column("count"), [games]);
        assert!(folder.read("page.html").contains("games on other boards are counted"));
    }
}

#[test]
fn a_game_is_no_deck_and_no_list_of_calls() {
    for game in [psq(15, "-1"), sgf_win(15), connect_x(&[1, 2, 3, 4], "[0, 0]")] {
        pipe("bingo score --calls 1,2", &game).refuses("and no cards");
        let folder = Folder::new().with("game", game).with("deck", "1 2\n3 4\n");
        folder.run("bingo score deck --calls game").refuses("--calls cannot read");
    }
}
