use arcade_protocol::games::party::Fall;

use super::*;
use crate::games::rehearsal::Rehearsal;

#[test]
fn rumble_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<RumbleView>::new(4).play(700).text());
}

#[test]
fn our_own_goal_is_at_the_bottom_whichever_seat_we_have() {
    for seat in Seat::all(5) {
        let mut arena = Rehearsal::<RumbleView>::new(5);
        arena.own = vec![seat];
        let text = arena.text();
        let place = text.lines().enumerate().find_map(|(row, line)| Some((row, line.find("you")?)));
        assert!(matches!(place, Some((17, 38..=39))), "{text}");
    }
}

#[test]
fn a_key_moves_a_paddle_the_way_that_it_points_on_the_screen() {
    let goes_anticlockwise = |seats, own: &[Seat], seat| {
        let rumble = Rehearsal::<RumbleView>::new(seats).game;
        let keys = [
            ("up", Buttons::UP),
            ("down", Buttons::DOWN),
            ("left", Buttons::LEFT),
            ("right", Buttons::RIGHT),
        ];
        let keys = keys.into_iter().filter(|&(_, key)| RumbleView::orient(&rumble, own, seat, key).dx() > 0);
        keys.map(|(name, _)| name).collect::<Vec<_>>().join(" ")
    };
    let pair = [Seat(0), Seat(1)];
    assert_eq!(goes_anticlockwise(6, &[Seat(3)], Seat(3)), "right");
    assert_eq!(pair.map(|seat| goes_anticlockwise(2, &pair, seat)), ["down", "up"]);
    assert_eq!(pair.map(|seat| goes_anticlockwise(4, &pair, seat)), ["down right", "up right"]);
}

#[test]
fn a_goal_shows_that_it_will_turn_a_ball_away() {
    let mut arena = Rehearsal::<RumbleView>::new(4);
    let is_shielded = [30, 0].map(|harmless| {
        let (at, velocity) = (Vector::new(2000, 5000), Vector::new(0, 200));
        arena.game.balls = vec![Ball { at, velocity, waits: 0, harmless, ..arena.game.balls[0] }];
        arena.text().contains('~')
    });
    assert_eq!(is_shielded, [true, false]);
}

#[test]
fn a_fall_says_who_caused_it_and_shakes_the_screen_unless_that_is_turned_off() {
    let mut arena = Rehearsal::<RumbleView>::new(4);
    let before = arena.game.clone();
    arena.game.bout.players[0].fall = Some(Fall { clock: before.bout.clock, by: Some(Seat(2)) });
    assert!(!arena.text_ahead_of(&before).contains("got"), "it is not certain yet");
    let shaken = arena.text();
    arena.look.shakes = false;
    let bricks = |text: &str| text.lines().next().unwrap().find('%').unwrap();
    assert!(shaken.contains("cy got you") && bricks(&shaken) == bricks(&arena.text()) + 1);
}
