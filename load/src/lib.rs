//! The load of `arcade bench`: a real server in a child process, under matches played over real sockets.

mod audit;
mod bystanders;
mod client;
mod datagrams;
mod guests;
mod process;
mod report;
mod socket;
mod ssh;
mod subject;
mod tally;
mod unruly;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use arcade_protocol::{Info, Options, Seat, TICK, games};
use clap::value_parser;
use futures_util::future::try_join_all;
use tokio::task::LocalSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use self::client::BenchRoom;
pub use self::report::Report;
use self::report::{Sample, Siege};
use self::subject::{PATIENCE, Subject};
use self::tally::Tally;
use self::unruly::{HABITS, Unruly};

/// The countdown, and a second of play.
const WARM_UP_SECONDS: u32 = 4;
/// Connections being opened at one time.
const BATCH: usize = 16;
/// How many times in a run the server's memory is looked at.
const MEMORY_SAMPLES: u32 = 10;
/// The places of the unruly are held for 30 s after they go. Only a run at least this long waits for that, and
/// judges the server's prices.
const LONG_RUN_SECONDS: u32 = 35;

#[derive(Clone, clap::Args)]
pub struct Args {
    #[arg(long, default_value = "pong", value_parser = games::named, help = format!("One of {}", games::names()))]
    game: &'static Info,
    /// Matches at once, with a player in every seat who changes input ten times a second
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
    /// How the clients connect. Datagrams go over UDP, beside a WebSocket with TLS. By SSH, each room
    /// also has one spectator on a WebSocket, who times it
    #[arg(long, value_enum, default_value_t = Door::Ws)]
    door: Door,
    /// The size of each SSH guest's terminal
    #[arg(long, value_name = "COLUMNSxROWS", default_value = "80x24", value_parser = window)]
    window: [u32; 2],
    /// The same as --door tls
    #[arg(long, conflicts_with = "door")]
    tls: bool,
    /// Add one address whose clients break every rule, and are as greedy as the rules allow
    #[arg(long)]
    unruly: bool,
    /// Measure the server of another arcade binary of the same protocol version, to compare the two
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,
    /// Print the figures as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Door {
    Ws,
    Tls,
    Datagrams,
    Ssh,
}

impl Args {
    fn door(&self) -> Door {
        if self.tls { Door::Tls } else { self.door }
    }

    /// Every seat is opened, and a match of pong lasts as long as it can.
    fn options(&self) -> Options {
        let wanted = [("seats", Seat::MAX), ("points", 21)];
        let mut options = Options::default();
        for (name, value) in wanted.into_iter().filter(|(name, _)| self.game.option(name).is_some()) {
            options.set(name, value);
        }
        options
    }

    fn seats(&self) -> u32 {
        u32::from(*self.game.seats.end())
    }

    fn players(&self) -> u32 {
        self.seats() * self.rooms
    }

    fn clients(&self) -> u32 {
        self.players() + self.spectators
    }

    /// The clients that read snapshots.
    fn sockets(&self) -> u32 {
        if self.door() == Door::Ssh { self.rooms } else { self.clients() }
    }
}

fn window(text: &str) -> Result<[u32; 2], &'static str> {
    let read = || {
        let (columns, rows) = text.trim().split_once(['x', 'X', '×'])?;
        Some([columns.parse().ok()?, rows.parse().ok()?])
    };
    read().filter(|size| matches!(size, [80..=400, 24..=120])).ok_or("give a size from 80x24 to 400x120")
}

/// `None` if `stop` comes first.
pub async fn run(args: &Args, stop: impl Future<Output = ()>) -> anyhow::Result<Option<Report>> {
    let subject = Arc::new(Subject::start(args)?);
    let clients = LocalSet::new();
    let measured = tokio::select! {
        measured = clients.run_until(measure(args, &subject)) => measured.map(Some),
        () = stop => Ok(None),
    };
    show_progress("");
    measured
}

async fn measure(args: &Args, subject: &Arc<Subject>) -> anyhow::Result<Report> {
    let tally = Rc::new(Tally::default());
    subject.metrics().await?;
    let idle_mib = process::heap_mib(subject.id());
    let rooms = gather(args, subject, &tally).await.context("cannot fill the rooms")?;
    let begun = async {
        while !rooms.iter().all(|room| room.has_begun()) {
            sleep(TICK).await;
        }
    };
    timeout(PATIENCE, begun).await.context("some matches did not begin")?;
    let stage = if args.unruly { Some(bystanders::arrive(subject, &tally).await?) } else { None };
    pass_time("warming up", WARM_UP_SECONDS, |_| ()).await;
    let calm = Sample::take(subject, &tally).await?;
    pass_time("measuring the calm", if args.unruly { args.seconds / 6 } else { 0 }, |_| ()).await;

    let before = Sample::take(subject, &tally).await?;
    let codes = || rooms.iter().map(|room| room.code).collect();
    let unruly =
        stage.map(|stage| Unruly::let_loose(HABITS.into(), subject.clone(), codes(), stage)).transpose()?;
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
        let waits = args.seconds >= LONG_RUN_SECONDS;
        pass_time("recovering", LONG_RUN_SECONDS * u32::from(waits), |_| ()).await;
        let recovered_mib = process::heap_mib(subject.id()).filter(|_| waits);
        let by_habit = if waits { audit::each_habit(args).await? } else { BTreeMap::new() };
        report.siege = Some(Siege::new([&calm, &before, &after], visits, recovered_mib, &by_habit));
    }
    Ok(report)
}

/// Seats the players and then the spectators. Each plays on by itself.
async fn gather(args: &Args, subject: &Subject, tally: &Rc<Tally>) -> anyhow::Result<Vec<Rc<BenchRoom>>> {
    let is_by_ssh = args.door() == Door::Ssh;
    let mut rooms = Vec::new();
    for batch in Vec::from_iter(0..args.rooms).chunks(BATCH) {
        show_progress(&format!("opening rooms: {} of {}", rooms.len(), args.rooms));
        let open = async |&number| match is_by_ssh {
            true => guests::fill_room(args, subject, tally, number).await,
            false => client::fill_room(args, subject, tally, number).await,
        };
        rooms.extend(try_join_all(batch.iter().map(open)).await?);
    }
    for batch in Vec::from_iter((args.players()..args.clients()).zip(rooms.iter().cycle())).chunks(BATCH) {
        show_progress(&format!("seating spectators: {} of {}", batch[0].0 - args.players(), args.spectators));
        let seat = async |&(number, room): &(u32, &Rc<BenchRoom>)| match is_by_ssh {
            true => guests::watch(args, subject, tally, number, room.code).await,
            false => client::watch(subject, tally, number, room).await,
        };
        try_join_all(batch.iter().map(seat)).await?;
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
