//! Finds the moves in a sample, and the notation and base under which most of them are legal.

use super::options::Moves;
use super::source::Source;
use crate::error::{Error, Result, stop};
use crate::game::notation::{MoveList, Notation, Reader};
use crate::game::{Game, referee};
use crate::input::{Framing, Layout, Sample};
use crate::text::{counted, is_padding};

const LIST_NAMES: [&str; 9] =
    ["moves", "movelist", "movesequence", "movehistory", "history", "sequence", "actions", "plays", "move"];
const ARRAY_KEYS: [&str; 2] = ["games", "matches"];
const MOVE_STEMS: [&str; 6] = ["move", "moves", "ply", "turn", "mv", "m"];
const ID_NAMES: [&str; 7] = ["gameid", "id", "game", "gamenumber", "gameno", "matchid", "uuid"];
const HOW_TO_NAME: &str = "name them with --moves COL, or --moves COL1,COL2,... for a column per move, or add --long --id COL for a row per move";

/// Below this many legal games, a single record is evidence enough for the unusual base.
const SMALL_SAMPLE: usize = 5;

pub fn detect(job: &Moves, sample: &Sample) -> Result<(Layout, Source, Reader)> {
    let (mut layout, source) = find_moves(job, sample)?;
    sample.require_a_record(&layout)?;
    layout.choose_id(sample.options, &ID_NAMES, source.columns())?;
    layout.grouped = job.long;
    if job.long && layout.id.is_empty() {
        stop!(Usage, "--long needs --id to tell the games apart, and {}", layout.describe_columns());
    }
    let reader = choose_reader(job, sample, &layout, &source)?;
    warn_of_misplaced_rows(job, sample, &layout, &source);
    Ok((layout, source, reader))
}

/// The readers that the flags leave open, the likeliest first.
fn readers(job: &Moves) -> Vec<Reader> {
    let notations =
        job.notation.map_or(vec![Notation::Cells, Notation::Pairs, Notation::Algebraic], |notation| vec![notation]);
    let bases = |notation: Notation| match (notation, job.base) {
        (Notation::Algebraic | Notation::Magic, _) => vec![1],
        (_, Some(base)) => vec![base],
        (_, None) => vec![notation.usual_base(), 1 - notation.usual_base()],
    };
    let reader = |notation, base| Reader { rules: job.rules, notation, base, ungrouped_pairs: job.notation.is_some() };
    notations
        .into_iter()
        .flat_map(|notation| bases(notation).into_iter().map(move |base| reader(notation, base)))
        .collect()
}

/// Tries text in every notation that is open.
struct Probe(Vec<Reader>);

impl Probe {
    /// The moves in `text`, if it is a list under some reader. With `on_board`, its first must be on the board.
    fn moves_in(&self, text: &str, on_board: bool) -> Option<usize> {
        let mut list = MoveList::default();
        let counts = self.0.iter().filter_map(|reader| {
            reader.read(text, &mut list);
            let starts_well =
                !on_board || list.moves.first().is_some_and(|first| first.on_board(reader.rules).is_some());
            // `7,51937` is an id and a game, not two moves.
            let has_long_run = || text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
            let hides_a_game = list.moves.iter().any(|attempt| attempt.on_board(reader.rules).is_none())
                && text.contains([',', ';', '\t', '|'])
                && has_long_run();
            (starts_well && !hides_a_game && list.moves.iter().all(|attempt| attempt.is_readable()))
                .then_some(list.moves.len())
        });
        counts.min()
    }

    /// Tells an array of games from the moves of one game, none of which is itself several moves.
    fn holds_games(&self, sample: &Sample, array: &Layout) -> bool {
        sample.share(array, |element| self.moves_in(element.text, false).is_some_and(|moves| moves > 1)) > 0.0
    }

    fn share_of_lists(&self, sample: &Sample, layout: &Layout) -> f64 {
        sample.share(layout, |record| self.moves_in(record.text, false).is_some())
    }
}

