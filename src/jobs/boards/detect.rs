//! Finds the boards in a sample: the layout under which most records can be read.

use super::source::{BoardInput, Source};
use crate::error::{Result, stop};
use crate::game::board::Board;
use crate::game::position;
use crate::input::{Framing, Layout, Sample};
use crate::text::is_digits;

const BOARD_NAMES: [&str; 6] = ["cells", "board", "position", "state", "boardstate", "grid"];
const ARRAY_KEYS: [&str; 3] = ["boards", "positions", "states"];
const ID_NAMES: [&str; 6] = ["boardid", "id", "board", "gameid", "game", "uuid"];
const CELL_STEMS: [&str; 10] = ["cell", "c", "square", "sq", "s", "pos", "p", "v", "x", ""];
/// The names of the nine cells in the UCI endgame set and its copies.
const NAMED_CELLS: [[&str; 3]; 9] = [
    ["tl", "topleft", "topleftsquare"],
    ["tm", "topmiddle", "topmiddlesquare"],
    ["tr", "topright", "toprightsquare"],
    ["ml", "middleleft", "middleleftsquare"],
    ["mm", "middlemiddle", "middlemiddlesquare"],
    ["mr", "middleright", "middlerightsquare"],
    ["bl", "bottomleft", "bottomleftsquare"],
    ["bm", "bottommiddle", "bottommiddlesquare"],
    ["br", "bottomright", "bottomrightsquare"],
];

pub fn detect(job: &BoardInput, sample: &Sample) -> Result<(Layout, Source)> {
    let is_datum = |cell: &str| {
        (!cell.is_empty() && !is_digits(cell) && job.reader.cell(cell).is_some())
            || job.reader.read_line(cell, &mut Vec::new())
            || job.reader.cell(cell).is_some_and(|cell| cell.is_some())
    };
    let table = sample.objects_or_table(&ARRAY_KEYS, is_datum);
    let lines = sample.lines(&BOARD_NAMES);
    let mut candidates = Vec::new();
    if let Some(table) = &table {
        candidates.extend(source_in(job, sample, table)?.map(|source| (table.clone(), source)));
    } else if !lines.has_header {
        lines.require_all(&job.cell_columns, "--cells")?;
    }
    let is_json = table.as_ref().is_some_and(|table| !matches!(table.framing, Framing::Table { .. }));
    if !is_json && (job.cell_columns.is_empty() || table.is_none()) {
        candidates.push((lines.clone(), Source::Record));
        let array = sample.json_array(&ARRAY_KEYS);
        candidates.extend(array.clone().map(|array| (array, Source::Record)));
        candidates.push((Layout::new(Framing::Blocks, lines.start), Source::Drawn));
        // One board, printed as JSON over several lines.
        candidates.extend(array.and_then(|array| array.array_as_one_record()).map(|one| (one, Source::Record)));
    }
    let scored =
        candidates.into_iter().map(|(layout, source)| (readable_share(job, sample, &layout, &source), layout, source));
    let best = scored.rev().max_by(|left, right| left.0.total_cmp(&right.0));
    match (best, table.filter(Layout::has_names)) {
        (Some((share, mut layout, source)), _) if share > 0.0 => {
            layout.choose_id(sample.options, &ID_NAMES, source.columns())?;
            Ok((layout, source))
        }
        (_, table) => {
            let layout = table.as_ref().unwrap_or(&lines);
            sample.require_a_record(layout)?;
            if sample.read_first(1, layout, |_| {}) == 0
                && (lines.has_header
                    || layout.columns.len() >= job.reader.rules.cells()
                    || layout.find_usual(&BOARD_NAMES).is_some()
                    || is_json)
            {
                return Ok((layout.clone(), Source::Record));
            }
            if table.is_some() {
                stop!(
                    Unrecognised,
                    "cannot find the boards: {}; name their column, or a column for each cell, with --cells, and see --board and --marks",
                    layout.describe_columns()
                );
            }
            sample
                .require_a_record(&Layout::new(Framing::Blocks, 0))
                .or_else(|error| if sample.read_first(50, &lines, |_| {}) < 50 { Err(error) } else { Ok(()) })?;
            Err(sample.nothing_readable(
                &lines,
                "board",
                "write one like XOX/.O./X.., and see --board for other sizes and --marks for other signs",
            ))
        }
    }
}

