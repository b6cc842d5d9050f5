//! What must hold for every game's view.

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::games::pong::{Play, Pong};
use arcade_protocol::{Dice, Game, Level, Match, Options, Rules, Seat, SeatView, World, games};
use ratatui::layout::Rect;

use super::pong::PongView;
use super::rehearsal::Rehearsal;
use super::*;
use crate::events::Cue;
use crate::settings::ThemeName;
use crate::ui::paint::{Buffer, Cell, Look, Page, Theme, text_of};

pub(super) fn render(view: &mut dyn AnyView, world: &dyn World, look: &Look, size: (u16, u16)) -> String {
    text_of(&draw(view, world, look, size))
}

fn draw(view: &mut dyn AnyView, world: &dyn World, look: &Look, (width, height): (u16, u16)) -> Buffer {
    let seats =
        vec![SeatView { name: Some("ana".parse().unwrap()), member: None, bot: false }; world.tally().len()];
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let cast = Cast { seats: &seats, own: &[Seat(0)], frame: 0 };
    view.arrange(world, world, &cast, buffer.area, look);
    view.draw(world, world, &cast, buffer.area, &mut Page::new(&mut buffer, look));
    buffer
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
fn every_game_draws_at_any_size() {
    for rules in games::ALL {
        let game = played(rules, 300);
        for (size, ascii) in [(0, 0), (1, 1), (7, 60), (80, 21), (200, 47)]
            .into_iter()
            .flat_map(|size| [(size, false), (size, true)])
        {
            let text = render(&mut *view_of(rules), game.world(), &Look::for_tests("en", ascii), size);
            assert!(size.0 < 80 || !text.trim().is_empty(), "{} is blank at {size:?}", rules.info.name);
        }
    }
}

#[test]
fn any_state_that_decodes_can_be_drawn() {
    let (look, mut dice) = (Look::for_tests("en", false), Dice::new(1.into()));
    for rules in games::ALL {
        let Payload::Binary(sound) = played(rules, 600).world().pack(Format::Binary) else { unreachable!() };
        let damaged = (0..400).filter_map(|_| {
            let mut bytes = sound.clone();
            bytes[dice.roll(0..sound.len() as i32) as usize] = dice.bytes::<1>()[0];
            rules.decode(&Payload::Binary(bytes)).ok()
        });
        let drawn = damaged.map(|world| {
            let mut view = view_of(rules);
            view.new_cues(&*world, &*world);
            view.status(&*world, &look.words) + &render(&mut *view, &*world, &look, (80, 21))
        });
        assert!(drawn.filter(|text| !text.trim().is_empty()).count() > 0);
    }
}

#[test]
fn pong_in_ascii() {
    let pong = Rules::of::<Pong>();
    insta::assert_snapshot!(render(
        &mut *view_of(&pong),
        played(&pong, 70).world(),
        &Look::for_tests("en", true),
        (80, 21)
    ));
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
    let mut look = Look::for_tests("en", false);
    // In this theme the menus' own colours are players' colours too.
    look.theme = Theme::named(ThemeName::Colorblind);
    let absent: Vec<_> =
        Seat::all(Seat::MAX).skip(2).chain([Seat(1)]).map(|seat| look.theme.player(seat)).collect();
    for rules in games::ALL.iter().filter(|rules| !["pong", "life"].contains(&rules.info.name)) {
        let setup = rules.info.setup(&Options::default()).unwrap().with_seats(1);
        let absent = &absent[..Seat::MAX - setup.seats()];
        let (mut game, mut view) = (rules.start(&setup, 1.into()), view_of(rules));
        for tick in 0..6000 {
            game.play(&Vec::from_iter(
                Seat::all(setup.seats()).map(|seat| game.world().bot_buttons(seat, Level::Hard)),
            ));
            if tick % 50 == 0 {
                let buffer = draw(&mut *view, game.world(), &look, (80, 21));
                let is_borrowed = |cell: &&Cell| absent.contains(&cell.fg()) || absent.contains(&cell.bg());
                assert_eq!(buffer.content.iter().find(is_borrowed), None, "{} at {tick}", rules.info.name);
            }
        }
    }
}

#[test]
fn pong_counts_the_hits_of_a_rally_whose_serve_was_seen() {
    let mut court = Rehearsal::<PongView>::new(2);
    court.game.hits = 7;
    assert!(!court.text().contains("rally"));
    (court.game.play, court.game.hits) = (Play::Rally, 12);
    assert!(court.text().contains(" rally 5 "));
    court.game.luck ^= 1;
    assert!(!court.text().contains("rally"));
}
