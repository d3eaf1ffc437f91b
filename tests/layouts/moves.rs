//! Move logs: each notation and punctuation, in one column, a column per move or a row per move.

use gridtally::batch::Moves;
use gridtally::game::{Notation, Rules};
use serde_json::{Value, json};

use crate::draw::{Draw, LARGE};
use crate::extras::NOTES;
use crate::frame::{Frame, Row, Written, numbered};
use crate::games::{Game, Pool};
use crate::json::object;
use crate::text::{self, join, plain, python};
use crate::trial::{Task, Trial};

const ID_NAMES: [&str; 3] = ["id", "game", "game_id"];

/// The games of one input, and how their moves are numbered.
struct Log<'a> {
    rules: Rules,
    base: usize,
    games: Vec<&'a Game>,
}

impl Log<'_> {
    /// The cell, or under gravity the column, from 0.
    fn choice(&self, cell: usize) -> usize {
        if self.rules.has_gravity() { cell % self.rules.width() } else { cell }
    }

    fn number(&self, cell: usize) -> usize {
        self.choice(cell) + self.base
    }

    fn pair(&self, cell: usize) -> [usize; 2] {
        [cell / self.rules.width() + self.base, cell % self.rules.width() + self.base]
    }

    fn letter(&self, cell: usize) -> char {
        char::from(b'a' + (cell % self.rules.width()) as u8)
    }

    fn square(&self, cell: usize) -> String {
        format!("{}{}", self.letter(cell), self.rules.height() - cell / self.rules.width())
    }

    fn has_one_digit_moves(&self) -> bool {
        self.rules != Rules::GOMOKU
    }

    fn longest(&self) -> usize {
        self.games.iter().map(|game| game.cells.len()).max().unwrap()
    }

    /// Each game as a list, from the ply and the cell of each move.
    fn lists(&self, spell: impl Fn(usize, usize) -> Value) -> Vec<Value> {
        let list = |game: &&Game| game.cells.iter().enumerate().map(|(ply, &cell)| spell(ply, cell)).collect();
        self.games.iter().map(list).collect()
    }

    /// Each game as text: what opens it, stands between its moves, and closes it.
    fn texts<T: ToString>(&self, [open, between, close]: [&str; 3], spell: impl Fn(usize, usize) -> T) -> Vec<Value> {
        let moves = |game: &Game| join(game.cells.iter().enumerate().map(|(ply, &cell)| spell(ply, cell)), between);
        self.games.iter().map(|game| json!(format!("{open}{}{close}", moves(game)))).collect()
    }
}

pub fn trial(draw: &mut Draw, pools: &[Pool]) -> Trial {
    let pool = &pools[draw.pick(&[0, 0, 0, 1, 1, 2])];
    // By itself, `1,2` is as much one move as two, and `[[1,2]]` as much a game as a list of games.
    let fewest_moves = if draw.records == LARGE { 1 } else { 3 };
    let (records, base) = (draw.records, draw.below(2));
    let games = std::iter::repeat_with(|| &pool.games[draw.below(pool.games.len())]);
    let games = games.filter(|game| game.cells.len() >= fewest_moves).take(records).collect();
    let log = Log { rules: pool.rules, base, games };
    draw.note(format!("{}, base {base}", pool.name));

    let mut job = Moves::new(log.rules);
    let (spelling, written) = match draw.below(20) {
        0..12 => {
            let (spelling, games) = spelt_games(draw, &log);
            (spelling, one_column(draw, &log, games))
        }
        12..15 => column_per_move(draw, &log),
        15..18 => {
            job = job.long(true);
            row_per_move(draw, &log)
        }
        18 if log.rules == Rules::TIC_TAC_TOE => {
            let (spelling, notation, games) = never_detected(draw, &log);
            job = job.notation(notation);
            (spelling, one_column(draw, &log, games))
        }
        _ => printed(draw, &log),
    };
    let row =
        |game: &&Game| format!("{},{},{},{}", game.result, game.plies, log.choice(game.cells[0]) + 1, game.problem);
    Trial::new(draw, Task::Moves(job), spelling, written, log.games.iter().map(row).collect())
}

