use crate::support::*;

fn page(command: &str, input: &str) -> String {
    let folder = Folder::new();
    let ran = folder.pipe(&format!("{command} --report page.html"), input);
    let page = folder.read("page.html");
    assert!(ran.code < 2 && page.ends_with("</html>\n"), "{ran:?}");
    for fetching in ["<script", "src=", "href=", "url(", "@import", "NaN"] {
        assert!(!page.contains(fetching), "{fetching} in the page of {command}");
    }
    page
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(page.contains(part), "no {part} in {page}"));
}

#[test]
fn the_page_of_games_has_its_figures_and_escapes_names() {
    let log = "x,o,moves\n<script>,b&b,14253\nb&b,<script>,142596\nb&b,<script>,11\nb&b,<script>,5\n";
    let games = page("moves --standings x,o --by x --review", log);
    assert_has(
        &games,
        &[
            "<dt>Games</dt><dd>4</dd>",
            "&lt;script&gt;",
            "b&amp;b",
            "A 58.5%, B 28.8%, Draw 12.7%",
            "1: 3 games, 50% won",
            ">occupied<",
            "<h2>Standings",
            "<h2>Illegal moves and mistakes",
            "<h2>Counts",
        ],
    );
    assert_has(&page("moves --game gomoku", ""), &["<dt>Games</dt><dd>0</dd>"]);
    assert_eq!(Folder::new().pipe("moves --report page.html", log), pipe("moves", log));
}

#[test]
fn the_pages_of_words_and_bingo() {
    assert_has(&page("words common", "bella label roller\n<a <b\n"), &["l: 2 times", "&lt;: 1 times", "3: 1 groups"]);
    let deck = "1,2,3\n\n1 2\n8 9\n\n2 1\n7 6\n\n3 1\n5 4\n";
    assert_has(&page("bingo score --top 1", deck), &["2: 2 cards", "split between 2 cards"]);
    assert_has(&page("bingo simulate --games 1000", deck), &["<dt>Games</dt><dd>1,000</dd>", "<h2>Split prizes"]);
}

fn titles(page: &str) -> Vec<&str> {
    page.split("<h2>").skip(1).filter_map(|rest| rest.split("</h2>").next()).collect()
}

/// The captions of the boards in one section.
fn captions(page: &str, title: &str) -> Vec<String> {
    let section = page.split("<section").find(|section| section.contains(&format!("<h2>{title}"))).unwrap();
    let captions = section.split("<figcaption><b>").skip(1).filter_map(|rest| rest.split("</figcaption>").next());
    captions.map(|caption| caption.replace("</b>", "").replace("<br>", "|")).collect()
}

#[test]
fn a_tournament_leads_with_its_players_and_shows_only_what_it_has() {
    let log = include_str!("../../data/tournament.csv");
    let last = ["Results", "Results by game length", "First moves"];
    let full = page("moves --standings first,second --review", log);
    let first =
        ["Ratings", "Standings", "Head to head", "Mistakes", "Mistakes by ply", "Commonest openings", "Worst blunders"];
    assert_eq!(titles(&full), [&first[..], &last].concat());
    assert_has(
        &full,
        &["1692 <small>±41</small>", "greedy against random: 36 won, 4 drawn, 0 lost", "No record had a problem."],
    );
    assert_eq!(page("moves --standings first,second --review --head-to-head", log), full);
    assert_eq!(titles(&page("moves", log)), [&last[..], &["Commonest openings"]].concat());
    assert_eq!(titles(&page("moves", "")), [""; 0]);
    assert_has(&page("moves --standings a,b", "a,b,moves\np,q,14253\nr,s,14253\n"), &["2 pools that never meet"]);
}

#[test]
fn mistakes_openings_and_blunders_are_those_of_the_rows() {
    let log = run("generate moves --format csv --notation cells -n 6000").out;
    for filter in ["", "--where first=alpha", "--unique second,result,plies"] {
        let command = format!("moves --review {filter}");
        let report = page(&format!("GRIDTALLY_CHUNK_BYTES=2000 {command}"), &log);
        assert!(report == page(&format!("GRIDTALLY_SIMD=off {command} -j 1"), &log), "{filter}");
        let passed = pipe(&format!("moves --select id,first,second,moves {filter}"), &log).out;
        for row in pipe("plies --solve --where mistake=1 --by ply", &passed).rows() {
            let [ply, count] = [0, 1].map(|column| row.split(',').nth(column).unwrap().parse::<usize>().unwrap());
            let count = if count < 1000 { count.to_string() } else { format!("{},{:03}", count / 1000, count % 1000) };
            assert_has(&report, &[&format!("<title>{ply}: {count} by {}<", ["B", "A"][ply % 2])]);
        }
        let openings = pipe("moves --opening-plies 2 --where plies>1 --by opening", &passed);
        let counts = openings.column("count").into_iter().map(|count| count.parse::<usize>().unwrap());
        let (count, opening) =
            counts.zip(openings.column("opening")).min_by_key(|(count, _)| usize::MAX - count).unwrap();
        assert!(captions(&report, "Commonest openings")[0].starts_with(&format!("{opening}|{count} games")));

        let thrown = pipe(
            "plies --solve --players first,second --where mistake=1 --where value_before=A|B --where value_after=A|B --unique game",
            &passed,
        );
        let cell = |name: &str| thrown.column(name).remove(0);
        let (game, ply, player, played) = (cell("game"), cell("ply"), cell("player"), cell("move"));
        let worst = captions(&report, "Worst blunders").remove(0);
        assert!(worst.starts_with(&format!("Game {game}, ply {ply}|{player} (")), "{worst}");
        let (_, better) = worst.split_once(&format!("turned a win into a loss.|Played {played}; better is ")).unwrap();
        assert!(
            better.trim_end_matches('.').split(" or ").all(|better| cell("best_moves").contains(better)),
            "{worst}"
        );
    }
}

#[test]
fn blunders_on_boards_that_are_not_solved() {
    let report = page("moves --game connect-four --review --base 1", "121314\n12121232\n1212124\n44556\n");
    let expected = [
        "Game 2, ply 7|A (X) passed over a win in one move, and lost.|Played 3; better is 1.",
        "Game 1, ply 6|B (O) did not block the only threat.|Played 4; better is 1.",
        "Game 2, ply 6|B (O) did not block the only threat.|Played 2; better is 1.",
        "Game 3, ply 7|A (X) passed over a win in one move.|Played 4; better is 1.",
    ];
    assert_eq!(captions(&report, "Worst blunders"), expected);
    assert!(!titles(&report).contains(&"Mistakes by ply"));
}

#[test]
fn the_pages_of_boards_and_letters() {
    let boards = page("boards --solve", "XXX/OO./...\nXO./.../...\nXO./.../...\nXXX/XXX/...\n");
    assert_eq!(titles(&boards), ["Results", "Under perfect play", "Results by stones", "Problems", "Commonest boards"]);
    assert_has(&boards, &["<dt>Boards</dt><dd>4</dd>", "<dd>75.0%</dd>", "2: 2 Pending", ">turn-order<"]);
    assert_eq!(captions(&boards, "Commonest boards"), ["XO./.../...|2 times, 50.0%|Result: Pending"]);
    let letters = page("words letters --weighted --positions", "a<b 3\nba 1\n");
    assert_has(&letters, &["<dt>Words</dt><dd>2</dd>", ">36.36%<", "&lt; is 75.0% of the letters at position 2"]);
    assert_eq!(titles(&page("words letters", "tea\n")), ["Letters"]);
    assert_eq!([page("boards", ""), page("words letters", "")].map(|page| titles(&page).len()), [0, 0]);
}
