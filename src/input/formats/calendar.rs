//! Dates and times as pandas writes them to CSV.

const MICROS_A_SECOND: i64 = 1_000_000;
pub const MICROS_A_DAY: i64 = 86_400 * MICROS_A_SECOND;

/// `days` count from 1970-01-01. The calendar repeats every 400 years, and a year that starts in March ends with
/// its leap day.
pub fn date(days: i64) -> String {
    let since_march_of_year_0 = days + 719_468;
    let (era, day) = (since_march_of_year_0.div_euclid(146_097), since_march_of_year_0.rem_euclid(146_097));
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    format!(
        "{:04}-{:02}-{:02}",
        400 * era + year + i64::from(month >= 10),
        (month + 2) % 12 + 1,
        day - (153 * month + 2) / 5 + 1
    )
}

pub fn time(micros: i64) -> String {
    let (seconds, fraction) = (micros / MICROS_A_SECOND, micros % MICROS_A_SECOND);
    let fraction = if fraction == 0 { String::new() } else { format!(".{fraction:06}") };
    format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub fn timestamp(micros: i64) -> String {
    format!("{} {}", date(micros.div_euclid(MICROS_A_DAY)), time(micros.rem_euclid(MICROS_A_DAY)))
}

#[test]
fn dates_have_their_leap_days() {
    assert_eq!([-1, 0, 11_016, 19_783].map(date), ["1969-12-31", "1970-01-01", "2000-02-29", "2024-03-01"]);
    assert_eq!(timestamp(MICROS_A_DAY + 3_723_000_500), "1970-01-02 01:02:03.000500");
}
