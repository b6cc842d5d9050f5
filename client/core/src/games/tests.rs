//! What must hold for every game's view.

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::games::pong::{Play, Pong};
use arcade_protocol::{Dice, Game, Level, Match, Options, Rules, Seat, SeatView, World, games};
use ratatui::layout::{Rect, Size};

use super::pong::PongView;
use super::rehearsal::Rehearsal;
use super::*;
use crate::abilities::Blocks;
use crate::color::Depth;
use crate::events::Cue;
use crate::picture::{Hue, Point, Role, point};
use crate::ui::paint::{Buffer, Display, Frame, Look, Page, Painting, Pixels, text_of};

const BLOCKS: [Blocks; 4] = [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants];

fn draw(
    view: &mut dyn AnyView,
    (world, frame): (&dyn World, u32),
    look: &Look,
    (width, height): (u16, u16),
) -> Frame {
    let seats = vec![
        SeatView { name: Some("ana".parse().unwrap()), member: None, bot: false, team: None };
        world.tally().len()
    ];
    let (mut cells, area, mut showing) =
        (Buffer::default(), Rect::new(0, 0, width, height), Showing::of(world, &seats, frame));
    showing.cast.own = &[Seat(0)];
    let mut page = Page::blank(&mut cells, area, look);
    Footage { view, showing }.draw(area, &mut page);
    let cell_size = if let Some(Pixels::Placed(cell)) = look.pixels { Some(cell) } else { None };
    Frame { insets: page.insets, cells, cell_size, depth: look.depth, ..Frame::default() }
}

/// In each way that a terminal has.
fn looks() -> Vec<Look> {
    let pixels = Look {
        pixels: Some(Pixels::Placed(Size::new(4, 9))),
        ..Look::for_tests(Blocks::Halves, Depth::True)
    };
    BLOCKS.into_iter().map(|blocks| Look::for_tests(blocks, Depth::True)).chain([pixels]).collect()
}

/// A match that bots have played for `ticks`.
pub(super) fn played(rules: &Rules, ticks: u32) -> Box<dyn Match> {
    let setup = rules.info.setup(&Options::default()).unwrap();
    let mut game = rules.start(&setup, 1.into());
    for _ in 0..ticks {
        let held: Vec<_> =
            Seat::all(setup.seats()).map(|seat| game.world().bot_buttons(seat, Level::Easy)).collect();
        game.play(&held);
    }
    game
}

fn view_of(rules: &Rules) -> Box<dyn AnyView> {
    (super::find(rules.info.name).expect("every game has a view").new_view)()
}

#[test]
fn every_game_draws_at_any_size_and_fineness() {
    for (rules, look) in
        games::ALL.iter().flat_map(|rules| looks().into_iter().map(move |look| (rules, look)))
    {
        let game = played(rules, 300);
        for size in [(0, 0), (1, 1), (7, 60), (80, 21), (200, 47)] {
            let mut frame = draw(&mut *view_of(rules), (game.world(), 0), &look, size);
            let is_blank = frame.insets.is_empty() && text_of(&frame.cells).trim().is_empty();
            let has_images = Display::default().show(&mut frame).contains("a=p");
            assert!(size.0 < 80 || !is_blank, "{} is blank at {size:?}", rules.info.name);
            assert!(size.0 < 80 || has_images == (look.pixels.is_some() && rules.info.name != "life"));
        }
    }
}

#[test]
fn any_state_that_decodes_can_be_drawn() {
    let (looks, mut dice) = (looks(), Dice::new(1.into()));
    for rules in games::ALL {
        let Payload::Binary(sound) = played(rules, 600).world().pack(Format::Binary) else { unreachable!() };
        let damaged = (0..400).filter_map(|_| {
            let mut bytes = sound.clone();
            bytes[dice.roll(0..sound.len() as i32) as usize] = dice.bytes::<1>()[0];
            rules.decode(&Payload::Binary(bytes)).ok()
        });
        let drawn = damaged.zip(looks.iter().cycle()).map(|(world, look)| {
            let mut view = view_of(rules);
            view.new_cues(&*world, &*world);
            view.status(&*world, &look.words)
                + &Display::default().show(&mut draw(&mut *view, (&*world, 0), look, (80, 21)))
        });
        assert!(drawn.count() > looks.len());
    }
}

#[test]
fn pong_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<PongView>::new(2).play(70).text());
}

