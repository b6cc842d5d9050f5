use std::fs;

use arcade_protocol::evening::{Career, CupStanding, PastCup};
use arcade_protocol::{Name, Options, PlayerResult, Receipt};
use tempfile::TempDir;

use super::errand::{FinishedCup, FinishedMatch, KeptRoom, Participant};
use super::*;
use crate::identity::{PlayerId, RoomId};

const FORMAT_1: &[u8] = include_bytes!("format-1.db");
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

#[tokio::test]
async fn ratings_follow_elo_and_rivals_keep_count() {
    let (_folder, store) = hosted();
    let first = store.save(ana_beats_bo()).await.unwrap();
    assert_eq!(
        first.ratings.iter().map(|r| (r.name.as_str(), r.rating)).collect::<Vec<_>>(),
        [("ana", 1016), ("bo", 984)]
    );
    store.save(ana_beats_bo()).await.unwrap();
    let upset = store.save(record("pong", &[(1, "bo", 7), (2, "ana", 0)])).await.unwrap();

    // 32 × (1 - 1 / (1 + 10^(-gap / 400))) is 14.5 for a gap of 32, and 18.8 for a gap of -62.
    let scores = store.scores(None).await.unwrap();
    assert_eq!(ratings(&scores), ["ana 1012 -19 2-1", "bo 988 +19 1-2"]);
    let rivalry = upset.head_to_head.unwrap();
    assert_eq!((rivalry.names.each_ref().map(Name::as_str), rivalry.wins), (["bo", "ana"], [1, 2]));
    assert_eq!(scores.head_to_head, [rivalry]);
    assert_eq!(scores.matches.iter().map(|m| m.players[1].score).collect::<Vec<_>>(), [0, 3, 3]);
}

