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
use crate::picture::Role;
use crate::ui::paint::{Buffer, Display, Frame, Look, Page, Pixels, text_of};

const BLOCKS: [Blocks; 4] = [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants];

fn draw(
    view: &mut dyn AnyView,
    (world, frame): (&dyn World, u32),
    look: &Look,
    (width, height): (u16, u16),
) -> Frame {
    let seats =
        vec![SeatView { name: Some("ana".parse().unwrap()), member: None, bot: false }; world.tally().len()];
    let (mut cells, area, mut showing) =
        (Buffer::default(), Rect::new(0, 0, width, height), Showing::of(world, &seats, frame));
    showing.cast.own = &[Seat(0)];
    view.arrange(&showing, area, look);
    let mut page = Page::blank(&mut cells, area, look);
    view.draw(&showing, area, &mut page);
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
