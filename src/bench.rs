//! `arcade bench`: puts a server under load, and prints how it did.

use anyhow::{bail, ensure};
pub(crate) use arcade_load::Args;

use crate::{print, serve};

/// Past this, an address's quarter of the core is really over half.
const MOST_UNDERPRICING: f64 = 2.0;

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade bench --rooms 1000
  arcade bench --rooms 300 --every-tick --json
  arcade bench --rooms 200 --game bombs --door datagrams
  arcade bench --rooms 5 --door ssh --window 200x50
  arcade bench --rooms 1 --spectators 2000
  arcade bench --rooms 100 --unruly --seconds 60       with one address doing its worst";

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let Some(report) = arcade_load::run(&args, serve::stop_signal()?).await? else {
        bail!("stopped before the end, with nothing measured");
    };
    print(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.to_string() })?;
    ensure!(
        report.dropped == 0,
        "{} clients were dropped; this machine needs fewer rooms or spectators",
        report.dropped
    );
    if let Some((habit, times)) = report.worst_underpricing().filter(|&(_, times)| times > MOST_UNDERPRICING)
    {
        bail!("the unruly with the habit `{habit}` had {times} times the work that they were charged for");
    }
    Ok(())
}
