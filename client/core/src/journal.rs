//! The user's copy of what other people's servers have recorded of them, one line of JSON for each match or cup.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;

use arcade_protocol::PastMatch;
use arcade_protocol::evening::{self, PastCup};
use serde::{Deserialize, Serialize};

use crate::storage::Storage;

const FILE: &str = "played.jsonl";
const VERSION: u32 = 2;
const MAX_BYTES: u64 = 64 << 20;
const MATCHES_LISTED: usize = 50;
const CUPS_LISTED: usize = 20;

/// Newest first.
#[derive(Debug, Default, Serialize)]
pub struct Journal {
    pub matches: Vec<Played<PastMatch>>,
    pub cups: Vec<Played<PastCup>>,
}

#[derive(Debug, Serialize)]
pub struct Played<T> {
    pub server: String,
    #[serde(flatten)]
    pub what: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Match(PastMatch),
    /// With its id.
    Cup(i64, PastCup),
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    server: String,
    /// Of a match, from format 2 on.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<i64>,
    #[serde(flatten)]
    entry: Entry,
}

/// Whether it is a cup, its id, and its date, which tells one server's ids from another's.
type Key = (bool, i64, Option<i64>);

impl Journal {
    pub fn read(storage: &dyn Storage) -> io::Result<Self> {
        let (mut journal, mut seen) = (Self::default(), HashSet::new());
        for line in
            lines(storage)?.into_iter().rev().filter(|line| line.key().is_none_or(|key| seen.insert(key)))
        {
            let server = arcade_protocol::printable(&line.server);
            match line.entry {
                Entry::Match(what) => journal.matches.push(Played { server, what }),
                Entry::Cup(_, what) => journal.cups.push(Played { server, what }),
            }
        }
        // What was missed is added late.
        journal.matches.sort_by_key(|played| Reverse(played.what.finished_at));
        journal.cups.sort_by_key(|played| Reverse(played.what.finished_at));
        journal.matches.truncate(MATCHES_LISTED);
        journal.cups.truncate(CUPS_LISTED);
        Ok(journal)
    }

    pub fn is_empty(&self) -> bool {
        self.matches.is_empty() && self.cups.is_empty()
    }
}

/// Adds those of a server's records that are not there yet.
pub(crate) fn add(server: &str, played: evening::Played, storage: &dyn Storage) -> io::Result<()> {
    if played == evening::Played::default() {
        return Ok(());
    }
    let mut known: HashSet<_> = lines(storage)?.iter().map(Line::key).collect();
    let matches = played.matches.into_iter().rev().map(|filed| (Some(filed.id), Entry::Match(filed.record)));
    let cups = played.cups.into_iter().rev().map(|filed| (None, Entry::Cup(filed.id, filed.record)));
    let lines = matches.chain(cups).map(|(id, entry)| Line {
        version: VERSION,
        server: server.to_owned(),
        id,
        entry,
    });
    let mut new = lines.filter(|line| known.insert(line.key()));
    new.try_for_each(|line| storage.append(&storage.own_file(FILE), &serde_json::to_string(&line)?))
}

/// A line that is damaged, or from a newer arcade, is passed over and left in the file.
fn lines(storage: &dyn Storage) -> io::Result<Vec<Line>> {
    let bytes = match storage.read(&storage.own_file(FILE), MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let lines =
        bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
    Ok(lines.filter(|line| (1..=VERSION).contains(&line.version)).collect())
}

impl Line {
    fn key(&self) -> Option<Key> {
        match &self.entry {
            Entry::Match(played) => Some((false, self.id?, Some(played.finished_at))),
            // In format 1 a cup's id was a random number, and it was dated anew each time that its podium was seen.
            Entry::Cup(id, cup) => Some((true, *id, (self.version > 1).then_some(cup.finished_at))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::Memory;

    #[test]
    fn format_1_is_read_past_damaged_and_newer_lines_and_a_cup_counts_once() {
        let cup = r#"{"version":1,"server":"a:1","cup":[7,{"finished_at":9,"games":["maze"],"table":[{"name":"ana","member":null,"place":1,"points":10,"gained":10,"award":{"code":"wins","count":2,"game":null}}]}]}"#;
        let played = r#"{"version":1,"server":"b:2","match":{"game":"pong","options":{"points":"7"},"finished_at":5,"players":[{"name":"ana","score":7,"bot":false,"won":true}]}}"#;
        let (storage, newer) = (Memory::default(), played.replace(r#""version":1"#, r#""version":3"#));
        storage.put(FILE, [cup, &cup[..40], &newer, played, cup].join("\r\n"));
        let Journal { matches, cups } = Journal::read(&storage).unwrap();
        assert_eq!(
            (matches.len(), matches[0].server.as_str(), matches[0].what.players[0].score),
            (1, "b:2", 7)
        );
        assert_eq!((cups.len(), cups[0].what.table[0].points), (1, 10));
    }

    #[test]
    fn a_record_that_comes_twice_is_kept_once_and_one_that_comes_late_takes_its_place() {
        let storage = Memory::default();
        let tell = |ids: &[i64]| {
            let record = |id| PastMatch {
                game: "pong".into(),
                options: Default::default(),
                finished_at: id,
                players: Vec::new(),
            };
            let matches =
                ids.iter().map(|&id| evening::Filed { id, private: false, record: record(id) }).collect();
            add("a:1", evening::Played { matches, cups: Vec::new() }, &storage).unwrap();
        };
        tell(&[3]);
        let line = r#"{"version":2,"server":"a:1","id":3,"match":{"game":"pong","options":{},"finished_at":3,"players":[]}}"#;
        assert_eq!(storage.get(FILE).unwrap(), format!("{line}\n").as_bytes());
        tell(&[3, 2, 1]);
        tell(&[2]);
        let listed = Journal::read(&storage).unwrap().matches;
        assert_eq!(Vec::from_iter(listed.iter().map(|played| played.what.finished_at)), [3, 2, 1]);
        assert_eq!(lines(&storage).unwrap().len(), 3);
    }
}
