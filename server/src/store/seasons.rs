//! The group's table across cups, and its crown.

use arcade_protocol::Name;
use arcade_protocol::group::{Season, SeasonStanding};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::errand::FinishedCup;
use super::read::{all, name};
use crate::identity::PlayerId;

const SEASONS_LISTED: u32 = 20;
const PLAYERS_LISTED: u32 = 30;
const WITH_CHAMPIONS: &str = "
    SELECT number, began_at, champion, name FROM seasons
    LEFT JOIN season_players ON (season, player) = (number, champion) ORDER BY number DESC LIMIT ?";

/// The champion keeps the crown until someone with a record finishes a cup above them. A cup against bots counts for nothing.
pub(super) fn add_cup(db: &Connection, cup: &FinishedCup, now: i64) -> Result<()> {
    let people = Vec::from_iter(cup.table.iter().filter_map(|(player, row)| Some(((*player)?, row))));
    if people.len() < 2 {
        return Ok(());
    }
    db.execute("INSERT INTO seasons SELECT 1, ?, NULL WHERE NOT EXISTS (SELECT 1 FROM seasons)", [now])?;
    for (player, row) in &people {
        let sql = "INSERT INTO season_players VALUES ((SELECT max(number) FROM seasons), ?1, ?2, 1, ?3, ?4)
                   ON CONFLICT DO UPDATE SET name = ?2, cups = cups + 1, won = won + ?3, points = points + ?4";
        db.prepare_cached(sql)?.execute(params![player.0, row.name.as_str(), row.place == 1, row.points])?;
    }
    let is_beaten =
        |holder| people.iter().any(|(player, row)| *player == holder && row.place > people[0].1.place);
    if champion(db)?.is_none_or(|(holder, _)| is_beaten(holder)) {
        db.execute(
            "UPDATE seasons SET champion = ? WHERE number = (SELECT max(number) FROM seasons)",
            [people[0].0.0],
        )?;
    }
    Ok(())
}

/// Does nothing while the present one has had no cup.
pub(super) fn begin(db: &Connection, now: i64) -> Result<usize> {
    let sql = "INSERT INTO seasons SELECT season + 1, ?, NULL FROM season_players
               WHERE season = (SELECT max(number) FROM seasons) LIMIT 1";
    db.execute(sql, [now])
}

pub(super) fn champion(db: &Connection) -> Result<Option<(PlayerId, Name)>> {
    let crowned = db.query_row(WITH_CHAMPIONS, [1], |row| {
        Ok(row.get::<_, Option<_>>(2)?.map(PlayerId).zip(row.get::<_, Option<String>>(3)?.map(Name::from)))
    });
    crowned.optional().map(Option::flatten)
}

/// Newest first.
pub(super) fn listed(db: &Connection) -> Result<Vec<Season>> {
    all(db, WITH_CHAMPIONS, [SEASONS_LISTED], |row| {
        let sql = "SELECT name, cups, won, points FROM season_players WHERE season = ? ORDER BY won DESC, points DESC LIMIT ?";
        let number = row.get(0)?;
        let table = all(db, sql, [number, PLAYERS_LISTED], |row| {
            Ok(SeasonStanding {
                name: name(row, 0)?,
                cups: row.get(1)?,
                won: row.get(2)?,
                points: row.get(3)?,
            })
        })?;
        Ok(Season {
            number,
            began_at: row.get(1)?,
            champion: row.get::<_, Option<String>>(3)?.map(Name::from),
            table,
        })
    })
}
