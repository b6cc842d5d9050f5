//! `arcade doctor`.

mod network;

use anyhow::Context;

use crate::{home, serve};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade doctor
  arcade doctor > report.txt                   for a bug report
  arcade doctor --network                      why friends cannot reach you
  arcade doctor --network --tunnel srv.us      the same, for a service that is not in your settings";

#[derive(clap::Args)]
#[command(mut_group("Outside", |group| group.requires("network")))]
pub(crate) struct Args {
    /// Try the relay and the tunnels that you have agreed to, and not the terminal
    #[arg(long)]
    network: bool,
    #[command(flatten)]
    outside: serve::Outside,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let files = home::files()?;
    let launch = home::launch(&files);
    if args.network {
        return network::run(&args.outside, &launch.settings, files.data_folder()).await;
    }
    crate::print(&arcade_client::diagnose(&launch, &files).await.context("cannot use the terminal")?)
}
