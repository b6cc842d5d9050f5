//! What the user has played on other people's servers, one line of JSON for each match or cup.

use std::collections::HashSet;
use std::io;

use arcade_protocol::PastMatch;
use arcade_protocol::evening::PastCup;
use serde::{Deserialize, Serialize};

use crate::storage::Storage;

const FILE: &str = "played.jsonl";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;
const MATCHES_LISTED: usize = 50;
const CUPS_LISTED: usize = 20;

/// Newest first.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Journal {
    pub matches: Vec<Played<PastMatch>>,
    pub cups: Vec<Played<PastCup>>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Played<T> {
    pub server: String,
    #[serde(flatten)]
    pub what: T,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Match(PastMatch),
    /// With its id, since a client that comes back to a podium sees it again.
    Cup(u32, PastCup),
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    server: String,
    #[serde(flatten)]
    entry: Entry,
}

impl Journal {
    /// A line that is damaged, or from a newer arcade, is passed over and left in the file.
    pub fn read(storage: &dyn Storage) -> io::Result<Self> {
        let bytes = match storage.read(&storage.own_file(FILE), MAX_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read?,
        };
        let (text, mut journal, mut cups) =
            (String::from_utf8_lossy(&bytes), Self::default(), HashSet::new());
        let lines = text.lines().rev().filter_map(|line| serde_json::from_str::<Line>(line).ok());
        for Line { server, entry, .. } in lines.filter(|line| line.version == VERSION) {
            let server = arcade_protocol::printable(&server);
            match entry {
                Entry::Match(what) if journal.matches.len() < MATCHES_LISTED => {
                    journal.matches.push(Played { server, what })
                }
                Entry::Cup(id, what) if journal.cups.len() < CUPS_LISTED && cups.insert(id) => {
                    journal.cups.push(Played { server, what });
                }
                _ => {}
            }
        }
        Ok(journal)
    }

    pub fn is_empty(&self) -> bool {
        self.matches.is_empty() && self.cups.is_empty()
    }
}

impl Entry {
    pub(crate) fn write(self, server: String, storage: &dyn Storage) -> io::Result<()> {
        storage.append(
            &storage.own_file(FILE),
            &serde_json::to_string(&Line { version: VERSION, server, entry: self })?,
        )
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
        let (storage, newer) = (Memory::default(), played.replace(r#""version":1"#, r#""version":2"#));
        storage.put(FILE, [cup, &cup[..40], &newer, played, cup].join("\r\n"));
        let Journal { matches, cups } = Journal::read(&storage).unwrap();
        assert_eq!(
            (matches.len(), matches[0].server.as_str(), matches[0].what.players[0].score),
            (1, "b:2", 7)
        );
        assert_eq!((cups.len(), cups[0].what.table[0].points), (1, 10));

        storage.put(FILE, "");
        Entry::Match(matches[0].what.clone()).write("b:2".into(), &storage).unwrap();
        assert_eq!(storage.get(FILE).unwrap(), format!("{played}\n").as_bytes());
    }
}
