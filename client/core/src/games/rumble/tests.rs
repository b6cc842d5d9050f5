use arcade_protocol::games::party::Fall;

use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::games::rehearsal::Rehearsal;
use crate::picture::Weight;

#[test]
fn rumble_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<RumbleView>::new(4).play(700).text());
}

#[test]
fn our_own_goal_is_at_the_bottom_whichever_seat_we_have() {
    for seat in Seat::all(5) {
        let mut arena = Rehearsal::<RumbleView>::new(5);
        arena.own = vec![seat];
        let picture = arena.picture();
        let paddle =
            picture.shapes.iter().find(|shape| shape.ink == Hue::of(seat).piece('#')).unwrap().anchor();
        assert!(
            (paddle - point(40.0, 38.7)).length() < 0.1 && picture.labels().contains(&"you"),
            "{paddle:?}"
        );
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
        let keys = keys
            .into_iter()
            .filter(|&(_, key)| RumbleView::default().orient(&rumble, own, seat, key).dx() > 0);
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
        arena.picture().shapes.iter().any(|shape| shape.ink.glyph == '~')
    });
    assert_eq!(is_shielded, [true, false]);
}

#[test]
fn a_fall_says_who_or_what_caused_it_and_then_what_there_is_to_do() {
    for (by, news) in [
        (Some(2), "cy got you"),
        (Some(0), "You are out: an own goal"),
        (None, "You are out: a ball that nobody had hit"),
    ] {
        let mut arena = Rehearsal::<RumbleView>::new(4);
        let before = arena.game.clone();
        arena.game.bout.players[0].fall = Some(Fall { clock: before.bout.clock, by: by.map(Seat) });
        assert!(!arena.picture_ahead_of(&before).labels().contains(&news), "it is not certain yet");
        assert!(arena.says(news) && arena.says("steer your bumper"));
        arena.game.bout.clock += 600;
        assert!(!arena.says(news) && arena.says("steer your bumper"));
    }
}

#[test]
fn a_fall_shakes_the_screen_unless_that_is_turned_off() {
    let mut arena = Rehearsal::<RumbleView>::new(4);
    arena.game.bout.players[0].fall = Some(Fall { clock: arena.game.bout.clock, by: Some(Seat(2)) });
    let shaken = arena.text();
    arena.look.shakes = false;
    let bricks = |text: &str| text.lines().next().unwrap().find('%').unwrap();
    assert_eq!(bricks(&shaken), bricks(&arena.text()) + 1);
}

#[test]
fn no_paddle_touches_a_brick_even_in_half_blocks_at_80_by_24() {
    for seats in 2..=6 {
        let mut arena = Rehearsal::<RumbleView>::new(seats);
        arena.on(Blocks::Halves, Depth::True, (80, 21));
        for _ in 0..40 {
            let picture = arena.play(9).picture();
            let dots_of = |is_wanted: fn(&crate::picture::Shape) -> bool| {
                let shapes = picture
                    .shapes
                    .iter()
                    .filter(|shape| matches!(shape.form, Form::Arc(_)) && is_wanted(shape));
                let halves =
                    arena.half_blocks(Picture { shapes: shapes.cloned().collect(), jolt: 0, ..picture });
                let covered = (0..halves.len()).filter(|&half| halves[half] != arena.look.theme.background);
                Vec::from_iter(covered.map(|half| (half / 2 % 80, half / 160 * 2 + half % 2)))
            };
            let (paddles, bricks) = (
                dots_of(|shape| shape.ink.weight == Weight::Piece),
                dots_of(|shape| "%=".contains(shape.ink.glyph)),
            );
            let touches = |&(x, y): &(usize, usize)| {
                bricks.iter().any(|&(bx, by)| x.abs_diff(bx) <= 1 && y.abs_diff(by) <= 1)
            };
            assert!(paddles.len() > 10 && bricks.len() > 20 && !paddles.iter().any(touches));
        }
    }
}
