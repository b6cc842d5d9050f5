//! `arcade bench`: a real server in a child process, under pong matches played over real WebSockets.

mod bystanders;
mod client;
mod datagrams;
mod process;
mod report;
mod socket;
mod ssh;
mod subject;
mod tally;
mod unruly;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::value_parser;
use futures_util::future::try_join_all;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep_until};

use self::client::BenchRoom;
use self::report::{Report, Sample, Siege};
use self::subject::Subject;
use self::tally::Tally;
use self::unruly::Unruly;
use crate::{print, serve};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade bench --rooms 1000
  arcade bench --rooms 300 --every-tick --json
  arcade bench --rooms 300 --door datagrams
  arcade bench --rooms 1 --spectators 2000
  arcade bench --rooms 100 --unruly --seconds 60       with one address doing its worst";

/// The countdown, and a second of play.
const WARM_UP_SECONDS: u32 = 4;
/// Connections being opened at one time.
const BATCH: usize = 16;
/// How many times in a run the server's memory is looked at.
const MEMORY_SAMPLES: u32 = 10;
/// The places of the unruly are held for 30 s after they go. Only a run at least this long waits for that.
const RECOVERY_SECONDS: u32 = 35;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Matches at once, each with two players who change their input ten times a second
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=8000))]
    rooms: u32,
    /// Spectators in all, shared out among the rooms
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000))]
    spectators: u32,
    /// How long to measure, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// Make the server send 60 snapshots a second, to compare it with servers that do
    #[arg(long)]
    every_tick: bool,
    /// How the clients connect. Datagrams go over UDP, beside a WebSocket with TLS
    #[arg(long, value_enum, default_value_t = Door::Ws)]
    door: Door,
    /// The same as --door tls
    #[arg(long, conflicts_with = "door")]
    tls: bool,
    /// Add one address whose clients break every rule, and are as greedy as the rules allow
    #[arg(long)]
    unruly: bool,
    /// Measure the server of another arcade binary, to compare the two
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Door {
    Ws,
    Tls,
    Datagrams,
}

impl Args {
    fn door(&self) -> Door {
        if self.tls { Door::Tls } else { self.door }
    }

    fn clients(&self) -> u32 {
        2 * self.rooms + self.spectators
    }
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let stop = serve::stop_signal()?;
    let subject = Arc::new(Subject::start(&args)?);
    let clients = LocalSet::new();
    let measured = tokio::select! {
        measured = clients.run_until(measure(&args, &subject)) => measured,
        () = stop => Err(anyhow::anyhow!("stopped before the end, with nothing measured")),
    };
    show_progress("");
    let report = measured?;
    print(&if args.json { serde_json::to_string(&report)? + "\n" } else { report.to_string() })?;
    if report.dropped > 0 {
        bail!("{} clients were dropped; this machine needs fewer rooms or spectators", report.dropped);
    }
    Ok(())
}

async fn measure(args: &Args, subject: &Arc<Subject>) -> anyhow::Result<Report> {
    let tally = Rc::new(Tally::default());
    subject.late_ticks().await?;
    let idle_mib = process::heap_mib(subject.id());
    let rooms = gather(args, subject, &tally).await.context("cannot fill the rooms")?;
    let stage = if args.unruly { Some(bystanders::arrive(subject, &tally).await?) } else { None };
    pass_time("warming up", WARM_UP_SECONDS, |_| ()).await;
    let calm_mib = process::heap_mib(subject.id());
    let codes = || rooms.iter().map(|room| room.code).collect();
    let unruly = stage.map(|stage| Unruly::let_loose(subject.clone(), codes(), stage)).transpose()?;

    let before = Sample::take(subject, &tally).await?;
    let mut memory = Vec::new();
    let look = |second: u32| {
        if second.is_multiple_of(args.seconds.div_ceil(MEMORY_SAMPLES)) {
            memory.extend(process::heap_mib(subject.id()));
        }
    };
    pass_time("measuring", args.seconds, look).await;
    let after = Sample::take(subject, &tally).await?;
    let mut report = Report::new(args, subject.is_pinned(), &before, &after, idle_mib, &memory);
    if let Some(unruly) = unruly {
        let visits = unruly.call_off().await?;
        let waits = args.seconds >= RECOVERY_SECONDS;
        pass_time("recovering", RECOVERY_SECONDS * u32::from(waits), |_| ()).await;
        let recovered_mib = process::heap_mib(subject.id()).filter(|_| waits);
        report.siege = Some(Siege::new(&before, &after, visits, calm_mib, recovered_mib));
    }
    Ok(report)
}

/// Seats the players and then the spectators. Each plays on by itself.
async fn gather(args: &Args, subject: &Subject, tally: &Rc<Tally>) -> anyhow::Result<Vec<Rc<BenchRoom>>> {
    let mut rooms = Vec::new();
    for batch in Vec::from_iter(0..args.rooms).chunks(BATCH) {
        show_progress(&format!("opening rooms: {} of {}", rooms.len(), args.rooms));
        for (room, players) in try_join_all(batch.iter().map(|&n| client::players(subject, tally, n))).await?
        {
            rooms.push(room);
            players.into_iter().for_each(|player| drop(spawn_local(player.attend())));
        }
    }
    for batch in Vec::from_iter((0..args.spectators).zip(rooms.iter().cycle())).chunks(BATCH) {
        show_progress(&format!("seating spectators: {} of {}", batch[0].0, args.spectators));
        let arrivals =
            batch.iter().map(|&(n, room)| client::spectator(subject, tally, 2 * args.rooms + n, room));
        try_join_all(arrivals).await?.into_iter().for_each(|spectator| drop(spawn_local(spectator.attend())));
    }
    Ok(rooms)
}

async fn pass_time(doing: &str, seconds: u32, mut each_second: impl FnMut(u32)) {
    let start = Instant::now();
    for second in 1..=seconds {
        show_progress(&format!("{doing}: {second} of {seconds} s"));
        sleep_until(start + Duration::from_secs(second.into())).await;
        each_second(second);
    }
}

/// One line that is rewritten, on a terminal only.
fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:40}\r");
    }
}
