//! Exporting a replay with no screen.

use std::path::Path;

use crate::context::{Context, Launch};
use crate::playback::{Export, ExportFormat, Reel, SECOND};
use crate::words::{clock_time, say};

/// It is all held in memory until it is done.
const LONGEST_MINUTES: usize = 30;

/// From and to so many seconds, in the look that `launch` has. An error is for the user to read.
pub fn export(
    launch: Launch,
    replay: &Path,
    format: ExportFormat,
    [from, to]: [Option<f64>; 2],
) -> Result<Export, String> {
    let context = Context::new(launch);
    let words = context.words();
    let reel = Reel::open(replay, context.storage.as_deref(), words)?;
    let (frame, last) = (|seconds: f64| (seconds * SECOND as f64).round() as usize, reel.last_frame());
    let (first, end) = (from.map_or(0, frame), to.map_or(last, |to| frame(to).saturating_sub(1).min(last)));
    if first > last {
        return Err(say!(
            words,
            "export-past-end",
            length = clock_time(last + 1),
            seconds = (last + 1) / SECOND
        ));
    } else if end.saturating_sub(first) > LONGEST_MINUTES * 60 * SECOND {
        return Err(say!(words, "export-too-long", limit = LONGEST_MINUTES));
    }
    Export::new(reel, first..=end.max(first), format, &context.look).map_err(|error| error.to_string())
}
