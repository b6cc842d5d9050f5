//! The flags that describe a server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use arcade_client::{DEFAULT_PORT, Doors, MAX_PASSWORD_BYTES, Password, Settings, Web};
use arcade_protocol::codec::{MAX_CLIENT_BYTES, MAX_COMMAND_BYTES};
use arcade_server::{Admission, Config, Limits};
use clap::value_parser;
use ipnet::IpNet;

use super::choices::Choices;
use super::outside::Outside;

pub(crate) const EVERYWHERE: IpAddr = IpAddr::V6(Ipv6Addr::UNSPECIFIED);
const USUAL_SSH_PORT: u16 = 2222;

#[derive(Clone, clap::Parser)]
#[command(about = None, next_help_heading = "Server")]
pub(crate) struct Flags {
    /// Where to listen. A port alone means every address; port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT", value_parser = socket_address)]
    #[arg(default_value_t = SocketAddr::new(EVERYWHERE, DEFAULT_PORT))]
    pub(super) bind: SocketAddr,
    /// Also let people play with nothing but `ssh -p PORT name@host`
    #[arg(long, value_name = "ADDR:PORT", value_parser = socket_address)]
    ssh: Option<SocketAddr>,
    #[command(flatten)]
    pub(crate) outside: Outside,
    /// Show this server to others on the LAN [default: `host` does, `serve` does not]
    #[arg(long, overrides_with = "no_announce")]
    announce: bool,
    /// Do not show it
    #[arg(long, overrides_with = "announce")]
    no_announce: bool,
    /// Serve no page for browsers
    #[arg(long)]
    no_web: bool,
    /// Let anyone in who can reach the server, with no invite, as `serve` always does
    #[arg(long)]
    open: bool,
    /// Ask everyone for this password. Other users of this machine can see a flag, but not the variable
    #[arg(long, value_name = "TEXT", env = "ARCADE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Type the password at a prompt
    #[arg(long)]
    ask_password: bool,
    /// A certificate chain in PEM form [default: one that the server makes and keeps]
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// That certificate's private key, in PEM form
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Take plain ws:// and HTTP only from this machine
    #[arg(long)]
    require_tls: bool,
    /// Let a web page at this origin, such as https://example.org, connect. Repeatable
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<String>,
    /// Believe X-Forwarded-For from this address or network, such as 10.0.0.0/8. Repeatable
    #[arg(long, value_name = "ADDR", value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Send every tick to everyone, as `arcade bench --every-tick` does
    #[arg(long, hide = true)]
    every_tick: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// Connections in all
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = usual().connections)]
    max_connections: u32,
    /// Connections from one IPv4 address or IPv6 /64
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = usual().per_address)]
    max_per_address: u32,
    /// Rooms
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = usual().rooms)]
    max_rooms: u32,
    /// People without a seat, in one room
    #[arg(long, value_name = "N", default_value_t = usual().spectators)]
    max_spectators: u32,
    /// Bytes in one message; only a Life board takes more than 4096
    #[arg(long, value_name = "N", default_value_t = usual().message_bytes)]
    #[arg(value_parser = value_parser!(u32).range(MAX_CLIENT_BYTES as i64..=MAX_COMMAND_BYTES as i64))]
    max_message_size: u32,
    /// Messages a second from one connection
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = usual().messages_per_second)]
    max_message_rate: u32,
    /// Chat lines a minute from one person
    #[arg(long, value_name = "N", value_parser = at_least(1), default_value_t = usual().chats_per_minute)]
    max_chat_rate: u32,
    /// Time for each step of connecting: the request, then the hello
    #[arg(long, value_name = "SECONDS", value_parser = at_least(1))]
    #[arg(default_value_t = usual().handshake.as_secs() as u32)]
    handshake_timeout: u32,
    /// Time without a message or an answer to a ping
    #[arg(long, value_name = "SECONDS", value_parser = at_least(2))]
    #[arg(default_value_t = usual().idle.as_secs() as u32)]
    idle_timeout: u32,
}

