//! Figures that docs/reference/protocol.md gives, read from it and tried on a hub.

use super::*;

const PAGE: &str = include_str!("../../../../docs/reference/protocol.md");

/// The first number in the table's row that has `words`.
fn figure(words: &str) -> f64 {
    let row = PAGE.lines().rfind(|line| line.starts_with('|') && line.contains(words)).expect(words);
    row.split(' ').find_map(|word| word.parse().ok()).expect(row)
}

#[test]
fn each_request_counts_for_as_many_messages_as_the_manual_says() {
    let burst_after_hello = 400.0 - figure("Any other");
    let rows = [(Ping { nonce: 0 }, "`ack`, `ping`, an"), (Active, "Any other")];
    let costly =
        [Scores, History, Played, Record].map(|request| (request, "`history`, `played`, `record` |"));
    for (request, row) in rows.into_iter().chain(costly) {
        let mut arcade = Arcade::new();
        let ana = arcade.connect("ana");
        let taken = (0..).find(|_| {
            arcade.send(ana, request.clone());
            arcade.goodbye(ana).is_some()
        });
        assert_eq!(taken, Some((burst_after_hello / figure(row)) as u32), "{request:?}");
    }
}

#[test]
fn a_quiet_client_is_pinged_once_and_then_counts_as_away() {
    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.party("maze", "", ["ana", "bo"]);
    arcade.freeze(bo);
    let mut seen_until = |seconds: f64| {
        arcade.pass(Duration::from_secs_f64(seconds) - arcade.now);
        let backlog = arcade.clients[&bo].backlog.iter().flatten();
        (backlog.filter(|it| matches!(it, Outgoing::Probe(_))).count(), arcade.view(ana).members[1].connected)
    };
    let [pinged, away] = ["Sends one ping", "Counts the player as away"].map(figure);
    let seen = [pinged - 0.1, pinged + 0.3, away - 0.1, away + 0.3, 20.0].map(&mut seen_until);
    assert_eq!(seen, [(0, true), (1, true), (1, true), (1, false), (1, false)]);
}

#[test]
fn of_a_leader_s_requests_only_the_last_six_are_taken_in_a_match() {
    let (_, rest) = PAGE.split_once("all but the last six only between matches").unwrap();
    let rows = rest.lines().take_while(|line| !line.starts_with('#')).filter(|line| line.starts_with("| `"));
    let kinds = Vec::from_iter(rows.filter_map(|row| row.split('`').nth(1)));
    assert_eq!(
        kinds[kinds.len() - 7..],
        ["new_code", "kick", "private", "cup_games", "end_cup", "lead", "active"]
    );

    let mut arcade = Arcade::new();
    let [ana, bo] = arcade.duel();
    let [member, own] = [bo, ana].map(|who| arcade.member(who));
    assert_eq!(arcade.ask(ana, NewCode), refused("not-now"));
    for request in [Active, Lead { member: own }, Private { private: true }, Kick { member }] {
        assert_eq!(arcade.ask(ana, request.clone()), Ok(()), "{request:?}");
    }
}