fn find_moves(job: &Moves, sample: &Sample) -> Result<(Layout, Source)> {
    let probe = Probe(readers(job));
    let lines = sample.lines(&LIST_NAMES);
    let options = sample.options;
    let wants_table = !job.move_columns.is_empty()
        || !options.id.is_empty()
        || options.delimiter.is_some()
        || job.long
        || job.expect.is_some();
    let array = sample.json_array(&ARRAY_KEYS);
    let holds_games = array.as_ref().is_some_and(|array| probe.holds_games(sample, array));
    let one_game = (array.as_ref().and_then(Layout::array_as_one_record))
        .filter(|whole| !holds_games && probe.share_of_lists(sample, whole) > 0.0);
    let readable = probe.share_of_lists(sample, &lines);
    // `[{"row": 0, "col": 0}, …]` is a game, not a table of moves.
    if let Some(layout) = sample
        .json_objects(&ARRAY_KEYS)
        .filter(|layout| wants_table || named_source(job, layout).is_some() || (readable == 0.0 && one_game.is_none()))
    {
        sample.require_a_record(&layout)?;
        return source_in(job, &layout).map(|source| (layout, source));
    }
    if let Some(whole) = one_game.filter(|_| readable < 1.0) {
        return Ok((whole, Source::Record));
    }
    if let Some(array) = array
        .filter(|array| (readable < 1.0 || holds_games) && probe.share_of_lists(sample, array) >= readable.min(0.5))
    {
        if sample.complete && array.array_as_one_record().is_some() && sample.read_first(2, &lines, |_| {}) == 1 {
            sample.tell("the only line is no game, so it is read as a JSON array of games; --notation pins what a game looks like");
        }
        return Ok((array, Source::Record));
    }
    let starts_with_game =
        sample.first_line(lines.start).is_some_and(|(_, line)| probe.moves_in(line, false).is_some());
    let is_plain = readable >= 0.5 && starts_with_game && options.header != Some(true);
    let names_the_only_column = lines.has_header && options.header.is_none() && job.move_columns.len() <= 1;
    if (is_plain && !wants_table) || names_the_only_column {
        return Ok((lines, Source::Record));
    }
    let Some(table) =
        sample.table(0, |cell| probe.moves_in(cell, true).is_some() || crate::text::decimal(cell).is_some())
    else {
        return match job.move_columns.iter().find(|name| *name != "1" && !lines.has_header) {
            Some(name) => lines.require(name, "--moves").map(|_| (lines, Source::Record)),
            None => Ok((lines, Source::Record)),
        };
    };
    if table.has_names()
        && (wants_table
            || named_source(job, &table).is_some()
            || sample.share(&table, |row| row.width() == table.columns.len()) >= 0.9)
    {
        return source_in(job, &table).map(|source| (table, source));
    }
    if !job.move_columns.is_empty() || job.long {
        return source_in(job, &table).map(|source| (table, source));
    }
    match source_by_content(sample, &table, &probe).filter(|_| wants_table || readable < 0.5) {
        Some(source) => {
            sample.tell(format!(
                "there is no header, so the moves are a guess; pin it with{}",
                table.column_flag("--moves", source.columns())
            ));
            Ok((table, source))
        }
        None => Ok((lines, Source::Record)),
    }
}

fn source_in(job: &Moves, layout: &Layout) -> Result<Source> {
    Ok(match (&layout.require_all(&job.move_columns, "--moves")?[..], job.long) {
        ([], _) => named_source(job, layout).ok_or_else(|| {
            Error::unrecognised(format!(
                "cannot find the moves: {}; {HOW_TO_NAME}{}",
                layout.describe_columns(),
                layout.keyed_hint()
            ))
        })?,
        (&[column], false) => Source::List(column),
        (&[row, column], true) => Source::RowAndColumn([row, column]),
        ([_, _, _, ..], true) => stop!(Usage, "with --long, --moves names one column of cells, or a row and a column"),
        (columns, _) => Source::Moves(columns.to_vec()),
    })
}

fn named_source(job: &Moves, layout: &Layout) -> Option<Source> {
    if job.long {
        let (row, column) =
            (layout.find_usual(&["row", "moverow"]), layout.find_usual(&["col", "column", "movecol", "movecolumn"]));
        let single = layout.find_usual(&["cell", "position", "square"]).or(column.filter(|_| job.rules.has_gravity()));
        let pair = row.zip(column).map(|(row, column)| Source::RowAndColumn([row, column]));
        let moves = |column| Source::Moves(vec![column]);
        return single.map(moves).or(pair).or_else(|| layout.find_usual(&["move", "moves", "action"]).map(moves));
    }
    // Beside `move1` to `move9`, a column named `moves` is their count.
    let numbered = Some(layout.find_numbered(&MOVE_STEMS)).filter(|columns| columns.len() > 1);
    numbered.map(Source::Moves).or_else(|| layout.find_usual(&LIST_NAMES).map(Source::List))
}

/// In a table without a header: the longest run of columns with a move each, or the column with the longest lists.
fn source_by_content(sample: &Sample, table: &Layout, probe: &Probe) -> Option<Source> {
    let width = table.columns.len().min(1000);
    let (mut singles, mut lists, mut moves) = (vec![0; width], vec![0; width], vec![0; width]);
    let rows = sample.read_first(100, table, |row| {
        for column in 0..width {
            let count = probe.moves_in(row.field(column), true);
            singles[column] += usize::from(count == Some(1) || is_padding(row.field(column)));
            lists[column] += usize::from(count.is_some());
            moves[column] += count.unwrap_or(0);
        }
    });
    let is_usual = |count: usize| count * 5 >= rows * 4;
    let columns: Vec<usize> = (0..width).filter(|&column| is_usual(singles[column])).collect();
    let run =
        columns.chunk_by(|left, right| left + 1 == *right).max_by_key(|run| run.len()).filter(|run| run.len() >= 3);
    let list = || {
        (0..width).filter(|&column| is_usual(lists[column]) && moves[column] > rows).max_by_key(|&column| moves[column])
    };
    run.filter(|run| moves[run[0]] > 0).map(|run| Source::Moves(run.to_vec())).or_else(|| list().map(Source::List))
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    legal: usize,
    /// Records with a move on the board, which still tell the base when few are legal throughout.
    on_board: usize,
    readable: usize,
}

