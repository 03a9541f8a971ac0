//! Wall-clock time.

/// Seconds since the Unix epoch.
pub type Timestamp = i64;

pub const SECONDS_PER_DAY: Timestamp = 24 * 60 * 60;

/// Formats `time` with a `strftime` pattern, in UTC.
pub fn format_time(time: Timestamp, pattern: &str) -> String {
    jiff::Timestamp::from_second(time).unwrap_or_default().strftime(pattern).to_string()
}

/// `2027-01-02 10:15 UTC`
pub fn format_date_time(time: Timestamp) -> String {
    format_time(time, "%Y-%m-%d %H:%M UTC")
}

/// `2027-01-02`
pub fn format_date(time: Timestamp) -> String {
    format_time(time, "%Y-%m-%d")
}
