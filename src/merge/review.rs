//! Adds up the tables of `review`. Their counts are added for each group, and the accuracy is worked out afresh.

use super::keys::{as_texts, key_headings, note_numbers, restore_number};
use super::parts::Parts;
use crate::error::Result;
use crate::game::jobs::players::review_table::{MoveCounts, ReviewTable, measure_names};
use crate::output::{ColumnType, Counts, Heading, Listing, Tally, Value};

/// The counts from this one on are empty for a board that cannot be solved.
const FIRST_SOLVED_COUNT: usize = 4;

pub fn merge_reviews(parts: Parts, key_count: usize, listing: &mut Listing) -> Result<u64> {
    let mut headings = key_headings(&parts.first, key_count);
    let mut count_names = measure_names();
    count_names.pop_if(|name| name == "accuracy");
    // The key of a sum is its group, and then its place among the group's counts.
    let mut sums = Counts::default();
    let rows = parts.for_each_row(&mut |row| {
        let (keys, counts) = row.split_at(key_count);
        note_numbers(&mut headings, keys);
        for (place, (name, count)) in count_names.iter().zip(counts).enumerate() {
            if place < FIRST_SOLVED_COUNT || !count.text.is_empty() {
                sums.add(as_texts(keys).chain([Value::count(place)]), count.whole_number(name)?);
            }
        }
        sums.check_limits()
    })?;

    headings.push(Heading::new("place", ColumnType::Integer));
    let tally = Tally::new(headings, sums);
    let headings = tally.headings()[..key_count].to_vec();
    let mut groups = Vec::new();
    for (keys, sums) in tally.groups_by_prefix(key_count) {
        let keys = keys.into_iter().zip(&headings).map(|(key, heading)| restore_number(key, heading)).collect();
        groups.push((keys, move_counts(sums.map(|(_, sum)| sum))));
    }
    listing.write(&ReviewTable::of_groups(headings, groups).rows())?;
    Ok(rows)
}

/// Takes the sums in the order of their columns.
fn move_counts(mut sums: impl Iterator<Item = u128>) -> MoveCounts {
    let [moves, illegal, missed_wins, missed_blocks] = std::array::from_fn(|_| sums.next().unwrap_or(0));
    MoveCounts { moves, illegal, missed_wins, missed_blocks, decisions: sums.next(), mistakes: sums.next() }
}
