//! `arcade admin`: one question to a running server, and its answer.

#[cfg_attr(not(unix), path = "no_socket.rs")]
mod socket;

use anyhow::anyhow;
use arcade_server::{Action, Server, Visitor};
use serde::{Deserialize, Serialize};

pub(crate) use self::socket::AdminSocket;
use crate::table::table;
use crate::{home, print};

pub(crate) const EXAMPLES: &str = "\
Examples:
  arcade admin list
  arcade admin mute ana
  arcade admin ban ana --port 7879

Run it as the server's user, with the server's ARCADE_HOME.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to do
    #[arg(value_enum, ignore_case = true)]
    action: Verb,
    /// To whom, as `list` shows them
    #[arg(required_if_eq_any = ["kick", "mute", "unmute", "ban", "unban"].map(|verb| ("action", verb)))]
    name: Option<String>,
    /// The server's port [default: that of the only one running]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verb {
    /// Show who is here, and who is banned
    List,
    /// Disconnect someone, who may come back
    Kick,
    /// Silence someone's chat until the server stops
    Mute,
    /// Let them chat again
    Unmute,
    /// Disconnect someone, and keep them and their address out for good
    Ban,
    /// Lift a ban
    Unban,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    List,
    Moderate(Action, String),
}

/// The visitors, if they were asked for, or why the server could not comply.
type Answer = Result<Vec<Visitor>, String>;

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let files = home::files()?;
    let ask = |request| socket::ask(files.data_folder(), args.port, &request)?.map_err(|why| anyhow!(why));
    let (action, done) = match args.action {
        Verb::List if args.json => return print(&(serde_json::to_string(&ask(Request::List)?)? + "\n")),
        Verb::List => return print(&listing(&ask(Request::List)?)),
        Verb::Kick => (Action::Kick, "kicked"),
        Verb::Mute => (Action::Mute, "muted"),
        Verb::Unmute => (Action::Unmute, "unmuted"),
        Verb::Ban => (Action::Ban, "banned"),
        Verb::Unban => (Action::Unban, "unbanned"),
    };
    let name = args.name.unwrap_or_default();
    ask(Request::Moderate(action, name.clone()))?;
    print(&format!("{done} {}\n", arcade_protocol::printable(name.trim())))
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only a Unix socket brings requests"))]
async fn answer(server: &Server, request: Request) -> Answer {
    let answer = match request {
        Request::List => server.visitors().await,
        Request::Moderate(action, name) => server.moderate(action, name).await.map(|()| Vec::new()),
    };
    answer.map_err(|error| error.to_string())
}

fn listing(visitors: &[Visitor]) -> String {
    if visitors.is_empty() {
        return "nobody is here, and nobody is banned\n".to_owned();
    }
    let row = |visitor: &Visitor| {
        let state = match (visitor.banned, visitor.connected) {
            (true, _) => "banned",
            (_, true) => "connected",
            (_, false) => "away",
        };
        [
            visitor.name.to_string(),
            visitor.address.map_or("-".to_owned(), |address| address.to_string()),
            visitor.room.map_or("-".to_owned(), String::from),
            state.to_owned() + if visitor.muted { ", muted" } else { "" },
        ]
    };
    table(["NAME", "ADDRESS", "ROOM", "STATE"], visitors.iter().map(row))
}