impl Flags {
    /// Prompts if `--ask-password` was given. Call it before anything else takes the terminal.
    pub(crate) fn ask_password(&mut self) -> anyhow::Result<()> {
        if std::mem::take(&mut self.ask_password) {
            let typed = rpassword::prompt_password("Password for this server: ").ok();
            self.password = Some(typed.context("cannot ask for a password here; set ARCADE_PASSWORD")?);
        }
        Ok(())
    }

    /// `is_attended` is for a host with a screen, whose remembered answers apply.
    pub(super) fn doors(
        &self,
        settings: &Settings,
        chosen: Choices,
        is_attended: bool,
    ) -> anyhow::Result<Doors> {
        // Checked here and not by clap, whose errors repeat the value.
        if let Some(password) = &self.password {
            ensure!(!password.is_empty(), "the password is empty; give one, or unset ARCADE_PASSWORD");
            ensure!(
                password.len() <= MAX_PASSWORD_BYTES,
                "a password has at most {MAX_PASSWORD_BYTES} bytes"
            );
        }
        let (relay, tunnel) = self.outside.agreed(settings, &chosen, is_attended, self.is_local())?;
        let wants_announcing = self.announce || (is_attended && !self.no_announce && !chosen.unannounced);
        Ok(Doors {
            relay,
            tunnel,
            stun: settings.stun.clone(),
            is_announced: wants_announcing && !self.is_local() && arcade_net::nearby::is_allowed(),
            has_ssh: self.ssh.is_some() || chosen.ssh,
            password: self.password.clone().or(chosen.password).map(Password),
        })
    }

    pub(super) fn is_local(&self) -> bool {
        self.bind.ip().to_canonical().is_loopback()
    }

    pub(super) fn web(&self) -> Option<Web> {
        (!self.no_web).then_some(if self.require_tls { Web::Https } else { Web::Http })
    }

    /// Where to try the SSH door, and where if that fails. One that no flag has placed goes beside the server.
    pub(super) fn ssh_places(&self) -> (SocketAddr, Option<SocketAddr>) {
        let beside = |port| SocketAddr::new(self.bind.ip(), port);
        match self.ssh {
            Some(given) => (given, None),
            None if self.bind.port() == 0 => (beside(0), None),
            None => (beside(USUAL_SSH_PORT), Some(beside(0))),
        }
    }

    pub(super) fn config(&self, folder: &Path, doors: &Doors, is_attended: bool) -> Config {
        let own_origin = self.outside.public_url.as_ref().zip(self.web()).map(|(url, web)| url.origin(web));
        Config {
            admission: match (is_attended, self.open) {
                (false, _) => Admission::Public,
                (true, true) => Admission::Open,
                (true, false) => Admission::ByInvite,
            },
            folder: folder.to_owned(),
            password: doors.password.clone().map(|Password(text)| text),
            certificate: self.tls_cert.clone().zip(self.tls_key.clone()),
            require_tls: self.require_tls,
            origins: self.allow_origin.iter().cloned().chain(own_origin).collect(),
            page: self.web().map(|_| super::page::page().into()),
            public_path: self.outside.public_url.as_ref().map(|url| url.path.clone()).unwrap_or_default(),
            public_link: self
                .outside
                .public_url
                .as_ref()
                .zip(self.web())
                .and_then(|(url, web)| url.link(web)),
            proxies: self.trusted_proxy.clone(),
            every_tick: self.every_tick,
            limits: self.limits.limits(),
        }
    }
}

impl Default for Flags {
    /// As if no flag had been given.
    fn default() -> Self {
        clap::Parser::parse_from(["arcade"])
    }
}

impl LimitFlags {
    fn limits(&self) -> Limits {
        Limits {
            connections: self.max_connections,
            per_address: self.max_per_address,
            rooms: self.max_rooms,
            spectators: self.max_spectators,
            message_bytes: self.max_message_size,
            messages_per_second: self.max_message_rate,
            chats_per_minute: self.max_chat_rate,
            handshake: Duration::from_secs(self.handshake_timeout.into()),
            idle: Duration::from_secs(self.idle_timeout.into()),
        }
    }
}

fn usual() -> Limits {
    Limits::default()
}

pub(crate) fn at_least(least: i64) -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(least..=1_000_000)
}

