//! `arcade scores`.

use anyhow::Context;
use arcade_client::{Journal, Words};
use arcade_protocol::evening::PastCup;
use arcade_protocol::group::Season;
use arcade_protocol::{PlayerResult, Scores};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::listing::enquiry;
use crate::play::{Password, address_in};
use crate::table::table;
use crate::{home, print};

pub(crate) const SCORES_EXAMPLES: &str = "\
Examples:
  arcade scores                   what was hosted here, and what you played anywhere
  arcade scores 192.168.1.7 --json";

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

/// Only this machine's own have more than `/scores` gives.
#[derive(Default, serde::Serialize)]
struct Records {
    #[serde(flatten)]
    scores: Scores,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cups: Vec<PastCup>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    seasons: Vec<Season>,
    #[serde(skip_serializing_if = "Journal::is_empty")]
    elsewhere: Journal,
}

pub(crate) async fn scores(args: ScoresArgs) -> anyhow::Result<()> {
    let records = if args.address.is_empty() {
        own_records()?
    } else {
        let scores = enquiry(address_in(&args.address)?, args.password)?.scores().await;
        Records { scores: scores.map_err(anyhow::Error::msg)?, ..Records::default() }
    };
    print(&if args.json {
        serde_json::to_string(&records)? + "\n"
    } else {
        tables(&records, &TimeZone::system())
    })
}

fn own_records() -> anyhow::Result<Records> {
    let files = home::files()?;
    let (scores, history) =
        (arcade_server::read_scores(files.data_folder())?, arcade_server::read_history(files.data_folder())?);
    Ok(Records {
        scores,
        cups: history.cups,
        seasons: history.seasons,
        elsewhere: Journal::read(&files).context("cannot read played.jsonl")?,
    })
}

fn tables(Records { scores, cups, seasons, elsewhere }: &Records, zone: &TimeZone) -> String {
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
    sections.extend(seasons.iter().filter(|season| !season.table.is_empty()).map(season_table));
    sections.extend(cups.iter().map(|cup| cup_table(&format!("Cup of {}", when(cup.finished_at)), cup)));
    if !elsewhere.matches.is_empty() {
        let rows = elsewhere.matches.iter().map(|played| {
            [
                when(played.what.finished_at),
                played.server.clone(),
                played.what.game.clone(),
                result(&played.what.players),
            ]
        });
        sections.push(format!(
            "Your matches on servers that you joined\n{}",
            table(["WHEN", "SERVER", "GAME", "RESULT"], rows)
        ));
    }
    for played in &elsewhere.cups {
        sections.push(cup_table(
            &format!("Cup of {} on {}", when(played.what.finished_at), played.server),
            &played.what,
        ));
    }
    if sections.is_empty() { "no match has been finished yet\n".to_owned() } else { sections.join("\n") }
}

fn season_table(Season { number, champion, table: rows, .. }: &Season) -> String {
    let crown = champion.as_ref().map(|name| format!(", champion {name}")).unwrap_or_default();
    let rows = rows
        .iter()
        .map(|row| [row.name.to_string(), row.cups.to_string(), row.won.to_string(), row.points.to_string()]);
    format!("Season {number}{crown}\n{}", table(["NAME", "CUPS", "WON", "POINTS"], rows))
}

fn cup_table(title: &str, cup: &PastCup) -> String {
    let words = Words::new("en");
    let rows = cup.table.iter().map(|row| {
        let award = row.award.as_ref().map(|award| words.award(award));
        [row.place.to_string(), row.name.to_string(), row.points.to_string(), award.unwrap_or_default()]
    });
    let title = arcade_protocol::printable(&format!("{title}: {}", cup.games.join(", ")));
    format!("{title}\n{}", table(["PLACE", "NAME", "POINTS", "AWARD"], rows))
}

fn result(players: &[PlayerResult]) -> String {
    let player = |player: &PlayerResult| {
        let is_ahead = players.iter().filter(|other| other.score >= player.score).count() == 1;
        let (bot, won) =
            (if player.bot { " (bot)" } else { "" }, if player.won && !is_ahead { " (won)" } else { "" });
        format!("{}{bot} {}{won}{}", player.name, player.score, if player.left { " (forfeit)" } else { "" })
    };
    players.iter().map(player).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn scores_show_only_the_tables_that_have_rows() {
        let scores = from_value(json!({
            "ratings": [], "head_to_head": [], "matches": [],
            "high_scores": [{"game": "maze", "options": {"balls": 4}, "offline": true,
                "best": [{"name": "ana", "score": 120, "finished_at": 86_400}]}],
        }));
        assert_eq!(
            tables(&Records { scores: scores.unwrap(), ..Records::default() }, &TimeZone::UTC),
            "High scores: maze (balls=4, offline)\nNAME  SCORE  WHEN\nana   120    1970-01-02 00:00\n"
        );
    }
}
