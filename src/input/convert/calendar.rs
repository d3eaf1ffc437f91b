//! Formats dates and times as pandas writes them to CSV.

use chrono::{Datelike, NaiveDate};

pub const MICROS_PER_SECOND: i64 = 1_000_000;
pub const MICROS_PER_DAY: i64 = 86_400 * MICROS_PER_SECOND;

/// The calendar repeats after this many years, which have this many days.
const YEARS_PER_CYCLE: i64 = 400;
const DAYS_PER_CYCLE: i64 = 146_097;

/// Formats the date that is so many `days` after 1970-01-01.
pub fn format_date(days: i64) -> String {
    // Whole cycles are counted apart, because a file may hold dates beyond chrono's range. The largest number that fits
    // is a common way to write "never".
    let cycles = days.div_euclid(DAYS_PER_CYCLE);
    let date = NaiveDate::from_epoch_days(days.rem_euclid(DAYS_PER_CYCLE) as i32).expect("one cycle is in range");
    let year = i64::from(date.year()) + cycles * YEARS_PER_CYCLE;
    format!("{year:04}-{:02}-{:02}", date.month(), date.day())
}

/// Formats a time of day or a duration. A duration may have more than 24 hours, which chrono's times cannot.
pub fn format_time(micros: i64) -> String {
    let seconds = micros / MICROS_PER_SECOND;
    let clock = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match micros % MICROS_PER_SECOND {
        0 => clock,
        fraction => format!("{clock}.{fraction:06}"),
    }
}

/// Formats the moment that is so many microseconds after the start of 1970.
pub fn format_timestamp(micros: i64) -> String {
    format!("{} {}", format_date(micros.div_euclid(MICROS_PER_DAY)), format_time(micros.rem_euclid(MICROS_PER_DAY)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_have_their_leap_days() {
        assert_eq!([-1, 0, 11_016, 19_783].map(format_date), ["1969-12-31", "1970-01-01", "2000-02-29", "2024-03-01"]);
        assert_eq!(format_timestamp(MICROS_PER_DAY + 3_723_000_500), "1970-01-02 01:02:03.000500");
    }

    #[test]
    fn the_largest_date_of_a_parquet_file_is_formatted() {
        assert_eq!(format_date(i32::MAX.into()), "5881580-07-11");
    }
}
