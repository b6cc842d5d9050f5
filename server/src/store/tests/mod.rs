mod file;
mod records;

use std::fs;

use arcade_protocol::evening::{Career, CupStanding, PastCup};
use arcade_protocol::{Name, Options, PlayerResult, Receipt};
use tempfile::TempDir;

use super::errand::{FinishedCup, FinishedMatch, KeptRoom, Participant};
use super::*;
use crate::identity::{PlayerId, RoomId};

const FORMAT_1: &[u8] = include_bytes!("../format-1.db");
const PORT: u16 = 7777;

/// A player is told apart by the number, whatever the name. Number 0 has no identity, like a bot.
type Score<'a> = (u8, &'a str, i32);

/// The real tables and queries, with no disk and no threads.
pub(crate) struct MemoryStore(Ledger);

impl MemoryStore {
    pub(crate) fn new() -> Self {
        Self(Ledger::new(":memory:".into(), Some(PORT)))
    }

    pub(crate) fn recall(&mut self, needs_invite: bool) -> Memory {
        self.0.recall(needs_invite, 0)
    }

    pub(crate) fn run(&mut self, errand: Errand) -> Answer {
        match errand {
            Errand::Keep(changes) => {
                self.0.add(changes, 0);
                Answer::Kept(self.0.commit(0).unwrap())
            }
            Errand::Played(link, player) => Answer::Reply(
                link,
                ServerMessage::Played(self.0.with(|db| history::played(db, player)).unwrap()),
            ),
            _ => panic!("not an errand that these tests make"),
        }
    }

    pub(crate) fn records(&mut self) -> (Scores, History) {
        self.0.with(|db| Ok((read::scores(db, false, None)?, history::history(db, false, None)?))).unwrap()
    }
}

impl Store {
    async fn save(&self, finished: FinishedMatch) -> Result<Receipt, Notice> {
        Ok(self.keep(Changes { results: vec![finished], ..Changes::default() }).await?.pop().unwrap().receipt)
    }

    async fn keep_room(&self, key: i64, state: Option<&str>) -> Result<Vec<Saved>, Notice> {
        let room = state.map(|state| KeptRoom {
            code: "K7QM2X".into(),
            needs_invite: Some(false),
            state: state.into(),
        });
        self.keep(Changes { rooms: vec![(key, room)], ..Changes::default() }).await
    }
}

fn kept(folder: &TempDir, port: u16) -> Vec<String> {
    let memory = Store::start(folder.path(), Some(port)).unwrap().recall(false);
    memory.rooms.into_iter().map(|(_, room)| room.state).collect()
}

fn record(game: &'static str, lines: &[Score<'_>]) -> FinishedMatch {
    let entry = |&(id, name, score): &Score<'_>| Participant {
        result: PlayerResult {
            name: Name::from(name.to_owned()),
            score,
            bot: name == "bot",
            won: lines.iter().filter(|line| line.2 >= score).count() == 1,
            left: false,
        },
        player: (id > 0).then_some(PlayerId([id; 16])),
        earned: name != "bot",
    };
    let participants: Vec<_> = lines.iter().map(entry).collect();
    let is_rated = game == "pong" && participants.iter().all(|entry| !entry.result.bot);
    FinishedMatch {
        room: RoomId(1),
        round: 1,
        cup: None,
        game,
        options: Options::default(),
        has_ratings: game == "pong",
        is_team: false,
        is_rated,
        is_private: false,
        participants,
    }
}

fn ana_beats_bo() -> FinishedMatch {
    record("pong", &[(2, "ana", 7), (1, "bo", 3)])
}

fn hosted() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::start(folder.path(), Some(PORT)).unwrap();
    (folder, store)
}

fn holding(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(FILE_NAME);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

async fn failure(store: &Store) -> String {
    store.save(ana_beats_bo()).await.unwrap_err().values["cause"].clone()
}

fn ratings(scores: &Scores) -> Vec<String> {
    scores
        .ratings
        .iter()
        .map(|r| format!("{} {} {:+} {}-{}", r.name, r.rating, r.change, r.won, r.lost))
        .collect()
}
