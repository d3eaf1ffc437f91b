//! Decks of words. In every layout, one must play as the same deck does with a number for each word.

use crate::reference::Dice;
use crate::support::*;

/// Among them are words that look like a header, a caption, a free cell or nothing at all.
const WORDS: [&str; 40] = [
    "name", "card", "no", "value", "gratis", "none", "board", "result", "word", "apple", "Éclair", "Straße", "fig",
    "kiwi", "1066", "don't", "lime", "mango", "olive", "pear", "plum", "rye", "sage", "tea", "yam", "oat", "bean",
    "corn", "dill", "leek", "mint", "nut", "pea", "rice", "soy", "wheat", "ёж", "茶", "x-ray", "C++",
];
const PHRASES: [&str; 6] = ["ice cream", "Can you see my screen?", "salt, pepper", "No way", "the \"cloud\"", "Card 9"];

/// Rows of cells. An empty one is the free centre.
type Card = Vec<Vec<String>>;

fn quoted(word: &str) -> String {
    if word.contains([',', '"']) { format!("\"{}\"", word.replace('"', "\"\"")) } else { word.to_owned() }
}

/// The deck in each layout. Only the last can do without phrases.
fn layouts(cards: &[Card]) -> Vec<String> {
    let (side, ids) = (cards[0].len(), || cards.iter().zip(1..));
    let cell = |word: &String| quoted(if word.is_empty() { "FREE" } else { word });
    let flat = |card: &Card| join(card.iter().flatten().map(cell), ",");
    let grids = |row: &dyn Fn(&Vec<String>) -> String| join(cards.iter().map(|card| lines(card.iter().map(row))), "\n");
    let plain = |word: &String| if word.is_empty() { "Free Space".to_owned() } else { word.clone() };
    let json =
        |card: &Card| serde_json::json!(card).to_string().replace("[\"\",", "[null,").replace(",\"\",", ",null,");
    let places = || (0..side * side).map(|cell| (cell / side, cell % side));
    let names = join(places().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)), ",");
    let cell_rows = ids().flat_map(|(card, id)| {
        places().map(move |(row, column)| format!("{id},{row},{column},{}", cell(&card[row][column])))
    });
    let card_rows =
        ids().flat_map(|(card, id)| card.iter().map(move |row| format!("{id},{}", join(row.iter().map(cell), ","))));
    vec![
        format!("id,{names}\n{}", lines(ids().map(|(card, id)| format!("{id},{}", flat(card))))),
        lines(cards.iter().map(flat)),
        format!(
            ",{}\n{}",
            join(0..side * side, ","),
            lines(ids().map(|(card, id)| format!("{},{}", id - 1, flat(card))))
        ),
        format!("card,row,col,word\n{}", lines(cell_rows)),
        format!(
            "card,{}\n{}",
            if side == 5 { "B,I,N,G,O".to_owned() } else { join((1..=side).map(|column| format!("c{column}")), ",") },
            lines(card_rows)
        ),
        format!(
            "id,cells\n{}",
            lines(ids().map(|(card, id)| format!("{id},{}", quoted(&join(card.iter().flatten().map(plain), "|")))))
        ),
        lines(ids().map(|(card, id)| format!(r#"{{"id": {id}, "grid": {}}}"#, json(card)))),
        format!("[{}]", join(cards.iter().map(json), ",\n")),
        lines(cards.iter().map(|card| json(card).replace("],[", ",").replace("[[", "[").replace("]]", "]"))),
        grids(&|row| join(row.iter().map(cell), ",")),
        grids(&|row| join(row.iter().map(plain), "\t")).replace('\n', "\r\n"),
        grids(&|row| format!("| {} |", join(row.iter().map(plain), " | "))),
        grids(&|row| join(row.iter().map(|word| format!("{:24}", plain(word))), "")),
        join(
            ids().map(|(card, id)| {
                format!("Card {id}\n{}", lines(card.iter().map(|row| join(row.iter().map(cell), ","))))
            }),
            "\n",
        ),
        grids(&|row| join(row.iter().map(cell), " ")),
    ]
}

#[test]
fn every_layout_plays_as_the_same_deck_of_numbers() {
    let (mut dice, mut wrong) = (Dice(8), Vec::new());
    for (side, count, has_phrases) in
        [3, 4, 5].into_iter().flat_map(|side| [(side, 1, true), (side, 2, false), (side, 30, true), (side, 30, false)])
    {
        let items: Vec<&str> = if has_phrases { [&WORDS[..], &PHRASES[..]].concat() } else { WORDS.to_vec() };
        let numbered: Vec<Vec<usize>> =
            (0..count).map(|_| dice.shuffled(0..items.len())[..side * side].to_vec()).collect();
        let cards_of = |name: &dyn Fn(usize) -> String| -> Vec<Card> {
            let cells = |card: &Vec<usize>| -> Vec<String> {
                card.iter()
                    .enumerate()
                    .map(|(cell, &item)| if side == 5 && cell == 12 { String::new() } else { name(item) })
                    .collect()
            };
            numbered.iter().map(|card| cells(card).chunks(side).map(<[_]>::to_vec).collect()).collect()
        };
        let calls = &dice.shuffled(0..items.len())[..items.len() * 3 / 5];
        let command = "bingo score -c calls -p line --select card,call,to_go";
        let numbers = layouts(&cards_of(&|item| (item + 100).to_string())).remove(0);
        let expected =
            Folder::new().with("calls", lines(calls.iter().map(|item| item + 100))).pipe(command, numbers).clean();
        let folder = Folder::new()
            .with("calls", format!("word\n{}", lines(calls.iter().map(|&item| items[item].to_uppercase()))));
        let mut decks = layouts(&cards_of(&|item| items[item].to_owned()));
        decks.truncate(decks.len() - usize::from(has_phrases));
        for (layout, deck) in decks.iter().enumerate() {
            let ran = folder.pipe(command, deck);
            if (ran.code, &ran.out) != (0, &expected.out) {
                wrong.push(format!(
                    "layout {layout}, {count} of {side}x{side}: {:?}\n{}",
                    deck.chars().take(150).collect::<String>(),
                    ran.err
                ));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const DECK: &str =
    "ice cream,tea,fig\nrye,Gratis,oat\nyam,\"salt, pepper\",=SUM\n\nfig,oat,nut\ntea,Gratis,gratis\npea,soy,kiwi\n";

#[test]
fn calls_as_people_write_them() {
    for calls in [
        "Tea\n  ICE  cream \nsalt, pepper\n",
        "Tea, ice cream, \"salt, pepper\"\n",
        "[\"Tea\", \"ice cream\", \"salt, pepper\"]",
        "order,word\n3,\"salt, pepper\"\n1,Tea\n2,ice cream\n,rye\n",
        "\"\",\"x\"\n\"1\",\"Tea\"\n\"2\",\"ice cream\"\n\"3\",\"salt, pepper\"\n",
        ",0\n0,Tea\n1,ice cream\n2,\"salt, pepper\"\n",
    ] {
        let ran = Folder::new()
            .with("calls", calls)
            .pipe("bingo score -c calls -p XX./.../.X.,rows --keep waiting_for", DECK)
            .clean();
        assert_eq!(ran.rows(), ["1,3,\"salt, pepper\",,,0,", "2,,,,,1,gratis"], "{calls}");
    }
    assert_eq!(pipe("bingo score", format!("Calls: rye, oat\n\n{DECK}")).rows(), ["1,2,oat,,,0", "2,,,,,1"]);
    assert_eq!(
        pipe("bingo score -c rye,oats,RYE", DECK)
            .says("on none of the first cards: 'oats'")
            .says("more than once: 'RYE'")
            .code,
        0
    );
    pipe("bingo score -c calls.txt", DECK).refuses("is not a file");
}

#[test]
fn every_command_takes_words() {
    assert_eq!(pipe("bingo score -c fig,oat,=sum --where number==sum --select card,number", DECK).rows(), ["1,'=sum"]);
    assert_eq!(pipe("bingo score -c fig,oat,nut,rye --prizes rows,two-rows", DECK).rows(), ["rows,2,3,nut"]);
    let claim = pipe("bingo check 1 -c tea,fig -p line", DECK).out;
    assert!(claim.contains("(tea)") && claim.ends_with("would win: \"ice cream\" \"salt, pepper\" yam\n"), "{claim}");
    let summary = pipe("bingo score -c fig,oat,nut,rye -s", DECK).out;
    assert_eq!(summary, "place,card,call,number,score,tied\nfirst,2,3,nut,,1\nlast,1,4,rye,,1\n");
    assert_eq!(Folder::new().with("part", &summary).run("merge part").out, summary);
    let faulty =
        format!("{DECK}\nKIWI,oat,nut\ntea,Gratis,gratis\npea,soy,fig\n\nfig,oat,Fig\nelm,Gratis,ash\nyew,fir,oak\n");
    assert_eq!(
        pipe("bingo audit", &faulty).rows(),
        ["3,duplicate-card,the same words as card 2", "4,repeated-cell,fig is on the card 2 times"]
    );
    let simulate =
        |deck: &str| pipe("GRIDTALLY_CHUNK_BYTES=10 bingo simulate --games 300 --balls 20", deck).clean().out;
    assert_eq!(
        simulate("cc,aa,bb\ndd,ee,ff\ngg,hh,ii\n\nJJ,BB,AA\nkk,ll,mm\ngg,hh,dd\n"),
        simulate("3 1 2\n4 5 6\n7 8 9\n\n10 2 1\n11 12 13\n7 8 4\n")
    );
}

#[test]
fn a_slip_in_a_deck_of_numbers_is_no_word() {
    pipe("bingo score -c 1,2", "1 2 3\n4 5O 6\n7 8 9\n").refuses("no card can be read");
    let ran = pipe("bingo score -c 1,2,3", "1 2 3\n4 5 6\n7 8 9\n\n1 2 3\n4 five 6\n7 8 9\n");
    assert_eq!((ran.code, ran.column("problem")), (1, vec![String::new(), "unreadable".to_owned()]));
    pipe("bingo score -c one,two", "1 2\n3 4\n").refuses("'one' is not a ball");
    assert_eq!(pipe("bingo score -c 4,5o,6 --holds words", "1 2 3\n4 5O 6\n7 8 9\n").rows(), ["1,3,6,,,0"]);
}

#[test]
fn items_are_dealt_to_distinct_cards() {
    let items = WORDS[9..14].iter().chain(&PHRASES).chain(&["=1+1", "APPLE"]);
    let folder = Folder::new().with("items", lines(items));
    // Twelve items make 220 different cards of nine.
    let deck =
        folder.run("generate bingo --items items --size 3x3 -n 220 --seed 4").clean().says("1 item, such as 'APPLE'");
    assert_eq!(pipe("bingo audit", &deck.out).clean().rows(), [""; 0]);
    assert!(deck.rows().len() == 220 && deck.out.contains(",'=1+1") && !deck.out.contains(",=1+1"));
    assert_eq!(pipe("bingo score -c =1+1 -p blackout --by to_go", &deck.out).column("count"), ["165", "55"]);
    assert!(!deck.err.contains("arrangement"));
    folder.run("generate bingo --items items --size 3x3 -n 221").clean().says("differ in arrangement");
    let wide = folder.run("generate bingo --items items --size 4x2 -n 2").out;
    assert_eq!(pipe("bingo score -c none -p rows", wide).column("to_go"), ["4", "4"]);
    // These bytes are a promise.
    assert_eq!(
        Folder::new()
            .with("items", "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n")
            .run("generate bingo --items items --size 3x3 --free-centre -n 2")
            .rows(),
        ["1,g,e,j,f,FREE,a,i,c,b", "2,h,d,f,j,FREE,i,e,c,g"]
    );
}
