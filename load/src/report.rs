//! The figures of one run.

use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;

use super::subject::{Metrics, Subject};
use super::tally::{Ages, Counts, Tally};
use super::{Args, Door, process};

/// Every running total at one moment.
pub(super) struct Sample {
    at: Instant,
    counts: Counts,
    bytes: u64,
    metrics: Metrics,
    hub_cpu: Option<Duration>,
    server_cpu: Option<Duration>,
    load_cpu: Option<Duration>,
    resident_mib: Option<f64>,
    heap_mib: Option<f64>,
}

/// The work of the thread that ticks, as percentages of a core: at the server's prices, and by the clock.
#[derive(Clone, Copy)]
pub(super) struct HubLoad {
    charged: f64,
    measured: f64,
}

/// Scripts depend on these names. A figure that could not be taken is `null`.
#[derive(Serialize)]
pub struct Report {
    game: &'static str,
    rooms: u32,
    players: u32,
    spectators: u32,
    seconds: u32,
    every_tick: bool,
    door: Door,
    tls: bool,
    /// Whether the server and the load each had a core to themselves.
    pinned: bool,
    pub dropped: u64,
    held_up: u64,
    /// How much of the time the rooms were in a match, and not counting down to the next.
    in_play_pct: Option<f64>,
    server_cpu_pct: Option<f64>,
    cpu_pct_per_client: Option<f64>,
    cpu_us_per_snapshot: Option<f64>,
    snapshots_per_s_per_client: Option<f64>,
    snapshots_as_datagrams_pct: Option<f64>,
    inputs_per_s_per_player: Option<f64>,
    bytes_per_s_per_client: Option<f64>,
    frames_per_s_per_guest: Option<f64>,
    ticks_per_s: Option<f64>,
    tick_late_p99_ms: Option<f64>,
    player_age_p99_ms: Option<f64>,
    spectator_age_p99_ms: Option<f64>,
    rss_mib: Option<f64>,
    heap_kib_per_connection: Option<f64>,
    heap_mib_over_time: Vec<f64>,
    /// Near 100, the figures say more about the load than about the server.
    load_cpu_pct: Option<f64>,
    #[serde(flatten)]
    pub(super) siege: Option<Siege>,
}

/// The figures that only a run with the unruly has.
#[derive(Serialize)]
pub(super) struct Siege {
    /// Completed visits, by habit.
    unruly_visits: BTreeMap<&'static str, u64>,
    honest_visits: u64,
    honest_visits_refused: u64,
    slowest_honest_visit_ms: Option<f64>,
    ssh_frames_per_s: Option<f64>,
    /// Of the thread that ticks, over what the honest clients alone had: at the server's prices, and by the clock.
    unruly_charged_pct: Option<f64>,
    unruly_measured_pct: Option<f64>,
    /// Measured over charged for the honest clients alone, which says how slow this machine is.
    machine_factor: Option<f64>,
    /// The same for each habit by itself, over that. Above 1, it gets more than it pays for.
    unruly_underpricing: BTreeMap<&'static str, f64>,
    heap_mib_before_unruly: Option<f64>,
    heap_mib_after_unruly: Option<f64>,
}

impl Sample {
    pub(super) async fn take(subject: &Subject, tally: &Tally) -> anyhow::Result<Self> {
        let metrics = subject.metrics().await?;
        Ok(Self {
            at: Instant::now(),
            counts: tally.counts.borrow().clone(),
            bytes: tally.bytes.get(),
            metrics,
            hub_cpu: process::hub_cpu_time(subject.id()),
            server_cpu: process::cpu_time(subject.id()),
            load_cpu: process::cpu_time(std::process::id()),
            resident_mib: process::resident_mib(subject.id()),
            heap_mib: process::heap_mib(subject.id()),
        })
    }

    pub(super) fn hub_load_since(&self, earlier: &Self) -> Option<HubLoad> {
        let percent = |work: Duration| 100.0 * work.div_duration_f64(self.at - earlier.at);
        Some(HubLoad {
            charged: percent(self.metrics.charged?.saturating_sub(earlier.metrics.charged?)),
            measured: percent(self.hub_cpu? - earlier.hub_cpu?),
        })
    }
}

