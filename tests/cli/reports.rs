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
            "<h2>Review",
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
