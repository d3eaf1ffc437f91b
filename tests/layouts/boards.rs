//! Boards: as one value, as a column for each cell or row, and as drawings.

use gridtally::batch::Boards;
use serde_json::{Value, json};

use crate::draw::Draw;
use crate::frame::{Frame, Row, Written, numbered};
use crate::games::{Game, Pool};
use crate::text::{self, join, plain};
use crate::trial::{Task, Trial};

/// The boards of one input, and what stands for X and O in them.
struct Positions<'a> {
    width: usize,
    games: Vec<&'a Game>,
    marks: [Value; 2],
}

impl Positions<'_> {
    fn is_numeric(&self) -> bool {
        self.marks[0].is_number()
    }

    fn has_short_marks(&self) -> bool {
        self.marks[1] != -1
    }

    /// The cells of each board, with one of `blanks` for the empty ones. `#` is the cell's number, on 3x3.
    fn cells(&self, draw: &mut Draw, blanks: &[Option<&str>]) -> Vec<Row> {
        let blank = match draw.pick(blanks) {
            _ if self.is_numeric() => json!(0),
            Some("#") if self.width > 3 => json!("."),
            blank => json!(blank),
        };
        draw.note(format!("blank {blank}"));
        let cell = |(index, mark): (usize, &char)| match mark {
            'X' => self.marks[0].clone(),
            'O' => self.marks[1].clone(),
            _ if blank == "#" => json!((index + 1).to_string()),
            _ => blank.clone(),
        };
        self.games.iter().map(|game| game.grid.cells.iter().enumerate().map(cell).collect()).collect()
    }

    fn rows(&self, cells: &[Value], between: &str) -> Vec<String> {
        cells.chunks(self.width).map(|row| join(row.iter().map(plain), between)).collect()
    }
}

const VISIBLE: [Option<&str>; 4] = [Some("."), Some("."), Some("_"), Some("-")];
const IN_A_WORD: [Option<&str>; 6] = [Some("."), Some("_"), Some("-"), Some("b"), Some(" "), Some("#")];
const IN_A_FIELD: [Option<&str>; 6] = [Some("b"), Some("."), Some("-"), Some(" "), Some(""), None];

pub fn trial(draw: &mut Draw, pools: &[Pool]) -> Trial {
    let pool = &pools[draw.pick(&[0, 0, 0, 0, 1])];
    let games = (0..draw.records).map(|_| &pool.games[draw.below(pool.games.len())]).collect();
    let (marks, job) = match draw.below(9) {
        0..4 => ([json!("X"), json!("O")], Boards::new(pool.rules)),
        4 | 5 => ([json!("x"), json!("o")], Boards::new(pool.rules)),
        6 => ([json!(1), json!(2)], Boards::new(pool.rules).marks("1", "2")),
        7 => ([json!(1), json!(-1)], Boards::new(pool.rules).marks("1", "-1")),
        _ => ([json!("R"), json!("Y")], Boards::new(pool.rules).marks("R", "Y")),
    };
    draw.note(format!("{}, marks {}", pool.name, join(marks.iter().map(plain), ",")));
    let positions = Positions { width: pool.rules.width(), games, marks };
    let (spelling, written) = match draw.below(10) {
        0..7 => {
            let (spelling, mut frame) = framed(draw, &positions);
            if draw.sometimes(3, "label column") {
                let label = |game: &&Game| json!(if game.grid_result == "X" { "positive" } else { "negative" });
                frame.push("class", positions.games.iter().map(label));
            }
            frame.maybe_identify(draw, &["id"]);
            (spelling, frame.write(draw, "boards"))
        }
        7 if draw.one_in(2) => ("spaced cells then a label", labelled(draw, &positions)),
        _ => drawn(draw, &positions),
    };
    // Play has reached each board, so none has a problem.
    let expected = positions.games.iter().map(|game| format!("{},{},", game.grid.spelt(), game.grid_result)).collect();
    Trial::new(draw, Task::Boards(job), spelling, written, expected)
}

fn framed(draw: &mut Draw, positions: &Positions) -> (&'static str, Frame) {
    let (name, width) = (draw.pick(&["board", "board", "state", "position"]), positions.width);
    let column = |boards: Vec<Row>, spell: &dyn Fn(&Row) -> Value| Frame::of_column(name, boards.iter().map(spell));
    let rows = |cells: &Row| positions.rows(cells, "");
    let is_short = positions.has_short_marks();
    loop {
        return match draw.below(11) {
            0 | 1 if is_short => ("a word", column(positions.cells(draw, &IN_A_WORD), &|it| json!(rows(it).concat()))),
            2 if is_short => {
                let between = draw.pick(&["/", "/", "/", "\n"]);
                let mut frame = column(positions.cells(draw, &VISIBLE), &|it| json!(rows(it).join(between)));
                // Outside a named field, rows on lines of their own are a drawing.
                frame.needs_names = between == "\n";
                ("rows in one text", frame)
            }
            3 => ("spaced", column(positions.cells(draw, &VISIBLE), &|it| json!(join(it.iter().map(plain), " ")))),
            4 if is_short => ("list of rows", column(positions.cells(draw, &IN_A_WORD), &|it| json!(rows(it)))),
            5 => ("list of cells", column(positions.cells(draw, &IN_A_FIELD), &|it| json!(it))),
            6 => ("nested lists", column(positions.cells(draw, &IN_A_FIELD), &|it| it.chunks(width).collect())),
            7 if is_short => {
                let boards = positions.cells(draw, &VISIBLE);
                let rows = boards.iter().map(|cells| rows(cells).into_iter().map(Value::from).collect());
                ("a column per row", Frame::of_rows(numbered("row", boards[0].len() / width), rows))
            }
            8..11 => ("a column per cell", column_per_cell(draw, positions)),
            _ => continue,
        };
    }
}