fn spelt_games(draw: &mut Draw, log: &Log) -> (&'static str, Vec<Value>) {
    let number = |_, cell| log.number(cell);
    let pair = |cell, between| join(log.pair(cell), between);
    let between = draw.pick(&[" ", " ", ",", ", ", ";", "->"]);
    loop {
        return match draw.below(24) {
            0 | 1 if log.has_one_digit_moves() => ("digits", log.texts(["", "", ""], number)),
            2 if log.rules == Rules::TIC_TAC_TOE && log.base == 1 => {
                let is_float = draw.one_in(3);
                let as_number = |digits: &Value| {
                    if is_float { json!(plain(digits) + ".0") } else { json!(plain(digits).parse::<u64>().unwrap()) }
                };
                ("digits as a number", log.texts(["", "", ""], number).iter().map(as_number).collect())
            }
            3 | 4 => ("separated cells", log.texts(["", between, ""], number)),
            5 | 6 => ("list of cells", log.lists(|_, cell| json!(log.number(cell)))),
            7 => ("list of quoted cells", log.lists(|_, cell| json!(log.number(cell).to_string()))),
            8 => ("Python cells", log.texts(draw.pick(&[["[", ", ", "]"], ["(", ", ", ")"]]), number)),
            9 => ("NumPy array", log.texts(draw.pick(&[["[", " ", "]"], ["array([", ", ", "])"]]), number)),
            10 => ("NumPy floats", numpy_floats(log)),
            11 => ("NumPy scalars", log.texts(["[", ", ", "]"], |_, cell| format!("np.int64({})", log.number(cell)))),
            12 => ("R vector", log.texts(["c(", ", ", ")"], number)),
            13 => ("list of pairs", log.lists(|_, cell| json!(log.pair(cell)))),
            14 => {
                let marks = draw.pick(&[["", " ", ""], ["[", ", ", "]"], ["(", ", ", ")"]]);
                ("tuples of pairs", log.texts(marks, |_, cell| format!("({})", pair(cell, ", "))))
            }
            15 => {
                let (inside, between) = draw.pick(&[(",", " "), ("-", " "), (" ", "; "), (",", ";")]);
                ("separated pairs", log.texts(["", between, ""], |_, cell| pair(cell, inside)))
            }
            16 => match draw.below(3) {
                0 => ("quoted pairs", log.lists(|_, cell| json!(pair(cell, ",")))),
                1 => ("quoted pairs", log.texts(["[", ",", "]"], |_, cell| python(&json!(pair(cell, ","))))),
                _ => ("quoted pairs", log.lists(|_, cell| json!(log.pair(cell).map(|it| it.to_string())))),
            },
            17 => ("squares", log.texts(["", between, ""], |_, cell| log.square(cell))),
            18 => ("list of squares", log.lists(|_, cell| json!(log.square(cell)))),
            19 => {
                let turn =
                    |ply: usize| if ply.is_multiple_of(2) { format!("{}. ", ply / 2 + 1) } else { String::new() };
                ("numbered squares", log.texts(["", " ", ""], |ply, cell| turn(ply) + &log.square(cell).to_uppercase()))
            }
            20 if log.rules.has_gravity() => ("column letters", log.texts(["", " ", ""], |_, cell| log.letter(cell))),
            21 if log.rules.has_gravity() => {
                ("player and column", log.lists(|ply, cell| json!([ply % 2 + 1, log.number(cell)])))
            }
            22 | 23 => move_objects(draw, log),
            _ => continue,
        };
    }
}

fn numpy_floats(log: &Log) -> Vec<Value> {
    let longest = log.longest();
    let array = |game: &&Game| {
        let item =
            |ply: usize| game.cells.get(ply).map_or("nan".to_owned(), |&cell| format!("{:2}.", log.number(cell)));
        json!(format!("[{}]", join((0..longest).map(item), " ")))
    };
    log.games.iter().map(array).collect()
}

fn move_objects(draw: &mut Draw, log: &Log) -> (&'static str, Vec<Value>) {
    let [has_player, has_note, has_usage] = ["player", "note", "nested object"].map(|note| draw.sometimes(3, note));
    let games = log.lists(|ply, cell| {
        let [row, column] = log.pair(cell);
        let members = [
            has_note.then(|| ("note", json!(NOTES[(ply + cell) % NOTES.len()]))),
            (!log.rules.has_gravity()).then(|| ("row", json!(row))),
            Some(("col", json!(column))),
            has_player.then(|| ("player", json!(["X", "O"][ply % 2]))),
            has_usage.then(|| ("usage", json!({"tokens": 10 + ply}))),
        ];
        object(members.into_iter().flatten())
    });
    (if has_player || has_note || has_usage { "objects with more members" } else { "objects" }, games)
}

fn never_detected(draw: &mut Draw, log: &Log) -> (&'static str, Notation, Vec<Value>) {
    if draw.one_in(2) {
        ("magic square", Notation::Magic, log.texts(["", " ", ""], |_, cell| [2, 9, 4, 7, 5, 3, 6, 1, 8][cell]))
    } else {
        ("unpunctuated pairs", Notation::Pairs, log.texts(["", " ", ""], |_, cell| join(log.pair(cell), " ")))
    }
}

fn maybe_add_outcome(draw: &mut Draw, log: &Log, frame: &mut Frame) {
    let outcome = |game: &&Game| match game.result {
        "A" => json!("win"),
        "B" => json!("loss"),
        "Draw" => json!("draw"),
        _ => json!("open"),
    };
    if draw.sometimes(4, "outcome column") {
        frame.push("outcome", log.games.iter().map(outcome));
    }
}

