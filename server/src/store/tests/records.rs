//! What a saved match does to ratings, bests and players' pages.

use super::*;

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
