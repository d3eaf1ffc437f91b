//! The table of `--review --summary`: the games of each result, and the misses that were made in them.

use crate::game::jobs::logs::misses::MissKind;
use crate::output::{ColumnName, ColumnType, Heading, Rows, Tallies, Value};

/// Each list of columns that the table needs the games counted by.
pub fn tally_keys(kinds: &[MissKind]) -> Vec<Vec<ColumnName>> {
    let mut tally_keys: Vec<_> = miss_columns(kinds).into_iter().map(by_result_and).collect();
    tally_keys.push(by_result());
    tally_keys
}

/// The usual summary, with a column added for the total of each kind of miss by each player.
pub fn table(tallies: &Tallies, kinds: &[MissKind]) -> Rows {
    let results = tallies.by(&by_result());
    let miss_columns = miss_columns(kinds);
    let mut headings = results.headings();
    headings.extend(miss_columns.iter().map(|&name| Heading::new(name, ColumnType::Integer)));

    let mut table = Rows::new(headings);
    for (row, ([result], _)) in results.rows().zip(results.groups()) {
        let totals = miss_columns.iter().map(|column| Value::Integer(total_misses(tallies, column, result)));
        table.push(row.chain(totals));
    }
    table
}

/// The sum of a column of misses over the games with one result.
fn total_misses(tallies: &Tallies, column: &str, result: Value) -> u128 {
    let mut total = 0;
    for ([group_result, misses], games) in tallies.by(&by_result_and(column)).groups() {
        if group_result == result {
            total += misses.as_integer().unwrap_or(0) * games;
        }
    }
    total
}

fn miss_columns(kinds: &[MissKind]) -> Vec<&'static str> {
    kinds.iter().flat_map(|kind| kind.columns).collect()
}

fn by_result() -> Vec<ColumnName> {
    ColumnName::all_by(&["result"])
}

fn by_result_and(miss_column: &str) -> Vec<ColumnName> {
    ColumnName::all_by(&["result", miss_column])
}