#[tokio::test]
async fn a_record_belongs_to_a_token_and_not_to_a_name() {
    let (_folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    store.save(record("pong", &[(3, "ana", 0), (1, "bobo", 7)])).await.unwrap();
    let scores = store.scores(None).await.unwrap();
    assert_eq!(ratings(&scores), ["ana 1016 +16 1-0", "bobo 1001 +17 1-1", "ana 983 -17 0-1"]);
}

#[tokio::test]
async fn bots_stand_ins_and_a_shared_keyboard_are_recorded_but_move_no_rating() {
    let (_folder, store) = hosted();
    let against = |rival| record("pong", &[(1, "ana", 7), (0, rival, 3)]);
    for record in [against("bot"), against("ana+1"), FinishedMatch { is_rated: false, ..ana_beats_bo() }] {
        assert_eq!(store.save(record).await.unwrap(), Receipt::default());
    }
    let scores = store.scores(None).await.unwrap();
    assert_eq!((scores.matches.len(), scores.ratings.len(), scores.head_to_head.len()), (3, 0, 0));
}

#[tokio::test]
async fn each_game_and_set_of_options_keeps_its_best_ten_by_people() {
    let (_folder, store) = hosted();
    for score in (1..=12).map(|n| n * 100) {
        store.save(record("shooter", &[(1, "ana", score), (0, "bot", 9000)])).await.unwrap();
    }
    let tied = store.save(record("shooter", &[(2, "bo", 1200)])).await.unwrap().high_scores;
    let best: Vec<_> = tied.iter().map(|high| (high.name.as_str(), high.score)).collect();
    assert_eq!((best.len(), &best[..2], best[9]), (10, &[("ana", 1200), ("bo", 1200)][..], ("ana", 400)));
    assert_eq!(store.save(record("shooter", &[(2, "bo", 0)])).await.unwrap().high_scores, tied);

    let fast = FinishedMatch {
        options: [("speed", "fast")].into_iter().collect(),
        ..record("shooter", &[(2, "bo", 100)])
    };
    store.save(fast).await.unwrap();
    store.save(record("maze", &[(0, "bot", 500)])).await.unwrap();
    let boards = store.scores(None).await.unwrap().high_scores;
    let sizes: Vec<_> = boards.iter().map(|board| (board.options.to_string(), board.best.len())).collect();
    assert_eq!(sizes, [("speed=fast".into(), 1), (String::new(), 10)]);
}

#[tokio::test]
async fn a_server_never_publishes_what_was_played_offline_in_its_folder() {
    let (folder, server) = hosted();
    let offline = Store::start(folder.path(), None).unwrap();
    tokio::join!(server.drain(), offline.drain());
    offline.save(record("shooter", &[(1, "secret", 900)])).await.unwrap();
    offline.save(record("pong", &[(1, "secret", 7), (2, "secret-2", 0)])).await.unwrap();
    let receipt = server.save(record("shooter", &[(2, "bo", 100)])).await.unwrap();
    let published = server.scores(None).await.unwrap();
    assert!(!format!("{published:?}{receipt:?}").contains("secret"));

    let own = read_scores(folder.path()).unwrap();
    assert_eq!((published.matches.len(), own.matches.len(), own.high_scores.len()), (1, 3, 2));
    assert_eq!(offline.scores(None).await.unwrap(), own);
}

#[tokio::test]
async fn names_stay_text() {
    let (_folder, store) = hosted();
    for name in ["');DROP TABLE x;", "\"\\%_?1", "小明 José", "007"] {
        store.save(record("pong", &[(1, name, 7), (2, "bo", 0)])).await.unwrap();
        let scores = store.scores(None).await.unwrap();
        let names =
            [&scores.matches[0].players[0].name, &scores.ratings[0].name, &scores.head_to_head[0].names[0]];
        assert_eq!(names.map(Name::as_str), [name; 3]);
    }
}

#[tokio::test]
async fn every_commit_is_synced_past_the_drive_s_cache() {
    let (_folder, store) = hosted();
    let pragmas = |db: &mut Connection| {
        let read = |name| db.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
        Ok((read("synchronous")?, read("fullfsync")?))
    };
    assert_eq!(ask(&store.writer, move |ledger| ledger.with(pragmas)).await, Ok((2, 1)));
}

#[tokio::test]
async fn a_full_disk_saves_nothing_of_a_match_until_it_can_save_all_of_it() {
    let (_folder, store) = hosted();
    let fill_disk = |db: &mut Connection| db.query_row("PRAGMA max_page_count = 1", [], |_| Ok(()));
    ask(&store.writer, move |ledger| ledger.with(fill_disk)).await.unwrap();
    let huge =
        FinishedMatch { options: [("notes", "x".repeat(9000))].into_iter().collect(), ..ana_beats_bo() };
    assert_eq!(store.save(huge).await, Err(Code::ScoresUnavailable.with("cause", "full")));
    assert_eq!(store.scores(None).await.unwrap(), Scores::default());

    // Its room's points are never on disk without it.
    assert_eq!(store.keep_room(1, Some("after the match")).await.unwrap().len(), 1);
    assert_eq!(ratings(&store.scores(None).await.unwrap()), ["ana 1016 +16 1-0", "bo 984 -16 0-1"]);
}

#[tokio::test]
async fn a_locked_database_is_still_read_and_is_written_again_once_free() {
    let (folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    let other = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    // If each waited its own two seconds, this would take over half an hour.
    let failures = futures_util::future::join_all((0..1000).map(|_| failure(&store))).await;
    assert_eq!(failures, ["locked"; 1000]);
    assert_eq!(store.scores(None).await.unwrap().matches.len(), 1);
    drop(other);
    store.save(ana_beats_bo()).await.unwrap();
}

#[tokio::test]
async fn a_read_only_database_is_still_read() {
    // Permissions do not bind root. A file whose write version is unknown to SQLite binds everyone.
    let mut bytes = FORMAT_1.to_vec();
    bytes[18] = 3;
    let (folder, _) = holding(&bytes);
    let store = Store::start(folder.path(), Some(PORT)).unwrap();
    assert_eq!(failure(&store).await, "read-only");
    assert_eq!(store.scores(None).await.unwrap().ratings.len(), 2);
}

#[tokio::test]
async fn a_damaged_foreign_or_newer_database_is_named_and_left_untouched() {
    let patched = |at: usize, with: &[u8]| {
        let mut bytes = FORMAT_1.to_vec();
        bytes[at..][..with.len()].copy_from_slice(with);
        bytes
    };
    for (bytes, cause, words) in [
        (b"my shopping list".repeat(99), "damaged", "is damaged"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_vec(), "damaged", "is damaged"),
        (patched(1024, &[0xAA; 1024]), "damaged", "is damaged"),
        (patched(68, b"ELSE"), "damaged", "not an arcade database"),
        (patched(60, &[0, 0, 0, 9]), "newer", "newer arcade (format 9)"),
    ] {
        let (folder, path) = holding(&bytes);
        assert_eq!(failure(&Store::start(folder.path(), Some(PORT)).unwrap()).await, cause);
        let told = read_scores(folder.path()).unwrap_err().to_string();
        assert!(told.contains(path.to_str().unwrap()) && told.contains(words), "{told}");
        assert!(fs::read(&path).unwrap() == bytes && fs::read_dir(&folder).unwrap().count() == 1, "{words}");
    }
}

#[tokio::test]
async fn a_database_that_a_newer_arcade_takes_over_is_let_alone_and_so_is_its_log() {
    let (folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    let newer = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    newer.pragma_update(None, "user_version", 4).unwrap();
    assert_eq!(failure(&store).await, "newer");

    // What the newer one would leave behind if it crashed now.
    let files = |folder: &TempDir| {
        ["arcade.db", "arcade.db-wal"].map(|name| fs::read(folder.path().join(name)).unwrap())
    };
    let [database, log] = files(&folder);
    let (crashed, path) = holding(&database);
    fs::write(path.with_extension("db-wal"), &log).unwrap();
    assert_eq!(failure(&Store::start(crashed.path(), Some(PORT)).unwrap()).await, "newer");
    assert!(read_scores(crashed.path()).is_err() && files(&crashed) == [database, log]);
}

#[tokio::test]
async fn readers_and_writers_never_wait_for_one_another() {
    fn stall<S>(thread: &SyncSender<Job<S>>) -> SyncSender<()> {
        let (release, held) = sync_channel(0);
        thread.send(Box::new(move |_| _ = held.recv())).unwrap();
        release
    }
    let (_folder, store) = hosted();
    let slow_reader = stall(&store.reader);
    store.save(ana_beats_bo()).await.unwrap();
    drop(slow_reader);
    let _slow_writer = stall(&store.writer);
    assert_eq!(store.scores(None).await.unwrap().matches.len(), 1);
}

#[tokio::test]
async fn a_clean_stop_leaves_everything_in_one_file_which_can_be_read_without_permission_to_write() {
    let (folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    store.drain().await;
    let path = folder.path().join(FILE_NAME);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(read_scores(folder.path()).unwrap().matches.len(), 1);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn reading_scores_creates_nothing() {
    let folder = TempDir::new().unwrap();
    assert_eq!(read_scores(folder.path()).unwrap(), Scores::default());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[tokio::test]
async fn a_database_of_format_1_opens_and_carries_on() {
    let (folder, _) = holding(FORMAT_1);
    let scores = read_scores(folder.path()).unwrap();
    assert_eq!(ratings(&scores), ["ana 1016 +16 1-0", "bo 984 -16 0-1"]);
    assert_eq!(scores.matches.iter().map(|m| &m.game).collect::<Vec<_>>(), ["maze", "shooter", "pong"]);
    let best = scores
        .high_scores
        .iter()
        .map(|board| (board.offline, board.best[0].name.as_str(), board.best[0].score));
    assert_eq!(best.collect::<Vec<_>>(), [(true, "小明", 150), (false, "bo", 1200)]);

    let store = Store::start(folder.path(), Some(PORT)).unwrap();
    assert_eq!(store.save(ana_beats_bo()).await.unwrap().head_to_head.unwrap().wins, [0, 2]);
}

#[tokio::test]
async fn going_from_format_1_keeps_every_record_and_gives_earlier_players_their_pages() {
    let (folder, path) = holding(FORMAT_1);
    let scores = read_scores(folder.path()).unwrap();
    assert_eq!(read_history(folder.path()).unwrap(), History::default());
    assert!(fs::read(&path).unwrap() == FORMAT_1, "reading changes nothing");
    Store::start(folder.path(), Some(PORT)).unwrap().drain().await;
    let version = Connection::open(&path).unwrap().pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!((version, read_scores(folder.path()).unwrap()), (Ok(3), scores));
    let history = read_history(folder.path()).unwrap();
    let page = |career: &Career| {
        let games = career.games.iter().map(|g| format!(" {} {}/{} {}", g.game, g.won, g.played, g.best));
        format!("{}{}", career.name, String::from_iter(games))
    };
    assert_eq!(
        Vec::from_iter(history.players.iter().map(page)),
        ["小明 maze 1/1 150", "bo pong 0/1 3 shooter 1/1 1200", "ana pong 1/1 7"]
    );
}

#[tokio::test]
async fn a_cup_is_listed_and_is_on_its_players_pages_but_a_private_one_only_for_them() {
    let (folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    for (game, is_private) in [("bombs", false), ("raid", true)] {
        let row = |id, name: &str, place| {
            let standing = CupStanding {
                name: name.to_owned().into(),
                member: None,
                place,
                points: 9,
                gained: 0,
                award: None,
            };
            (Some(PlayerId([id; 16])), standing)
        };
        let cup = FinishedCup {
            games: vec![game.into()],
            table: vec![row(2, "ana", 1), row(1, "bo", 2)],
            is_private,
        };
        store.save(FinishedMatch { cup: Some(cup), is_private, ..ana_beats_bo() }).await.unwrap();
    }
    let seen_by = |asker: u8| {
        read_at(&folder.path().join(FILE_NAME), CUPS_SINCE, |db| {
            history::history(db, false, Some(PlayerId([asker; 16])))
        })
        .unwrap()
    };
    let games = |cups: &[PastCup]| Vec::from_iter(cups.iter().map(|cup| cup.games[0].clone())).join(" ");
    let (by_bo, by_stranger) = (seen_by(1), seen_by(3));
    assert_eq!([games(&by_bo.cups), games(&by_bo.players[0].cups)], ["raid bombs", "raid bombs"]);
    assert_eq!((by_bo.players[0].name.as_str(), by_bo.players[0].cups[0].table[0].place), ("bo", 2));
    assert_eq!([games(&by_stranger.cups), games(&by_stranger.players[0].cups)], ["bombs", "bombs"]);
}

#[tokio::test]
async fn rooms_are_kept_for_the_next_server_on_the_same_port_until_they_close() {
    let (folder, store) = hosted();
    for (key, state) in [(1, Some("first")), (2, Some("closed")), (1, Some("open")), (2, None)] {
        store.keep_room(key, state).await.unwrap();
    }
    assert_eq!([kept(&folder, PORT), kept(&folder, PORT + 1)], [vec!["open"], vec![]]);
}

#[tokio::test]
async fn a_start_with_the_clock_ahead_loses_no_room_even_if_it_makes_one_with_the_same_code() {
    let (folder, store) = hosted();
    store.keep_room(1, Some("the cup")).await.unwrap();
    let db = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    db.busy_timeout(LOCK_WAIT).unwrap();
    let set_clock_on =
        |hours: i64| db.execute("UPDATE rooms SET saved_at = saved_at - ? * 3600", [hours]).unwrap();
    set_clock_on(7);
    let ahead = Store::start(folder.path(), Some(PORT)).unwrap();
    assert!(ahead.recall(false).rooms.is_empty());
    ahead.keep_room(2, Some("made meanwhile")).await.unwrap();
    set_clock_on(-7);
    assert_eq!(kept(&folder, PORT), ["the cup", "made meanwhile"]);
}

#[tokio::test]
async fn a_programs_scores_are_apart_from_peoples() {
    let (folder, store) = hosted();
    let mut finished =
        FinishedMatch { is_team: true, ..record("raid", &[(1, "ana", 10), (2, "script", 900)]) };
    finished.participants[1].result.bot = true;
    store.save(finished).await.unwrap();
    let boards = store.scores(None).await.unwrap().high_scores;
    let mut told = Vec::from_iter(
        boards.iter().map(|it| format!("{}: {} of {}", it.options, it.best[0].name, it.best.len())),
    );
    told.sort();
    assert_eq!(told, [": ana of 1", "bot=true team=true: ana+script of 1", "bot=true: script of 1"]);
    assert_eq!(read_history(folder.path()).unwrap().players.len(), 1);
}

#[tokio::test]
async fn someone_who_is_forgotten_is_in_no_record_and_their_rivals_keep_theirs() {
    let (folder, store) = hosted();
    let standing = |name: &str| CupStanding {
        name: name.to_owned().into(),
        member: None,
        place: 1,
        points: 9,
        gained: 0,
        award: None,
    };
    let table = vec![
        (Some(PlayerId([3; 16])), standing("rude")),
        (None, standing("rude+1")),
        (Some(PlayerId([1; 16])), standing("ana")),
    ];
    let cup = Some(FinishedCup { games: vec!["raid".into()], table, is_private: false });
    let team = record("raid", &[(1, "ana", 10), (3, "rude", 20), (0, "rude+1", 30)]);
    store.save(FinishedMatch { is_team: true, cup, ..team }).await.unwrap();
    store.save(record("pong", &[(1, "ana", 7), (3, "ruder", 0)])).await.unwrap();
    assert_eq!(store.forget(Vec::new(), "rude".into()).await.unwrap(), [PlayerId([3; 16])]);
    let (scores, history) = (store.scores(None).await.unwrap(), read_history(folder.path()).unwrap());
    assert!(!format!("{scores:?}{history:?}").contains("rude"), "{scores:?}{history:?}");
    assert_eq!(
        (ratings(&scores), scores.matches.len(), scores.high_scores[0].best[0].score),
        (vec!["ana 1016 +16 1-0".into()], 2, 10)
    );
}

#[tokio::test]
async fn forgetting_a_name_spares_someone_who_had_it_before() {
    let (_folder, store) = hosted();
    for players in
        [[(1, "ana", 7), (2, "ubuntu", 0)], [(1, "ana", 7), (2, "bo", 0)], [(1, "ana", 7), (3, "ubuntu", 0)]]
    {
        store.save(record("pong", &players)).await.unwrap();
    }
    assert_eq!(store.forget(Vec::new(), "ubuntu".into()).await.unwrap(), [PlayerId([3; 16])]);
    assert!(ratings(&store.scores(None).await.unwrap()).iter().any(|line| line.starts_with("bo ")));
}

#[tokio::test]
async fn a_private_match_is_listed_only_to_its_players_and_moves_no_record() {
    let (folder, store) = hosted();
    for game in ["pong", "maze"] {
        let finished = FinishedMatch { is_private: true, ..record(game, &[(2, "ana", 7), (1, "bo", 3)]) };
        assert_eq!(store.save(finished).await, Ok(Receipt::default()));
    }
    for stranger in [None, Some(PlayerId([3; 16]))] {
        assert_eq!(store.scores(stranger).await, Ok(Scores::default()));
    }
    assert_eq!(read_scores(folder.path()).unwrap(), Scores::default());
    store.save(record("shooter", &[(3, "cy", 1)])).await.unwrap();
    let listed = store.scores(Some(PlayerId([1; 16]))).await.unwrap().matches;
    assert_eq!(listed.iter().map(|listed| &listed.game).collect::<Vec<_>>(), ["shooter", "maze", "pong"]);
}

#[tokio::test]
async fn only_the_newest_matches_of_bots_alone_are_kept() {
    let (folder, store) = hosted();
    store.save(ana_beats_bo()).await.unwrap();
    for score in 1..=30 {
        store.save(record("maze", &[(0, "bot", score), (0, "bot", 0)])).await.unwrap();
    }
    let listed = store.scores(None).await.unwrap().matches;
    let scores: Vec<_> = listed.iter().map(|listed| listed.players[0].score).collect();
    assert_eq!(scores, [30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 7]);
    let db = Connection::open(folder.path().join(FILE_NAME)).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM seats", [], |row| row.get(0)), Ok(22));
}
