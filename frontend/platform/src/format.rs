//! Numbers and times as they are shown, in either language.

use shared::run::TICKS_PER_SECOND;

/// `1,234,567`
pub fn count(number: u32) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Like [`count`], in five characters at most: `12k` for 12,345.
pub fn brief(number: u32) -> String {
    match number {
        ..10_000 => count(number),
        _ => format!("{}k", (number / 1000).min(9999)),
    }
}

/// `1.05` for 105.
pub fn hundredths(number: u32) -> String {
    format!("{}.{:02}", number / 100, number % 100)
}

/// `3.6` for 3,600 milliseconds.
pub fn tenths(ms: u32) -> String {
    format!("{}.{}", ms / 1000, ms % 1000 / 100)
}

/// Ticks as `2:05`, or `1:02:05`.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Ticks as `2:05.37`.
pub fn stopwatch(ticks: u32) -> String {
    let part = ticks % TICKS_PER_SECOND;
    format!("{}.{:02}", clock(ticks), (part * 100 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!([0, 999, 1000, 12_003_040].map(count), ["0", "999", "1,000", "12,003,040"]);
    }

    #[test]
    fn a_brief_number_fits_five_characters() {
        assert_eq!([9999, 10_000, 123_456, u32::MAX].map(brief), ["9,999", "10k", "123k", "9999k"]);
    }

    #[test]
    fn times_are_rounded_to_the_nearest_hundredth() {
        let expected = ["0:00.02", "0:00.98", "2:00.00", "1:00:01.50"];
        assert_eq!([1, 59, 7200, 216_090].map(stopwatch), expected);
    }
}
