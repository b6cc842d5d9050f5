//! Teams, twists and help, as a room arranges them.

use super::*;

fn teams(arcade: &Arcade, who: LinkId) -> String {
    let seats = &arcade.view(who).seats;
    let team = |seats: &[arcade_protocol::SeatView]| {
        Vec::from_iter(seats.iter().map(|seat| seat.name.as_ref().map_or("-", |name| name.as_str())))
            .join(" ")
    };
    Vec::from_iter(seats.chunk_by(|one, next| one.team == next.team).map(team)).join(" | ")
}

#[test]
fn people_are_spread_over_the_teams_and_a_bot_fills_the_short_one() {
    let mut arcade = Arcade::new();
    let [ana, ..] = arcade.party("cycles", "teams=2 seconds=10", ["ana", "bo", "cy"]);
    assert_eq!(teams(&arcade, ana), "ana cy - | bo - -");
    arcade.ask(ana, Start { bots: false }).unwrap();
    assert_eq!(teams(&arcade, ana), "ana cy | bo bot");
    arcade.until(ana, Phase::Finished);
    let players = &arcade.view(ana).result.as_ref().unwrap().players;
    assert_eq!(Vec::from_iter(players.iter().map(|player| player.won)), [false, false, true, true]);
    assert!(players[0].score == players[1].score && players[2].score == players[3].score);
}

#[test]
fn teams_are_drawn_anew_from_how_people_have_done_until_the_leader_picks_them() {
    let mut arcade = Arcade::new();
    let [ana, bo, ..] = arcade.party("cycles", "teams=2 seats=4 seconds=10", ["ana", "bo", "cy", "dan"]);
    let play = |arcade: &mut Arcade| {
        arcade.ask(ana, Start { bots: false }).unwrap();
        arcade.until(ana, Phase::Playing);
        // Ana and whoever is beside her ride into the rim.
        let seat = arcade.view(ana).seats_of(arcade.member(ana))[0].0;
        arcade.send(ana, press(seat, Buttons::UP));
        arcade.until(ana, Phase::Finished);
        let result = arcade.view(ana).result.as_ref().unwrap();
        Vec::from_iter(
            result.players.iter().filter(|player| player.won).map(|player| player.name.to_string()),
        )
        .join(" ")
    };
    let winners = play(&mut arcade);
    assert!(winners.contains(' ') && !teams(&arcade, ana).contains(&winners), "{winners}");

    assert_eq!(arcade.ask(bo, Swap { seats: [Seat(0), Seat(2)] }), refused("not-leader"));
    assert_eq!(arcade.ask(ana, Swap { seats: [Seat(0), Seat(4)] }), refused("not-now"));
    let drawn = teams(&arcade, ana);
    arcade.ask(ana, Swap { seats: [Seat(0), Seat(2)] }).unwrap();
    let picked = teams(&arcade, ana);
    play(&mut arcade);
    assert!(picked != drawn && teams(&arcade, ana) == picked);
}

#[test]
fn teams_that_cannot_be_made_and_unknown_twists_are_refused_with_what_can_be() {
    let mut arcade = Arcade::new();
    let ana = arcade.connect("ana");
    assert_eq!(
        arcade.ask(ana, create("bombs", "teams=3 seats=4")),
        refused("bad-teams allowed=6 seats=4 teams=3")
    );
    let allowed = "none, random, snake, wrap, sealed, hop";
    assert_eq!(
        arcade.ask(ana, create("cycles", "twist=hill")),
        refused(&format!("bad-option allowed={allowed} option=twist value=hill"))
    );
}

#[test]
fn a_random_twist_is_drawn_for_each_match_and_named_in_it_and_help_sets_no_high_score() {
    let mut arcade = Arcade::new();
    let [ana, _] = arcade.party("cycles", "twist=random seconds=10 help=on", ["ana", "bo"]);
    let play = |_| {
        assert_eq!(arcade.view(ana).options.get("twist"), Some("random"));
        arcade.ask(ana, Start { bots: false }).unwrap();
        let named = arcade.view(ana).options.get("twist").unwrap().to_owned();
        arcade.until(ana, Phase::Finished);
        let saved = arcade.saved_match().unwrap();
        assert!(saved.options.get("twist") == Some(&named) && saved.participants.iter().all(|it| !it.earned));
        named
    };
    let drawn = std::collections::BTreeSet::from_iter((0..6).map(play));
    assert!(drawn.len() > 1 && !drawn.contains("random"));
}

#[test]
fn only_someone_who_is_out_with_bots_alone_can_skip_and_only_to_the_end_of_the_round() {
    use arcade_protocol::games::cycles::Cycles;
    let bout = |arcade: &Arcade, who| arcade.snapshot(who).state.open::<Cycles>().unwrap().bout;
    let mut arcade = Arcade::new();
    let [ana] = arcade.party("cycles", "level=hard", ["ana"]);
    arcade.ask(ana, Start { bots: true }).unwrap();
    arcade.until(ana, Phase::Playing);
    arcade.ask(ana, Skip).unwrap();
    arcade.wait(1.0);
    assert!(bout(&arcade, ana).fought() <= 61);
    while bout(&arcade, ana).is_standing(Seat(0)) {
        arcade.wait(0.1);
    }
    arcade.ask(ana, Skip).unwrap();
    arcade.wait(1.2);
    assert_eq!((bout(&arcade, ana).round, bout(&arcade, ana).fought()), (2, 0));

    let [bo, _] = arcade.party("cycles", "", ["bo", "cy"]);
    arcade.ask(bo, Start { bots: true }).unwrap();
    assert_eq!(arcade.ask(bo, Skip), refused("not-now"));
}

#[test]
fn all_of_the_winning_team_stay_however_long_the_queue() {
    let mut arcade = Arcade::new();
    let names = ["ana", "bo", "cy", "dan", "eve", "fay", "gus"];
    let [ana, ..] = arcade.party("cycles", "teams=2 seats=4 seconds=10", names);
    arcade.ask(ana, Start { bots: false }).unwrap();
    arcade.until(ana, Phase::Playing);
    arcade.send(ana, press(0, Buttons::UP));
    arcade.until(ana, Phase::Finished);
    let players = arcade.view(ana).result.iter().flat_map(|result| &result.players);
    let mut expected =
        Vec::from_iter(players.filter(|it| it.won).map(|it| it.name.as_str()).chain(["eve", "fay"]));
    let mut seated = arcade.seats(ana);
    expected.sort();
    seated.sort();
    assert_eq!(seated, expected);
}