fn readable_share(job: &BoardInput, sample: &Sample, layout: &Layout, source: &Source) -> f64 {
    let (mut cells, mut boards, mut readable) = (Vec::new(), 0, 0);
    let mut count = |record: &crate::input::Record| {
        job.read(source, record, &mut cells, |_, _, cells| {
            boards += 1;
            readable += usize::from(cells.is_some());
        });
    };
    // Drawings with no blank line between them are one block, which the sample holds only the start of.
    if sample.read_first(200, layout, &mut count) == 0 && layout.framing == Framing::Blocks {
        let lines = sample.text[layout.start..].split_inclusive('\n');
        let whole = |count: usize| &sample.text[layout.start..][..lines.clone().take(count).map(str::len).sum()];
        let reads = |text: &str| {
            Sample::new(text, true, sample.options)
                .share(&Layout::new(Framing::Blocks, 0), |record| readable_alone(job, record))
        };
        return (1..=60).map(|count| reads(whole(count))).fold(0.0, f64::max) / 2.0;
    }
    readable as f64 / f64::from(boards.max(1))
}

fn readable_alone(job: &BoardInput, record: &crate::input::Record) -> bool {
    let mut all = true;
    job.read(&Source::Drawn, record, &mut Vec::new(), |_, _, cells| all &= cells.is_some());
    all
}

fn source_in(job: &BoardInput, sample: &Sample, table: &Layout) -> Result<Option<Source>> {
    let rules = job.reader.rules;
    match table.require_all(&job.cell_columns, "--cells")?[..] {
        [] => {}
        [column] => return Ok(Some(Source::Column(column))),
        ref columns if [rules.cells(), rules.height()].contains(&columns.len()) => {
            return Ok(Some(Source::Columns(columns.to_vec())));
        }
        _ => stop!(
            Usage,
            "--cells takes one column, or {} for the rows, or {} for the cells",
            rules.height(),
            rules.cells()
        ),
    }
    let reads_well = |source: &Source| readable_share(job, sample, table, source) >= 0.5;
    let named_cells = NAMED_CELLS.iter().map(|names| table.find_usual(names)).collect::<Option<Vec<usize>>>();
    let by_cell = [named_cells.unwrap_or_default(), table.find_numbered(&CELL_STEMS)]
        .into_iter()
        .filter(|columns| columns.len() == rules.cells());
    let by_row = Some(table.find_numbered(&["row", "r"])).filter(|rows| rows.len() == rules.height());
    let by_name = BOARD_NAMES.iter().filter_map(|name| table.find_usual(&[name])).map(Source::Column);
    if let Some(source) = by_name.chain(by_cell.chain(by_row).map(Source::Columns)).find(reads_well) {
        return Ok(Some(source));
    }
    let columns = 0..table.columns.len().min(1000);
    let has_stones = |column: usize| sample.share(table, |row| !is_digits(row.field(column))) > 0.5;
    let holds_boards = |&column: &usize| has_stones(column) && reads_well(&Source::Column(column));
    if let Some(column) = table.only_column(columns.clone().take(100).filter(holds_boards), "boards")? {
        return Ok(Some(Source::Column(column)));
    }
    // An id or a label can pass for a cell, but a board that is shifted by one is seldom reachable.
    let windows = columns.clone().take_while(|first| first + rules.cells() <= columns.end).take(20);
    let sources = windows.map(|first| Source::Columns((first..first + rules.cells()).collect())).filter(reads_well);
    let mut scored: Vec<_> = sources.map(|source| (fitness(job, sample, table, &source), source)).collect();
    scored.sort_by_key(|(fitness, _)| std::cmp::Reverse(*fitness));
    if let [(best, source), (next, _), ..] = &scored[..]
        && best == next
    {
        sample.tell(format!(
            "the sample does not tell which columns are the cells; reading them as{}",
            table.column_flag("--cells", source.columns())
        ));
    }
    Ok(scored.into_iter().next().map(|(_, source)| source))
}

/// The rows whose cells are not numbers, and then the rows that play can reach.
fn fitness(job: &BoardInput, sample: &Sample, table: &Layout, source: &Source) -> (usize, usize) {
    let (mut board, mut cells, mut fitness) = (Board::new(job.reader.rules), Vec::new(), (0, 0));
    sample.read_first(200, table, |row| {
        fitness.0 += usize::from(!source.columns().iter().any(|&column| is_digits(row.field(column))));
        job.read(source, row, &mut cells, |_, _, cells| {
            fitness.1 +=
                usize::from(cells.is_some_and(|cells| position::assess(&mut board, cells, job.first).mover.is_ok()));
        });
    });
    fitness
}
