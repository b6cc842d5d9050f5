//! The database as a file: shared, full, damaged, older, and opened again.

use super::*;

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
    newer.pragma_update(None, "user_version", 5).unwrap();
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
    assert_eq!((version, read_scores(folder.path()).unwrap()), (Ok(4), scores));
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