pub(crate) fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim();
    let at = |ip: IpAddr, port: &str| Some(SocketAddr::new(ip, port.parse().ok()?));
    let local = || at(Ipv4Addr::LOCALHOST.into(), text.strip_prefix("localhost:")?);
    let address = text.parse().ok().or_else(|| at(EVERYWHERE, text.strip_prefix(':').unwrap_or(text)));
    address
        .or_else(local)
        .ok_or("give an IP address and a port, like 127.0.0.1:7878 or [::1]:7878, or a port")
}

/// Browsers send an origin in lower case, with no path and no default port.
fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_host = |host: &str| !host.is_empty() && !host.contains(['/', '*', ' ']);
    match text.split_once("://").filter(|(_, host)| is_host(host)) {
        Some(("http", _)) => Ok(text.trim_end_matches(":80").to_owned()),
        Some(("https", _)) => Ok(text.trim_end_matches(":443").to_owned()),
        Some(_) => Ok(text),
        None => Err("an origin is a scheme and one host with no path, like https://example.org"),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse().map(|ip: IpAddr| ip.to_canonical().into()));
    network.map_err(|_| "give an IP address like 127.0.0.1, or a network like 10.0.0.0/8")
}

#[cfg(test)]
mod tests {
    use arcade_protocol::relay::Relay;

    use super::*;

    #[test]
    fn a_place_to_listen_is_an_address_with_a_port_or_only_a_port() {
        let read = |text| socket_address(text).ok().map(|address| address.to_string());
        let places = ["[::1]:0", "localhost:9", "2222", ":2222"].map(|text| read(text).unwrap());
        assert_eq!(places, ["[::1]:0", "127.0.0.1:9", "[::]:2222", "[::]:2222"]);
        assert_eq!(["", "::1", "10.0.0.1", "70000", "example.org:1"].map(read), [const { None }; 5]);
    }

    #[test]
    fn no_relay_is_used_and_nothing_announced_unless_it_was_asked_for() {
        let own = format!("relay://{0}@example.org:7879/{0}", "a".repeat(26));
        let doors = |flags: &str, setting: Option<(&str, &str)>, is_attended| {
            let mut settings = Settings::default();
            setting.into_iter().for_each(|(key, value)| {
                settings.set(arcade_client::Setting::find(key).unwrap(), value).unwrap()
            });
            let flags: Flags = clap::Parser::parse_from(format!("arcade {flags}").split_whitespace());
            flags.doors(&settings, Choices::default(), is_attended).unwrap()
        };
        let (always, kept) = (Some(("internet", "always")), Some(("relay", own.as_str())));
        for (flags, setting, is_attended, relay) in [
            ("", None, true, None),
            ("", always, true, Some(Relay::Public)),
            ("", always, false, None),
            ("", kept, false, Some(Relay::Own(own.parse().unwrap()))),
            ("--internet", kept, true, Some(Relay::Public)),
            ("--no-relay", kept, true, None),
            ("--bind 127.0.0.1:0", kept, false, None),
            ("--bind [::1]:0", always, true, None),
            ("--bind 127.0.0.1:0 --internet", None, true, Some(Relay::Public)),
        ] {
            assert_eq!(doors(flags, setting, is_attended).relay, relay, "{flags} {setting:?}");
        }
        for (flags, [attended, not]) in [
            ("", [true, false]),
            ("--announce", [true, true]),
            ("--no-announce", [false, false]),
            ("--announce --bind localhost:0", [false, false]),
        ] {
            let is_allowed = arcade_net::nearby::is_allowed();
            let announced = [true, false].map(|is_attended| doors(flags, None, is_attended).is_announced);
            assert_eq!(announced, [attended && is_allowed, not && is_allowed], "{flags}");
        }
    }

    #[test]
    fn an_origin_is_kept_as_a_browser_would_send_it() {
        assert_eq!(origin("HTTPS://Example.org:443/").unwrap(), "https://example.org");
        assert_eq!(origin("http://localhost:8080").unwrap(), "http://localhost:8080");
        assert!(
            ["example.org", "*", "https://*.org", "https://a.org/page"].iter().all(|o| origin(o).is_err())
        );
    }
}
