//! `arcade relay`.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use arcade_protocol::Authority;
use arcade_protocol::relay::DEFAULT_PORT;
use arcade_server::relay::{Config, Relay};
use clap::error::ErrorKind;
use tracing::level_filters::LevelFilter;

use crate::serve::{self, EVERYWHERE, at_least, socket_address};
use crate::{home, log};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade relay --public relay.example.org      prints RELAY, for `arcade host --relay RELAY`
  arcade relay --public 192.0.2.1 --bind 443

Open the relay's port for TCP and UDP, and the lent ports for TCP.";

const LENT_PORTS: RangeInclusive<u16> = 7880..=7999;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to listen, on TCP and UDP. A port alone means every address; port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT", value_parser = socket_address)]
    #[arg(default_value_t = SocketAddr::new(EVERYWHERE, DEFAULT_PORT))]
    bind: SocketAddr,
    /// The name or IPv4 address by which others reach this machine [default: one of its own addresses]
    #[arg(long, value_name = "HOST", value_parser = host)]
    public: Option<String>,
    /// TCP ports to lend, two to each host [default: 7880-7999, or any if --bind has port 0]
    #[arg(long, value_name = "FIRST-LAST", value_parser = ports)]
    lend: Option<RangeInclusive<u16>>,
    /// A certificate chain in PEM form [default: one that the relay makes and keeps]
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// That certificate's private key, in PEM form
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// How much to log: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", env = "ARCADE_LOG", default_value = "info")]
    log: LevelFilter,
    /// Hosts at once
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = 50, help_heading = "Limits")]
    max_hosts: u32,
    /// Connections in all. A host has two and a guest one
    #[arg(long, value_name = "N", value_parser = at_least(4), default_value_t = 2000, help_heading = "Limits")]
    max_connections: u32,
    /// Connections from one IPv4 address or IPv6 /64
    #[arg(long, value_name = "N", value_parser = at_least(4), default_value_t = 64, help_heading = "Limits")]
    max_per_address: u32,
    /// Kilobytes a second for one guest. A host may send 16 times as much
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = 512, help_heading = "Limits")]
    max_rate: u32,
}

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let wrong = |why: &str| clap::Error::raw(ErrorKind::InvalidValue, format!("{why}\n"));
    let public = match args.public {
        Some(given) => given,
        None => host(&serve::Survey::take(args.bind).sockets.first().unwrap_or(&args.bind).ip().to_string())
            .map_err(|why| wrong(&format!("--public: {why}")))?,
    };
    if args.lend.as_ref().is_some_and(|lent| lent.contains(&args.bind.port())) {
        return Err(wrong("--lend has the relay's own port in it").into());
    }
    let _log = log::to_stderr(args.log)?;
    let stop = serve::stop_signal()?;
    let folder = home::files()?.data_folder().join("relay");
    let name_file = folder.join("relay.txt");
    let relay = Relay::start(Config {
        bind: args.bind,
        public,
        folder,
        certificate: args.tls_cert.zip(args.tls_key),
        lent_ports: args.lend.or((args.bind.port() > 0).then_some(LENT_PORTS)),
        max_hosts: args.max_hosts,
        // A guest on a lent port takes two files.
        max_connections: serve::make_room_for(2 * (args.max_connections + args.max_hosts))
            .min(2 * args.max_connections)
            / 2,
        max_per_address: args.max_per_address,
        bytes_per_second: args.max_rate.saturating_mul(1000),
    })
    .await?;
    let (line, file) = (format!("relay at {}\n", relay.name()), name_file.display());
    if let Err(error) = std::fs::write(&name_file, &line) {
        tracing::warn!("cannot write {file}: {error}");
    }
    let _ = writeln!(io::stderr(), "Whoever has the word in {file} can host here: arcade host --relay WORD");
    if !writes_to_journal() {
        let _ = io::stdout().write_all(line.as_bytes());
    }
    stop.await;
    Ok(())
}

/// systemd names the journal's stream by its device and inode. Other people read the journal.
#[cfg(unix)]
fn writes_to_journal() -> bool {
    let stdout = rustix::fs::fstat(io::stdout()).map(|stat| format!("{}:{}", stat.st_dev, stat.st_ino));
    stdout.is_ok_and(|stdout| std::env::var("JOURNAL_STREAM") == Ok(stdout))
}

#[cfg(not(unix))]
fn writes_to_journal() -> bool {
    false
}

fn host(text: &str) -> Result<String, &'static str> {
    let (text, advice) =
        (text.trim(), "give a name or an IPv4 address that others can reach, like relay.example.org");
    let Authority { host, .. } = Authority::parse(text, DEFAULT_PORT).map_err(|_| advice)?;
    match host.parse() {
        // iroh 1.4 hands such an address to TLS with its brackets, and fails.
        Ok(IpAddr::V6(_)) => {
            Err("a relay cannot be dialled by an IPv6 address; give a name that leads to it")
        }
        Ok(ip) if ip.is_unspecified() => Err(advice),
        _ if !text.eq_ignore_ascii_case(&host) => Err("give the host alone; the port is the one in --bind"),
        _ => Ok(host),
    }
}

fn ports(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let ends = text
        .split_once('-')
        .and_then(|(first, last)| first.trim().parse().ok().zip(last.trim().parse().ok()));
    let range = ends.filter(|&(first, last)| 0 < first && first < last).map(|(first, last)| first..=last);
    range.ok_or("give at least two ports, like 7880-7999")
}
