//! `--review --summary`: the games of each result, and the lapses that were made in them.

use super::verdict::Miss;
use crate::output::{ColumnName, Heading, Rows, Tallies, Type, Value};

fn by_result_and(miss: &str) -> Vec<ColumnName> {
    ColumnName::outputs(&["result", miss])
}

/// What the table needs counted.
pub fn counts(misses: &[Miss]) -> impl Iterator<Item = Vec<ColumnName>> {
    misses.iter().flat_map(|miss| miss.columns).map(by_result_and).chain([ColumnName::outputs(&["result"])])
}

pub fn table(tallies: &Tallies, misses: &[Miss]) -> Rows {
    let (results, names) = (tallies.by(&ColumnName::outputs(&["result"])), misses.iter().flat_map(|miss| miss.columns));
    let added = names.clone().map(|name| Heading::new(name, Type::Integer));
    let mut table = Rows::new(results.headings().into_iter().chain(added).collect::<Vec<_>>());
    for (row, ([result], _)) in results.rows().zip(results.groups()) {
        let total = |name: &str| {
            let groups = tallies.by(&by_result_and(name)).groups().filter(|([own, _], _)| *own == result);
            Value::Integer(groups.map(|([_, each], games)| each.as_integer().unwrap_or(0) * games).sum())
        };
        table.push(row.chain(names.clone().map(total)));
    }
    table
}
