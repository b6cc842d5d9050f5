//! `arcade replay FILE --export`.

use std::path::Path;

use anyhow::Context;
use arcade_client::{ExportFormat, Launch};
use arcade_net::whole_file::{self, Readers};
use arcade_protocol::printable;
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::print;

#[derive(clap::Args)]
pub(super) struct Stretch {
    /// Where the export starts, in seconds or as M:SS [default: the start]
    #[arg(long, value_name = "SECONDS", requires = "export", value_parser = seconds)]
    from: Option<f64>,
    /// Where the export ends [default: the end]
    #[arg(long, value_name = "SECONDS", requires = "export", value_parser = seconds)]
    to: Option<f64>,
}

/// The file appears whole or not at all, and one that was there stays until then.
pub(super) fn export(
    launch: Launch,
    replay: &Path,
    out: &Path,
    Stretch { from, to }: Stretch,
) -> anyhow::Result<()> {
    let name = printable(&out.to_string_lossy());
    let misuse = |why: String| clap::Error::raw(ErrorKind::InvalidValue, why + "\n");
    let format = match out.extension().map(|end| end.to_ascii_lowercase()) {
        Some(end) if end == "gif" => ExportFormat::Gif,
        Some(end) if end == "cast" => ExportFormat::Cast,
        _ => Err(misuse(format!("cannot tell what '{name}' is to be: end it in .gif or .cast")))?,
    };
    if to.is_some_and(|to| to <= from.unwrap_or(0.0)) {
        Err(misuse("--to has to be later than --from".to_owned()))?;
    }
    let mut export = arcade_client::export(launch, replay, format, [from, to]).map_err(anyhow::Error::msg)?;
    let cannot_write = || format!("cannot write {name}");
    // Tried first, so that a wrong folder is not found out after minutes of work.
    whole_file::check(out, Readers::Anyone).with_context(cannot_write)?;

    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {eta} left")?.progress_chars("#>-");
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    while export.step()? {
        bar.set_position(export.percent() as u64);
    }
    drop(bar);
    let bytes = export.finish()?;
    whole_file::replace(out, &bytes, Readers::Anyone).with_context(cannot_write)?;
    print(&format!("wrote {name}, {} kB\n", bytes.len().div_ceil(1000)))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let (minutes, seconds) = text.trim().split_once(':').unwrap_or(("0", text.trim()));
    let time = minutes.parse::<u32>().ok().zip(seconds.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0));
    let time = time.map(|(minutes, seconds)| 60.0 * f64::from(minutes) + seconds);
    time.filter(|time| time.is_finite()).ok_or("give seconds, like 12 or 12.5, or a time like 1:05")
}