fn one_column(draw: &mut Draw, log: &Log, games: Vec<Value>) -> Written {
    let mut frame = Frame::of_column(draw.pick(&["moves", "moves", "Moves", "history", "actions"]), games);
    if draw.sometimes(5, "name column") {
        frame.insert(0, "opener", std::iter::repeat_with(|| json!(draw.pick(&["ann", "Lee, Bo", "minimax"]))));
    }
    maybe_add_outcome(draw, log, &mut frame);
    frame.maybe_identify(draw, &ID_NAMES);
    frame.write(draw, "games")
}

fn column_per_move(draw: &mut Draw, log: &Log) -> (&'static str, Written) {
    let spelling = draw.pick(&["a column per cell", "a column per cell", "a column per pair", "a column per square"]);
    let spell = |&cell: &usize| match spelling {
        "a column per cell" => json!(log.number(cell)),
        "a column per pair" => json!(join(log.pair(cell), "-")),
        _ => json!(log.square(cell)),
    };
    let padding = draw.pick(&[json!(null), json!(null), json!("?"), json!("NA"), json!("---"), json!("-"), json!(-1)]);
    draw.note(format!("padded with {padding}"));
    let width = log.longest().max(draw.pick(&[0, 9]));
    let names = match spelling {
        "a column per pair" => {
            (0..width).map(|ply| format!("Move {}-{} (Row-Col)", ply + 1, ["X", "O"][ply % 2])).collect()
        }
        _ => numbered(draw.pick(&["move", "move_", "Move "]), width),
    };
    let row = |game: &&Game| (0..width).map(|ply| game.cells.get(ply).map_or(padding.clone(), spell)).collect();
    let mut frame = Frame::of_rows(names, log.games.iter().map(row));
    frame.is_open_ended = spelling == "a column per cell";
    maybe_add_outcome(draw, log, &mut frame);
    frame.maybe_identify(draw, &ID_NAMES);
    (spelling, frame.write(draw, "games"))
}

fn row_per_move(draw: &mut Draw, log: &Log) -> (&'static str, Written) {
    let spelling = draw.pick(&["a row per move", "a row per move", "shuffled plies", "id on the first row"]);
    let has_ply = spelling == "shuffled plies" || draw.sometimes(3, "ply column");
    let (has_player, has_pairs, first_ply) = (draw.sometimes(3, "player"), draw.sometimes(3, "pairs"), draw.below(2));
    let name = draw.pick(&["move", "cell"]);
    let columns = |ply: usize, cell: usize| {
        let [row, column] = log.pair(cell);
        let columns = [
            has_ply.then(|| ("ply", json!(ply + first_ply))),
            has_player.then(|| ("player", json!(["X", "O"][ply % 2]))),
            has_pairs.then(|| ("row", json!(row))),
            Some(if has_pairs { ("col", json!(column)) } else { (name, json!(log.number(cell))) }),
        ];
        columns.into_iter().flatten()
    };
    let rows = |game: &&Game| -> Vec<Row> {
        let rows = game.cells.iter().enumerate().map(|(ply, &cell)| columns(ply, cell).map(|(_, it)| it).collect());
        if spelling == "shuffled plies" { draw.shuffled(rows) } else { rows.collect() }
    };
    let mut frame = Frame::of_records(columns(0, 0).map(|(name, _)| name), log.games.iter().map(rows).collect());
    frame.needs_names = true;
    if spelling == "id on the first row" {
        // pandas would turn numbers with gaps between them into floats.
        frame.identify(draw.pick(&ID_NAMES), draw.text_ids());
        frame.records.iter_mut().flat_map(|rows| &mut rows[1..]).for_each(|row| row[0] = Value::Null);
    } else {
        frame.identify(draw.pick(&ID_NAMES), draw.ids());
    }
    (spelling, frame.write(draw, "moves"))
}

/// What a program prints, which is only ever found as lines.
fn printed(draw: &mut Draw, log: &Log) -> (&'static str, Written) {
    let number = |_, cell| log.number(cell);
    let (spelling, games) = match draw.below(4) {
        0 | 1 if log.has_one_digit_moves() => {
            let scored = |game: &Value| json!(format!("{} {}", plain(game), draw.below(37) as i32 - 18));
            ("digits then a score", log.texts(["", "", ""], number).iter().map(scored).collect())
        }
        2 => ("colour codes", log.texts(["\x1b[32m", " ", "\x1b[0m"], number)),
        _ => {
            let coloured = |ply: usize, cell| format!("\x1b[1;3{}m{}\x1b[0m", 1 + ply % 2, log.number(cell));
            ("colour codes", log.texts(["", " ", ""], coloured))
        }
    };
    (spelling, text::lines(draw, games.iter().map(plain).collect(), true))
}
