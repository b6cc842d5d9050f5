//! This machine's date, which the core cannot know.

use arcade_client_core::Launch;

/// The defaults, with this machine's clock and time zone.
pub fn default_launch() -> Launch {
    Launch::new(local_date, || jiff::Timestamp::now().as_second())
}

/// In the one order that reads the same in every language.
fn local_date(seconds_since_1970: i64) -> String {
    let time = jiff::Timestamp::from_second(seconds_since_1970).unwrap_or_default();
    time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
