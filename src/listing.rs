//! `arcade rooms` and `arcade scores`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use arcade_client::{Address, Enquiry};
use arcade_net::nearby::Lookout;
use arcade_protocol::{PlayerResult, PlayerSummary, RoomSummary, Scores};
use jiff::Timestamp;
use jiff::tz::TimeZone;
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

pub(crate) const SCORES_EXAMPLES: &str = "\
Examples:
  arcade scores                   what was played or hosted on this machine
  arcade scores 192.168.1.7 --json";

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

#[derive(clap::Args)]
pub(crate) struct ScoresArgs {
    /// HOST, HOST:PORT, an invite, a link, or a ws:// or wss:// URL [default: this machine's own records]
    address: Vec<String>,
    #[command(flatten)]
    password: Password,
    /// Print what the server's /scores gives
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

pub(crate) async fn scores(args: ScoresArgs) -> anyhow::Result<()> {
    let scores = match (!args.address.is_empty()).then(|| address_in(&args.address)).transpose()? {
        Some(address) => enquiry(address, args.password)?.scores().await.map_err(anyhow::Error::msg)?,
        None => arcade_server::read_scores(home::files()?.data_folder())?,
    };
    print(&if args.json {
        serde_json::to_string(&scores)? + "\n"
    } else {
        scores_tables(&scores, &TimeZone::system())
    })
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

fn enquiry(address: Address, password: Password) -> anyhow::Result<Enquiry> {
    let ask = || io::stdin().is_terminal().then(|| rpassword::prompt_password("Password: ").ok())?;
    Ok(Enquiry::new(&password.added_to(home::launch()?), address, ask))
}

fn rooms_table(rooms: &[RoomSummary]) -> String {
    if rooms.is_empty() {
        return "no public rooms; make one with `arcade join ADDRESS --game GAME`\n".to_owned();
    }
    let player = |player: &PlayerSummary| {
        let note = if player.bot {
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

fn scores_tables(scores: &Scores, zone: &TimeZone) -> String {
    let when = |seconds| match Timestamp::from_second(seconds) {
        Ok(moment) => moment.to_zoned_datetime(zone.clone()).strftime("%Y-%m-%d %H:%M").to_string(),
        Err(_) => "-".to_owned(),
    };
    let mut sections = Vec::new();
    if !scores.ratings.is_empty() {
        let rows = scores.ratings.iter().map(|r| {
            [r.game.clone(), r.name.to_string(), r.rating.to_string(), r.won.to_string(), r.lost.to_string()]
        });
        sections.push(format!("Ratings\n{}", table(["GAME", "NAME", "RATING", "WON", "LOST"], rows)));
    }
    if !scores.head_to_head.is_empty() {
        let rows = scores.head_to_head.iter().map(|rivalry| {
            let ([one, other], [won, lost]) = (&rivalry.names, rivalry.wins);
            [rivalry.game.clone(), format!("{one} v {other}"), format!("{won}-{lost}")]
        });
        sections.push(format!("Head to head\n{}", table(["GAME", "PLAYERS", "WINS"], rows)));
    }
    for board in &scores.high_scores {
        let place = if board.offline { ", offline" } else { "" };
        let title = arcade_protocol::printable(&format!("{} ({}{place})", board.game, board.options));
        let rows = board
            .best
            .iter()
            .map(|best| [best.name.to_string(), best.score.to_string(), when(best.finished_at)]);
        sections.push(format!("High scores: {title}\n{}", table(["NAME", "SCORE", "WHEN"], rows)));
    }
    if !scores.matches.is_empty() {
        let rows = scores
            .matches
            .iter()
            .map(|past| [when(past.finished_at), past.game.clone(), result(&past.players)]);
        sections.push(format!("Latest matches\n{}", table(["WHEN", "GAME", "RESULT"], rows)));
    }
    if sections.is_empty() { "no match has been finished yet\n".to_owned() } else { sections.join("\n") }
}

fn result(players: &[PlayerResult]) -> String {
    let player = |player: &PlayerResult| {
        format!("{}{} {}", player.name, if player.bot { " (bot)" } else { "" }, player.score)
    };
    players.iter().map(player).collect::<Vec<_>>().join(", ")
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

    #[test]
    fn scores_show_only_the_tables_that_have_rows() {
        let scores = from_value(json!({
            "ratings": [], "head_to_head": [], "matches": [],
            "high_scores": [{"game": "maze", "options": {"balls": 4}, "offline": true,
                "best": [{"name": "ana", "score": 120, "finished_at": 86_400}]}],
        }));
        assert_eq!(
            scores_tables(&scores.unwrap(), &TimeZone::UTC),
            "High scores: maze (balls=4, offline)\nNAME  SCORE  WHEN\nana   120    1970-01-02 00:00\n"
        );
    }
}
