//! `arcade admin`: one question to a running server, and its answer.

mod exchange;
#[cfg_attr(windows, path = "pipe.rs")]
mod socket;

use anyhow::anyhow;
use arcade_protocol::Name;
use arcade_server::{Action, Server, Usage, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub(crate) use self::exchange::AdminSocket;
use crate::table::table;
use crate::{home, print};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade admin list
  arcade admin top
  arcade admin mute ana
  arcade admin ban 198.51.100.7
  arcade admin ban ana --port 7879
  arcade admin forget ana

Run it as the server's user, with the server's ARCADE_HOME.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to do
    #[arg(value_enum, ignore_case = true)]
    action: Verb,
    /// To whom: a name or an address, as `list` shows them
    #[arg(required_if_eq_any = ["kick", "mute", "unmute", "ban", "unban", "forget"].map(|verb| ("action", verb)))]
    name: Option<String>,
    /// The server's port [default: that of the only one running]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print `list` or `top` as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verb {
    /// Show who is here, who was lately, and who is banned
    List,
    /// Show the addresses that are using the most of the server
    Top,
    /// Disconnect someone, who may come back
    Kick,
    /// Silence someone's chat, and newcomers from their address, until the server stops
    Mute,
    /// Let them chat again
    Unmute,
    /// Disconnect someone and all at their address, and keep them out for good
    Ban,
    /// Lift a ban
    Unban,
    /// Take someone out of the scores, and off a host's list of guests
    Forget,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    List,
    Top,
    Moderate(Action, String),
}

/// What was asked for, or why the server could not comply.
type Answer = Result<Value, String>;

pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    let files = home::files()?;
    let ask = async |request| {
        exchange::ask(files.data_folder(), args.port, &request).await?.map_err(|why| anyhow!(why))
    };
    let (action, done) = match args.action {
        Verb::List if args.json => return print(&format!("{}\n", ask(Request::List).await?)),
        Verb::List => return print(&listing(&serde_json::from_value::<Vec<_>>(ask(Request::List).await?)?)),
        Verb::Top if args.json => return print(&format!("{}\n", ask(Request::Top).await?)),
        Verb::Top => return print(&top(&serde_json::from_value::<Vec<_>>(ask(Request::Top).await?)?)),
        Verb::Kick => (Action::Kick, "kicked"),
        Verb::Mute => (Action::Mute, "muted"),
        Verb::Unmute => (Action::Unmute, "unmuted"),
        Verb::Ban => (Action::Ban, "banned"),
        Verb::Unban => (Action::Unban, "unbanned"),
        Verb::Forget => (Action::Forget, "forgot"),
    };
    let name = args.name.unwrap_or_default();
    ask(Request::Moderate(action, name.clone())).await?;
    print(&format!("{done} {}\n", arcade_protocol::printable(name.trim())))
}

async fn answer(server: &Server, request: Request) -> Answer {
    let answer = match request {
        Request::List => server.visitors().await.map(|visitors| json!(visitors)),
        Request::Top => server.busiest().await.map(|busiest| json!(busiest)),
        Request::Moderate(action, name) => server.moderate(action, name).await.map(|()| json!([])),
    };
    answer.map_err(|error| error.to_string())
}

fn listing(visitors: &[Visitor]) -> String {
    if visitors.is_empty() {
        return "nobody is here, and nobody is banned\n".to_owned();
    }
    let row = |visitor: &Visitor| {
        let state = match (visitor.banned, visitor.connected, visitor.seconds_since_seen) {
            (true, ..) => "banned".to_owned(),
            (_, true, _) => "connected".to_owned(),
            (.., Some(seconds @ ..120)) => format!("seen {seconds} s ago"),
            (.., Some(seconds @ ..7200)) => format!("seen {} min ago", seconds / 60),
            (.., Some(seconds)) => format!("seen {} h ago", seconds / 3600),
            (.., None) => "away".to_owned(),
        };
        [
            visitor.name.to_string(),
            visitor.address.map_or("-".to_owned(), |address| address.to_string()),
            visitor.room.map_or("-".to_owned(), String::from),
            state + if visitor.muted { ", muted" } else { "" },
        ]
    };
    table(["NAME", "ADDRESS", "ROOM", "STATE"], visitors.iter().map(row))
}

fn top(busiest: &[Usage]) -> String {
    if busiest.is_empty() {
        return "nobody has used the server lately\n".to_owned();
    }
    let row = |usage: &Usage| {
        [
            usage.address.to_string(),
            format!("{:.1}%{}", usage.core_pct, if usage.slowed { ", slowed" } else { "" }),
            format!("{} KB/s", usage.bytes_to_others_per_s / 1000),
            usage.connections.to_string(),
            usage.rooms.to_string(),
            usage.names.iter().map(Name::as_str).collect::<Vec<_>>().join(", "),
        ]
    };
    table(["ADDRESS", "CORE", "TO OTHERS", "CONNECTIONS", "ROOMS", "NAMES"], busiest.iter().map(row))
}
