//! `arcade serve`, and the parts of it that `arcade host` shares.

mod choices;
mod flags;
mod hosting;
mod invites;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod page;
mod plan;
mod ssh;

use std::io::{self, Write};

use arcade_client::{Address, DoorReport, Reach};
use arcade_protocol::Authority;
use arcade_protocol::relay::RelayState;
use tokio::sync::watch;
use tracing::level_filters::LevelFilter;

pub(crate) use self::flags::{EVERYWHERE, Flags, at_least, socket_address};
pub(crate) use self::hosting::{Hosting, make_room_for};
pub(crate) use self::invites::best_address;
pub(crate) use self::plan::Plan;
use crate::{home, log};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade serve                                 port 7878, on IPv4 and IPv6
  arcade serve --ssh 2222 --ask-password       friends with nothing installed come in by ssh
  arcade serve --relay RELAY                   from anywhere, with no port forwarded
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
    let is_public = plan.report.borrow().doors.password.is_none();
    let _ = io::stderr().write_all((welcome(&hosting) + if is_public { NO_PASSWORD } else { "" }).as_bytes());
    let _ = writeln!(io::stdout(), "listening on {}", hosting.address());
    announce_ssh(&hosting);

    let outcome = tokio::select! {
        () = stop => Ok(()),
        () = follow_relay(plan.report.subscribe(), &hosting) => Ok(()),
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

/// Logs how the relay is doing, and prints the invite whenever it is new. Never ends.
async fn follow_relay(mut reports: watch::Receiver<DoorReport>, hosting: &Hosting) {
    let mut printed = String::new();
    reports.mark_changed();
    while reports.changed().await.is_ok() {
        let DoorReport { relay, ssh_door, .. } = reports.borrow_and_update().clone();
        match relay {
            RelayState::Connecting => {}
            RelayState::Failed(fault) => tracing::warn!("{fault}; trying again"),
            RelayState::Ready { key, at, lent } => {
                tracing::info!("friends can join through the relay");
                let mut lines = format!("invite {}\n", Address::at(at.clone(), Some(key)));
                if let Some(lent) = lent {
                    let by_port = Address::lent(&at, lent.game, hosting.server().fingerprint());
                    lines += &format!("lent port {by_port}\n");
                    lines.extend(hosting.link_to(&by_port).map(|link| format!("lent link {link}\n")));
                    lines.extend(
                        ssh_door.map(|_| format!("lent ssh {}\n", Authority { port: lent.ssh, ..at })),
                    );
                }
                if std::mem::replace(&mut printed, lines) != printed {
                    let _ = io::stdout().write_all(printed.as_bytes());
                }
            }
        }
    }
    std::future::pending().await
}

fn welcome(hosting: &Hosting) -> String {
    let lines = hosting.invites().into_iter().map(|invite| {
        let who = match invite.reach() {
            Reach::Internet => "From anywhere",
            Reach::Network => "On this network",
            Reach::Machine => "On this machine",
        };
        let link = hosting.link_to(&invite).map(|link| format!("  {link}  in a browser\n"));
        format!("{who}:\n  arcade join {invite}\n{}", link.unwrap_or_default())
    });
    lines.collect()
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
