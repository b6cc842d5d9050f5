//! What Linux says about a process. Elsewhere these figures are missing.

use std::process::{Command, Stdio};
use std::time::Duration;

/// `/proc` counts CPU time in hundredths of a second.
const JIFFY: Duration = Duration::from_millis(10);

/// User and system time together.
pub(super) fn cpu_time(process: u32) -> Option<Duration> {
    times_in(&std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?)
}

/// The same for the thread that ticks, which is the one that is shared out.
pub(super) fn hub_cpu_time(process: u32) -> Option<Duration> {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).ok()?.flatten();
    let mut stats = threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok());
    times_in(&stats.find(|stat| stat.contains("(server)"))?)
}

pub(super) fn resident_mib(process: u32) -> Option<f64> {
    mib(process, "VmRSS")
}

/// The resident set less the program's own file, which the kernel pages in and out as it likes.
pub(super) fn heap_mib(process: u32) -> Option<f64> {
    mib(process, "RssAnon")
}

/// Gives `other` one core and this process another. Says whether that worked.
pub(super) fn pin_apart(other: u32) -> bool {
    let own = std::process::id();
    let cores = status(own, "Cpus_allowed_list").unwrap_or_default();
    let mut ends = cores.split([',', '-']);
    ends.next().zip(ends.next_back()).is_some_and(|(first, last)| pin(other, first) && pin(own, last))
}

fn times_in(stat: &str) -> Option<Duration> {
    let times = stat.rsplit(") ").next()?.split(' ').skip(11).take(2);
    times.map(|jiffies| Some(JIFFY * jiffies.parse().ok()?)).sum()
}

fn pin(process: u32, core: &str) -> bool {
    let mut taskset = Command::new("taskset");
    taskset.args(["-apc", core, &process.to_string()]).stdout(Stdio::null()).stderr(Stdio::null());
    taskset.status().is_ok_and(|status| status.success())
}

fn mib(process: u32, key: &str) -> Option<f64> {
    Some(status(process, key)?.strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

fn status(process: u32, key: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(key)?.strip_prefix(':')?.trim().to_owned()))
}