fn column_per_cell(draw: &mut Draw, positions: &Positions) -> Frame {
    let boards = positions.cells(draw, &IN_A_FIELD);
    if positions.width > 3 || draw.one_in(2) {
        return Frame::of_rows(numbered(draw.pick(&["cell", "c", "pos_"]), boards[0].len()), boards);
    }
    let mut frame = Frame::of_rows(["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"], boards);
    if draw.sometimes(4, "reversed columns") {
        frame.names.reverse();
        frame.records.iter_mut().flatten().for_each(|row| row.reverse());
        frame.needs_names = true;
    }
    frame
}

/// Training data: a position, then the move that was chosen.
fn labelled(draw: &mut Draw, positions: &Positions) -> Written {
    let boards = positions.cells(draw, &VISIBLE);
    let lines =
        boards.iter().map(|cells| format!("{} {}", join(cells.iter().map(plain), " "), draw.below(9))).collect();
    text::lines(draw, lines, true)
}

fn drawn(draw: &mut Draw, positions: &Positions) -> (&'static str, Written) {
    let mut styles = vec!["spaced rows", "bracketed rows", "bars", "padded bars", "framed", "box", "axis numbers"];
    styles.extend(positions.has_short_marks().then_some("bare rows"));
    let style = draw.pick(&styles);
    let blanks = if style.ends_with("rows") { &VISIBLE[..] } else { &[Some(" "), Some(" "), Some("."), Some("#")] };
    let (boards, has_rules, is_trimmed) = (positions.cells(draw, blanks), draw.sometimes(2, "rules"), draw.one_in(3));
    let ids = draw.sometimes(3, "captions").then(|| draw.numeric_ids());
    let block = |(index, cells): (usize, &Row)| {
        let caption = ids.as_ref().map(|ids| format!("Board {}:", ids[index]));
        let lines = drawing(style, positions, cells, has_rules);
        join(caption.iter().chain(&lines).map(|line| if is_trimmed { line.trim_end() } else { line }), "\n")
    };
    let blocks = boards.iter().enumerate().map(block).collect();
    (style, text::blocks(draw, blocks, ids))
}

fn drawing(style: &str, positions: &Positions, cells: &[Value], has_rules: bool) -> Vec<String> {
    let width = positions.width;
    let rows = |open: &str, between: &str, close: &str| -> Vec<String> {
        positions.rows(cells, between).iter().map(|row| format!("{open}{row}{close}")).collect()
    };
    let rule = |open: &str, stroke: &str, joint: &str, close: &str| {
        format!("{open}{}{close}", vec![stroke; width].join(joint))
    };
    let ruled = |rows: Vec<String>, rule: String| -> Vec<String> {
        rows.into_iter().flat_map(|row| [rule.clone(), row]).skip(1).filter(|line| has_rules || *line != rule).collect()
    };
    let enclosed = |top: Vec<String>, inside: Vec<String>, bottom: String| [top, inside, vec![bottom]].concat();
    match style {
        "bare rows" => rows("", "", ""),
        "spaced rows" => rows("", " ", ""),
        "bracketed rows" => rows("[ ", " ", " ]"),
        "bars" => ruled(rows("", "|", ""), rule("", "-", "+", "")),
        "padded bars" => ruled(rows(" ", " | ", " "), rule("", "---", "-", "")),
        "framed" => {
            let edge = rule("+", "---", "+", "+");
            enclosed(vec![edge.clone()], ruled(rows("| ", " | ", " |"), edge.clone()), edge)
        }
        "box" => {
            let inside = ruled(rows("│ ", " │ ", " │"), rule("├", "───", "┼", "┤"));
            enclosed(vec![rule("┌", "───", "┬", "┐")], inside, rule("└", "───", "┴", "┘"))
        }
        _ => {
            let edge = rule("  -", "---", "-", "-");
            let rows = rows("| ", " | ", " |").iter().enumerate().map(|(at, row)| format!("{at} {row}")).collect();
            enclosed(vec![format!("    {}", join(0..width, "   ")), edge.clone()], ruled(rows, edge.clone()), edge)
        }
    }
}