fn fit(job: &Moves, sample: &Sample, layout: &Layout, source: &Source, reader: &Reader) -> (Fit, usize) {
    let (mut fit, mut list, mut game, mut with_moves) = (Fit::default(), MoveList::default(), Game::new(job.rules), 0);
    let records = sample.read(layout, |record| {
        list.clear();
        source.append(record, reader, &mut list);
        if list.moves.is_empty() || (list.is_bare_pair && job.notation.is_none()) {
            return;
        }
        with_moves += 1;
        let all_on_board = list.moves.iter().all(|attempt| attempt.on_board(job.rules).is_some());
        fit.readable += usize::from(
            list.moves[0].is_readable() && (job.skip_illegal || list.moves.iter().all(|attempt| attempt.is_readable())),
        );
        fit.on_board += usize::from(all_on_board);
        fit.legal += usize::from(if job.long {
            all_on_board
        } else {
            referee::judge(&mut game, &list.moves, false).fault.is_none()
        });
    });
    (fit, with_moves.min(records))
}

fn choose_reader(job: &Moves, sample: &Sample, layout: &Layout, source: &Source) -> Result<Reader> {
    let mut candidates = readers(job);
    if matches!(source, Source::RowAndColumn(_)) {
        candidates.retain(|reader| reader.notation == Notation::Pairs);
    }
    let fits: Vec<(Reader, Fit, usize)> = (candidates.into_iter())
        .map(|reader| {
            let (fit, records) = fit(job, sample, layout, source, &reader);
            (reader, fit, records)
        })
        .collect();
    let Some(&(mut best, mut best_fit, records)) = fits.iter().rev().max_by_key(|(_, fit, _)| *fit) else {
        stop!(Usage, "a row and a column are --notation pairs");
    };
    if records == 0 {
        return Ok(best);
    }
    if best_fit.readable == 0 && fits.len() > 1 {
        let fix = match layout.framing {
            Framing::Lines => {
                "write moves like [[0,0],[1,1]], 51937 or b2 a1, or for a table pass --delimiter and --moves"
            }
            _ => "check that --moves names the right columns, and see --notation",
        };
        return Err(sample.nothing_readable(layout, "game", fix));
    }
    if let Some(&(other, other_fit, _)) =
        fits.iter().find(|(reader, ..)| reader.notation == best.notation && reader.base != best.base)
    {
        // One bad record must not flip the base.
        let is_close = other_fit.legal == best_fit.legal
            || (other_fit.legal + 1 == best_fit.legal && other_fit.legal >= SMALL_SAMPLE);
        if is_close && other_fit.on_board + 1 >= best_fit.on_board {
            if other.base == other.notation.usual_base() && other_fit.legal > 0 {
                (best, best_fit) = (other, other_fit);
            }
            sample.tell(format!(
                "the sample does not tell whether {} count from 0 or 1; reading them as --base {}",
                best.notation.name(),
                best.base
            ));
        }
    }
    if best_fit.legal * 2 < records && records >= SMALL_SAMPLE && !job.skip_illegal {
        let (rules, notation) = (job.rules, best.notation.name());
        sample.tell(format!(
            "most of the sample is not legal as {notation} on {rules}; check --game, --notation and --moves"
        ));
    }
    Ok(best)
}

/// A row per move without `--long`, or games whose rows are not together with it.
fn warn_of_misplaced_rows(job: &Moves, sample: &Sample, layout: &Layout, source: &Source) {
    if layout.id.is_empty() || !(job.long || matches!(source, Source::List(_))) {
        return;
    }
    let mut runs: Vec<Vec<String>> = Vec::new();
    let rows = sample.read_first(500, layout, |row| {
        let id: Vec<String> = layout.id.iter().map(|&column| row.field(column).to_owned()).collect();
        if runs.last() != Some(&id) {
            runs.push(id);
        }
    });
    let distinct = runs.iter().collect::<hashbrown::HashSet<_>>().len();
    if job.long && distinct < runs.len() {
        let again = counted(runs.len() - distinct, "time");
        sample.tell(format!("an id comes back after other games ({again} in the sample) and starts a new game; sort the rows by game, or add columns to --id"));
    } else if !job.long && runs.len() > 1 && runs.len() * 2 <= rows {
        sample.tell("several rows in a row share an id; if each is one move, pass --long");
    }
}