#[test]
fn a_rollback_never_plays_a_sound_twice() {
    let (mut pong, _) = Pong::start(&Pong::INFO.setup(&Options::default()).unwrap(), 1.into());
    let mut view = view_of(&Rules::of::<Pong>());
    let heard = [3, 4, 3, 4, 5].map(|hits| {
        pong.hits = hits;
        view.new_cues(&pong, &pong)
    });
    assert_eq!(heard, [vec![], vec![Cue::Paddle], vec![], vec![], vec![Cue::Paddle]]);
}

#[test]
fn nothing_but_a_player_wears_a_players_colour() {
    fn check<V: View>(seats: usize) {
        let mut rehearsal = Rehearsal::<V>::new(seats);
        for shape in (0..120).flat_map(|_| rehearsal.play(50).picture().shapes) {
            // In some themes the menus' own colours are players' colours too.
            let is_borrowed = match shape.ink.hue.role {
                Role::Seat(seat) => seat.index() >= seats,
                role => matches!(role, Role::Accent | Role::Danger | Role::Chosen(_)),
            };
            assert!(!is_borrowed, "{shape:?}");
        }
    }
    check::<PongView>(2);
    check::<maze::MazeView>(1);
    check::<shooter::ShooterView>(1);
    check::<invaders::InvadersView>(1);
    check::<rumble::RumbleView>(2);
    check::<cycles::CyclesView>(2);
    check::<bombs::BombsView>(2);
    check::<raid::RaidView>(1);
}

#[test]
fn pong_counts_the_hits_of_a_rally_whose_serve_was_seen() {
    let mut court = Rehearsal::<PongView>::new(2);
    court.game.hits = 7;
    assert!(!court.says("rally"));
    (court.game.play, court.game.hits) = (Play::Rally, 12);
    assert!(court.says("rally 5"));
    court.game.luck ^= 1;
    assert!(!court.says("rally"));
}

/// The opening of a match, for a canvas.
fn painted(rules: &Rules, own: Seat, room: Point) -> Painting {
    let (game, own) = (played(rules, 0), [own]);
    let seats = vec![
        SeatView { name: "ana".parse().ok(), member: None, bot: false, team: None };
        game.world().tally().len()
    ];
    let mut showing = Showing::of(game.world(), &seats, 0);
    showing.cast.own = &own;
    let look = Look { pixels: Some(Pixels::Painted), ..Look::for_tests(Blocks::Halves, Depth::True) };
    Footage { view: &mut *view_of(rules), showing }.paint(room, &look).unwrap().0
}

#[test]
fn only_a_field_with_no_up_or_down_stands_upright_and_only_in_a_tall_room() {
    let upright_in = |room| {
        let is_upright = |rules: &&Rules| {
            let size = painted(rules, Seat(0), room).size;
            assert!(size.x <= room.x && size.y <= room.y, "{}: {size:?}", rules.info.name);
            size.y > 1.1 * size.x
        };
        Vec::from_iter(games::ALL.iter().filter(is_upright).map(|rules| rules.info.name))
    };
    assert_eq!(upright_in(point(390.0, 600.0)), ["pong", "maze", "rumble", "cycles", "bombs"]);
    assert_eq!(upright_in(point(844.0, 340.0)), [""; 0]);
}

#[test]
fn upright_our_own_paddle_is_at_the_bottom() {
    let palette = Look::for_tests(Blocks::Halves, Depth::True).palette;
    for (game, seats) in [("pong", 2), ("rumble", 6)] {
        for own in Seat::all(seats) {
            let painting = painted(games::find(game).unwrap(), own, point(390.0, 600.0));
            let lowest_in_colour_of = |seat| {
                let color = palette.color(Hue::of(seat)).to_hex();
                let bottoms = painting.drawings.iter().flat_map(|drawing| {
                    let solid =
                        drawing.paths.iter().filter(move |path| path.color == color && path.opacity == 1.0);
                    solid.flat_map(|path| &path.points).map(|point| drawing.origin.y + point.y)
                });
                bottoms.fold(0.0, f32::max) / painting.size.y
            };
            let near = Vec::from_iter(Seat::all(seats).filter(|&seat| lowest_in_colour_of(seat) > 0.92));
            assert_eq!(
                near,
                [own],
                "{game}: {:?}",
                Vec::from_iter(Seat::all(seats).map(lowest_in_colour_of))
            );
        }
    }
}

#[test]
fn every_game_is_painted_in_a_room_of_any_shape() {
    for rules in games::ALL {
        for room in [point(1.0, 1.0), point(1.0, 9000.0), point(9000.0, 1.0)] {
            let size = painted(rules, Seat(0), room).size;
            assert!(size.x <= room.x && size.y <= room.y, "{}: {size:?} in {room:?}", rules.info.name);
        }
    }
}
