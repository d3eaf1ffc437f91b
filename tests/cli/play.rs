use crate::support::*;

#[test]
fn a_game_with_bad_entries_is_played_and_logged() {
    let folder = Folder::new().with("log.txt", "51");
    let ran = folder.pipe("play --log log.txt", b"1\n1\n\xFF\n0\n4\n2\n5\n3\n").clean();
    assert_eq!(ran.out.matches("Try again").count(), 3);
    assert!(
        ran.out.contains("│ 1 │ 2 │ 3 │") && ran.out.ends_with("│ 7 │ 8 │ 9 │\n└───┴───┴───┘\nX wins!\n"),
        "{}",
        ran.out
    );
    assert_eq!(folder.run("moves log.txt").column("result"), ["Pending", "A"]);
}

#[test]
fn draws_and_the_end_of_input_are_announced() {
    assert!(pipe("play", "1\n5\n2\n3\n7\n4\n6\n9\n8\n").out.ends_with("It's a draw.\n"));
    assert!(pipe("play --opponent random", "5\n").clean().out.ends_with("unfinished.\n"));
}

#[test]
fn a_seed_repeats_the_computer_and_perfect_play_punishes() {
    let game = || pipe("play --opponent perfect --seed 3", lines(1..=9)).out;
    assert!(game().ends_with("O wins!\n") && game() == game());
}
