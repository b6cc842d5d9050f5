//! `arcade rooms`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use arcade_client::{Address, Enquiry};
use arcade_net::nearby::Lookout;
use arcade_protocol::{PlayerSummary, RoomSummary};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use crate::play::{Password, address_in};
use crate::table::table;
use crate::{home, print};

pub(crate) const ROOMS_EXAMPLES: &str = "\
Examples:
  arcade rooms 192.168.1.7
  arcade rooms --nearby
  arcade rooms wss://example.org/arcade --json";

/// Long enough for the question to be asked twice.
const LOOKING_TIME: Duration = Duration::from_millis(1600);

#[derive(clap::Args)]
pub(crate) struct RoomsArgs {
    /// HOST, HOST:PORT, an invite, a link, or a ws:// or wss:// URL
    #[arg(required_unless_present = "nearby")]
    address: Vec<String>,
    #[command(flatten)]
    password: Password,
    /// List the servers that are announced on this network
    #[arg(long, conflicts_with = "address")]
    nearby: bool,
    /// Print what the server's /rooms gives, or each nearby server's name and address
    #[arg(long)]
    json: bool,
}

pub(crate) async fn rooms(args: RoomsArgs) -> anyhow::Result<()> {
    if args.nearby {
        return nearby(args.json).await;
    }
    let rooms =
        enquiry(address_in(&args.address)?, args.password)?.rooms().await.map_err(anyhow::Error::msg)?;
    print(&if args.json { serde_json::to_string(&rooms)? + "\n" } else { rooms_table(&rooms) })
}

async fn nearby(json: bool) -> anyhow::Result<()> {
    let mut lookout = Lookout::new().map_err(|why| anyhow::anyhow!("cannot look for servers: {why}"))?;
    let (mut servers, end) = (Vec::new(), Instant::now() + LOOKING_TIME);
    while let Ok(found) = timeout_at(end, lookout.next()).await {
        servers = found;
    }
    let rows = servers.iter().map(|(name, at)| [name.to_string(), Address::invite(*at, None).to_string()]);
    print(&match json {
        true => {
            Value::from_iter(rows.map(|[name, address]| json!({"name": name, "address": address})))
                .to_string()
                + "\n"
        }
        false if servers.is_empty() => "no server is announced on this network\n".to_owned(),
        false => table(["NAME", "ADDRESS"], rows),
    })
}

pub(crate) fn enquiry(address: Address, password: Password) -> anyhow::Result<Enquiry> {
    let ask = || io::stdin().is_terminal().then(|| rpassword::prompt_password("Password: ").ok())?;
    let files = home::files()?;
    Ok(Enquiry::new(&password.added_to(home::launch(&files)), home::network(files), address, ask))
}

fn rooms_table(rooms: &[RoomSummary]) -> String {
    if rooms.is_empty() {
        return "no public rooms; make one with `arcade join ADDRESS --game GAME`\n".to_owned();
    }
    let player = |player: &PlayerSummary| {
        let note = if player.left {
            " (forfeit)"
        } else if player.bot {
            " (bot)"
        } else if player.connected {
            ""
        } else {
            " (away)"
        };
        format!("{}{note} {}", player.name, player.score)
    };
    let rows = rooms.iter().map(|room| {
        [
            room.code.to_string(),
            room.game.clone(),
            room.phase.to_string(),
            format!("{}/{}", room.players.len(), room.seats),
            room.spectators.to_string(),
            room.players.iter().map(player).collect::<Vec<_>>().join(", "),
        ]
    });
    table(["CODE", "GAME", "PHASE", "SEATS", "WATCHING", "PLAYERS"], rows)
}

#[cfg(test)]
mod tests {
    use serde_json::from_value;

    use super::*;

    #[test]
    fn rooms_show_who_plays_and_who_is_away() {
        let player =
            |name, bot, connected| json!({"name": name, "score": 3, "bot": bot, "connected": connected});
        let rooms: Vec<_> = from_value(json!([{
            "code": "K7QM2X", "game": "maze", "phase": "playing", "tick": 9, "spectators": 1, "seats": 4,
            "players": [player("ana", false, true), player("bo", false, false), player("Ada", true, true)],
        }]))
        .unwrap();
        assert_eq!(
            rooms_table(&rooms),
            "CODE    GAME  PHASE    SEATS  WATCHING  PLAYERS\n\
             K7QM2X  maze  playing  3/4    1         ana 3, bo (away) 3, Ada (bot) 3\n"
        );
    }
}
