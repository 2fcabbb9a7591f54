//! Days and weeks, in the time zone that the server was given.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use crate::clock;

/// A daily challenge that was begun before midnight has this long to be finished.
pub const OVERTIME_MS: i64 = 30 * 60 * 1000;

pub fn today(zone: &TimeZone) -> Date {
    zone.to_datetime(clock::timestamp()).date()
}

/// The day of a time that the database stores.
pub fn day_of(ms: i64, zone: &TimeZone) -> Date {
    zone.to_datetime(jiff::Timestamp::from_millisecond(ms).unwrap_or_default()).date()
}

/// The earliest day whose challenge may still be being played.
pub fn oldest_open_day(zone: &TimeZone) -> Date {
    zone.to_datetime(clock::timestamp() - OVERTIME_MS.milliseconds()).date()
}

/// The first day of a day's week.
pub fn monday(day: Date) -> Date {
    day.saturating_sub(day.weekday().to_monday_zero_offset().days())
}

/// The number of days since 1970.
pub fn ordinal(day: Date) -> usize {
    (day - date(1970, 1, 1)).get_days().unsigned_abs() as usize
}

/// Undoes [`ordinal`].
pub fn from_ordinal(days: u32) -> Date {
    date(1970, 1, 1).saturating_add(i64::from(days).days())
}

/// The length of the unbroken run of days that ends today or yesterday. `days` is newest first.
pub fn streak(today: Date, days: &[Date]) -> u32 {
    let days = Vec::from_iter(days.iter().copied().skip_while(|&it| it > today));
    let start = if days.first() == Some(&today) { today } else { today.saturating_sub(1.day()) };
    start.series(-1.day()).zip(days).take_while(|(wanted, day)| wanted == day).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_to_sunday_even_over_the_new_year() {
        let mondays = [date(2026, 12, 28), date(2027, 1, 3), date(2027, 1, 4)].map(monday);
        assert_eq!(mondays, [date(2026, 12, 28), date(2026, 12, 28), date(2027, 1, 4)]);
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let days = [date(2027, 3, 1), date(2027, 2, 28), date(2027, 2, 26)];
        assert_eq!([1, 2, 3].map(|today| streak(date(2027, 3, today), &days)), [2, 2, 0]);
    }
}
