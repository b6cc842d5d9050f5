//! `arcade doctor`.

use anyhow::Context;

use crate::home;

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade doctor
  arcade doctor > report.txt                   for a bug report";

pub(crate) async fn run() -> anyhow::Result<()> {
    let files = home::files()?;
    crate::print(
        &arcade_client::diagnose(&home::launch(&files), &files).await.context("cannot use the terminal")?,
    )
}