impl Report {
    /// The habit that got the most for what it paid, and how much. `None` unless the run was long enough to tell.
    pub fn worst_underpricing(&self) -> Option<(&'static str, f64)> {
        let by_habit = self.siege.as_ref()?.unruly_underpricing.iter();
        by_habit.map(|(&habit, &times)| (habit, times)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    pub(super) fn new(
        args: &Args,
        pinned: bool,
        before: &Sample,
        after: &Sample,
        idle_mib: Option<f64>,
        memory: &[f64],
    ) -> Self {
        let (from, to) = (&before.counts, &after.counts);
        let seconds = (after.at - before.at).as_secs_f64();
        let (clients, sockets) = (f64::from(args.clients()), f64::from(args.sockets()));
        let is_by_ssh = args.door() == Door::Ssh;
        let bytes = if is_by_ssh { to.guest_bytes - from.guest_bytes } else { after.bytes - before.bytes };
        let playing = (to.playing - from.playing).as_secs_f64();
        let snapshots = (to.snapshots - from.snapshots) as f64;
        let spent = |cpu: fn(&Sample) -> Option<Duration>| Some((cpu(after)? - cpu(before)?).as_secs_f64());
        let (server_cpu, load_cpu) = (spent(|sample| sample.server_cpu), spent(|sample| sample.load_cpu));
        let p99 = |from: &Ages, to: &Ages| to.histogram().p99_since(&from.histogram()).and_then(tidy);
        let grown_mib = after.heap_mib.zip(idle_mib).map(|(full, idle)| full - idle);
        Self {
            game: args.game.name,
            rooms: args.rooms,
            players: args.players(),
            spectators: args.spectators,
            seconds: args.seconds,
            every_tick: args.every_tick,
            door: args.door(),
            tls: matches!(args.door(), Door::Tls | Door::Datagrams),
            pinned,
            dropped: to.dropped,
            held_up: to.held_up,
            in_play_pct: tidy((100.0 * playing / seconds / sockets).round()),
            server_cpu_pct: server_cpu.and_then(|cpu| tidy(100.0 * cpu / seconds)),
            cpu_pct_per_client: server_cpu.and_then(|cpu| tidy(100.0 * cpu / seconds / clients)),
            cpu_us_per_snapshot: server_cpu
                .filter(|_| !is_by_ssh)
                .and_then(|cpu| tidy(1e6 * cpu / snapshots)),
            snapshots_per_s_per_client: tidy(snapshots / seconds / sockets),
            snapshots_as_datagrams_pct: tidy(
                100.0 * (to.as_datagrams - from.as_datagrams) as f64 / snapshots,
            ),
            inputs_per_s_per_player: tidy(
                (to.inputs - from.inputs) as f64 / seconds / f64::from(args.players()),
            ),
            bytes_per_s_per_client: tidy((bytes as f64 / seconds / clients).round()),
            frames_per_s_per_guest: tidy((to.guest_frames - from.guest_frames) as f64 / seconds / clients)
                .filter(|_| is_by_ssh),
            ticks_per_s: tidy((to.ticks - from.ticks) as f64 / (to.ticking - from.ticking).as_secs_f64()),
            tick_late_p99_ms: after.metrics.late_ticks.p99_since(&before.metrics.late_ticks).and_then(tidy),
            player_age_p99_ms: p99(&from.player_ages, &to.player_ages),
            spectator_age_p99_ms: p99(&from.spectator_ages, &to.spectator_ages),
            rss_mib: after.resident_mib.and_then(tidy),
            heap_kib_per_connection: grown_mib.and_then(|mib| tidy(1024.0 * mib / clients)),
            heap_mib_over_time: memory.iter().copied().filter_map(tidy).collect(),
            load_cpu_pct: load_cpu.and_then(|cpu| tidy(100.0 * cpu / seconds)),
            siege: None,
        }
    }
}

impl Siege {
    pub(super) fn new(
        [calm, before, after]: [&Sample; 3],
        unruly_visits: BTreeMap<&'static str, u64>,
        recovered_mib: Option<f64>,
        by_habit: &BTreeMap<&'static str, HubLoad>,
    ) -> Self {
        let (from, to) = (&before.counts, &after.counts);
        let (honest, all) = (before.hub_load_since(calm), after.hub_load_since(before));
        let extra = |part: fn(HubLoad) -> f64| tidy(part(all?) - part(honest?));
        let factor = |load: HubLoad| load.measured / load.charged;
        let underpricing = |(&habit, &load)| Some((habit, tidy(factor(load) / factor(honest?))?));
        Self {
            unruly_visits,
            unruly_charged_pct: extra(|load| load.charged),
            unruly_measured_pct: extra(|load| load.measured),
            machine_factor: honest.map(factor).and_then(tidy),
            unruly_underpricing: by_habit.iter().filter_map(underpricing).collect(),
            honest_visits: to.visits - from.visits,
            honest_visits_refused: to.visits_refused,
            slowest_honest_visit_ms: tidy(to.slowest_visit.as_secs_f64() * 1000.0),
            ssh_frames_per_s: tidy(
                (to.bystander_frames - from.bystander_frames) as f64 / (after.at - before.at).as_secs_f64(),
            ),
            heap_mib_before_unruly: before.heap_mib.and_then(tidy),
            heap_mib_after_unruly: recovered_mib.and_then(tidy),
        }
    }
}

impl fmt::Display for Report {
    /// The same names as in JSON, one to a line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ok(Value::Object(figures)) = serde_json::to_value(self) else { return Err(fmt::Error) };
        let mut taken = figures.iter().filter(|(_, value)| !value.is_null());
        taken.try_for_each(|(name, value)| writeln!(f, "{name:28}{value}"))
    }
}

/// Two decimals. Dividing by nothing gives no figure.
fn tidy(figure: f64) -> Option<f64> {
    figure.is_finite().then(|| (figure * 100.0).round() / 100.0)
}
