//! `arcade serve`, and the parts of it that `arcade host` shares.

mod addresses;
mod bulletin;
mod choices;
mod flags;
mod hosting;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod outside;
mod page;
mod plan;
mod ssh;
mod upkeep;

use std::io::{self, Write};

use tracing::level_filters::LevelFilter;

pub(crate) use self::addresses::Survey;
pub(crate) use self::bulletin::explain;
pub(crate) use self::choices::Choices;
pub(crate) use self::flags::{EVERYWHERE, Flags, at_least, socket_address};
pub(crate) use self::hosting::{Hosting, make_room_for};
pub(crate) use self::outside::Outside;
pub(crate) use self::plan::Plan;
use crate::{home, log};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade serve                                 port 7878, on IPv4 and IPv6
  arcade serve --ssh 2222 --ask-password       friends with nothing installed come in by ssh
  arcade serve --tunnel --ask-password         prints a link that works from anywhere
  arcade serve --relay RELAY                   the same through a relay of your own
  arcade serve --bind 127.0.0.1:7878 --trusted-proxy 127.0.0.1 --public-url https://example.org/arcade
                                               behind nginx";

const NO_PASSWORD: &str = "\
This server is public: whoever can reach it can play, and read its rooms, names and scores.
Give it a password with --ask-password, or use `arcade host`, which takes an invite.
";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How much to log: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", env = "ARCADE_LOG", default_value = "info")]
    log: LevelFilter,
    /// Stop when stdin closes, so that the server of `arcade bench` cannot outlive it
    #[arg(long, hide = true)]
    tethered: bool,
    #[command(flatten)]
    flags: Flags,
}

pub(crate) async fn run(mut args: Args) -> anyhow::Result<()> {
    args.flags.ask_password()?;
    let _log = log::to_stderr(args.log)?;
    // Heard from here on, so that a signal right after "listening on" is a clean stop too.
    let stop = stop_signal()?;
    let files = home::files()?;
    let launch = home::launch(&files);
    launch.problems.iter().for_each(|problem| tracing::warn!("config.toml: {problem}"));
    let plan = Plan::new(args.flags, files, &launch, false)?;
    let hosting = Hosting::start(&plan)?;
    // A server whose output nobody reads still serves.
    let report = plan.report.borrow().clone();
    let warning = if report.doors.password.is_none() { NO_PASSWORD } else { "" };
    let _ = io::stderr().write_all((bulletin::welcome(&report) + warning).as_bytes());
    let _ = writeln!(io::stdout(), "listening on {}", hosting.address());
    announce_ssh(&hosting);

    let outcome = tokio::select! {
        () = stop => Ok(()),
        () = bulletin::follow(plan.report.subscribe(), &report) => Ok(()),
        () = end_of_stdin(), if args.tethered => Ok(()),
        () = hosting.server().stopped() => Err(anyhow::anyhow!("a bug stopped the server; start it again")),
    };
    tracing::info!("shutting down");
    hosting.shut_down().await;
    outcome
}

pub(crate) fn announce_ssh(hosting: &Hosting) {
    if let Some(address) = hosting.ssh_address() {
        let _ = writeln!(io::stdout(), "ssh on {address}");
    }
}

async fn end_of_stdin() {
    let _ = tokio::task::spawn_blocking(|| io::copy(&mut io::stdin(), &mut io::sink())).await;
}

#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};
    let (mut interrupt, mut stop, mut close) = (ctrl_c()?, ctrl_break()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = stop.recv() => {}
            _ = close.recv() => {}
        }
    })
}
