use arcade_protocol::games::maze::Direction;
use arcade_protocol::{Dice, Seat};
use ratatui::layout::Margin;

use super::*;
use crate::color::{Depth, Rgb};
use crate::picture::sprite::Coat::{Body, Light};
use crate::picture::{Band, Board, Hue, Ink, Pose, Sprite, point};
use crate::ui::paint::{Cell, Page, text_of};

const FIELD: Point = point(80.0, 42.0);
const BLOCKS: [Blocks; 4] = [Blocks::Ascii, Blocks::Halves, Blocks::Sextants, Blocks::Octants];

static SHIP: Sprite = Sprite {
    size: point(5.0, 4.0),
    text: &["@@@@@", "@@@@@"],
    dots: &[&["..#..", ".###.", "#####", "##.##"]],
    figure: &[Body.symmetric(&[(0, -20), (25, 20)]), Light.disc((0, 5), 3)],
    chest: 5,
};

/// Mostly on the field, and now and then far off it or no number at all.
fn any_length(dice: &mut Dice, usual: i32) -> f32 {
    match dice.roll(0..60) {
        0 => [f32::NAN, f32::INFINITY, -1e30, 0.0, -3.0][dice.roll(0..5) as usize],
        1..4 => dice.roll(-300..300) as f32,
        _ => dice.roll(0..100 * usual) as f32 / 100.0,
    }
}

fn any_form(dice: &mut Dice, ink: Ink) -> Form {
    let (size, kind) = (point(any_length(dice, 12), any_length(dice, 12)), dice.roll(0..11));
    match kind {
        0 => Form::Slab { size, rounding: any_length(dice, 3) },
        1 => Form::Tile(size.x),
        2 => Form::Oval(size),
        3 => Form::Arc(Band {
            radii: size,
            hollow: any_length(dice, 1),
            angles: [0.0, any_length(dice, 7)],
            mortar: 0.01,
        }),
        4 => Form::Streak { tail: size, width: any_length(dice, 3) },
        5 => Form::Bolt(size),
        6 => Form::Speck(size.x / 10.0),
        7 => Form::Sprite(Pose {
            facing: Direction::ALL[dice.roll(0..4) as usize],
            zoom: size.x / 4.0,
            ..SHIP.pose(0)
        }),
        8 => Form::Lettering { text: "GO 123!".into(), stroke: size.x / 4.0 },
        9 => Form::Label(Text::sign(&"小 label ".repeat(dice.roll(0..12) as usize))),
        _ => Form::Board(Board { columns: dice.roll(0..5) as usize, squares: vec![Some(ink); 12] }),
    }
}

/// Each of six seats has one piece, crowded together and with anything at all over and under them.
fn any_picture(dice: &mut Dice) -> Picture {
    let (mut picture, crowd) = (Picture::new(FIELD), point(dice.roll(0..77) as f32, dice.roll(0..39) as f32));
    picture.jolt = dice.roll(-1..2) as i8;
    for seat in Seat::all(6) {
        let form = match dice.roll(0..4) {
            0 => Form::Oval(Point::all(dice.roll(1..30) as f32 / 10.0)),
            1 => Form::Slab { size: point(1.5, 8.0), rounding: 0.6 },
            2 => Form::Arc(Band { radii: Point::all(1.0), hollow: 0.9, angles: [0.7, 0.8], mortar: 0.0 }),
            _ => Form::Sprite(SHIP.pose(0).marked('A')),
        };
        picture.add(
            crowd + point(dice.roll(0..300) as f32, dice.roll(0..300) as f32) * 0.01,
            form,
            Hue::of(seat).piece('@'),
        );
        for _ in 0..dice.roll(0..6) {
            let weight =
                [Weight::Glow, Weight::Wash, Weight::Scenery, Weight::Solid][dice.roll(0..4) as usize];
            let ink = Ink {
                hue: [Hue::FAINT, Hue::HAZARD, Hue::TIMBER][dice.roll(0..3) as usize],
                weight,
                glyph: '#',
            };
            let at =
                if dice.roll(0..2) == 0 { crowd } else { point(any_length(dice, 80), any_length(dice, 42)) };
            picture.add(at, any_form(dice, ink), ink);
        }
    }
    picture
}

#[test]
fn any_picture_on_any_grid_stays_inside_its_area_and_loses_no_piece() {
    let mut dice = Dice::new(1.into());
    let depths = [Depth::True, Depth::Indexed, Depth::Sixteen, Depth::None];
    let looks: Vec<_> =
        BLOCKS.iter().flat_map(|&blocks| depths.map(|depth| Look::for_tests(blocks, depth))).collect();
    for (case, look) in (0..3000).zip(looks.iter().cycle()) {
        let most = if dice.roll(0..3) == 0 { 12 } else { 130 };
        let screen = Rect::new(0, 0, 4 + dice.roll(0..most) as u16, 4 + dice.roll(0..most / 2) as u16);
        let (mut buffer, area) =
            (Buffer::default(), Viewport::fit(screen.inner(Margin::new(2, 2)), FIELD, look).area);
        let blank = Page::blank(&mut buffer, screen, look).buffer.content[0];
        Page::blank(&mut buffer, screen, look)
            .picture(screen.inner(Margin::new(2, 2)), any_picture(&mut dice));
        assert!(
            screen.positions().all(|at| area.contains(at) || buffer.cell(at) == Some(blank)),
            "case {case}"
        );

        // Six pieces need six cells. Without colours, the one that a cell was given still says whose it is.
        let shows = |cell: &Cell, color: Rgb| cell.bg() == color || (cell.fg() == color && cell.shows_fg());
        for seat in Seat::all(6).filter(|_| area.width >= 3 && area.height >= 2) {
            let colors = [0, 6].map(|tone| look.palette.color(Hue::of(seat).lit(tone)));
            let is_seen = buffer.content.iter().any(|cell| colors.iter().any(|&color| shows(cell, color)));
            assert!(
                is_seen,
                "case {case}, {:?} {:?}: {seat:?} is lost in\n{}",
                look.blocks,
                look.depth,
                text_of(&buffer)
            );
        }
    }
}

#[test]
fn a_finer_grid_draws_the_same_shape_more_finely() {
    let drawn = BLOCKS.map(|blocks| {
        let (look, mut buffer, area) =
            (Look::for_tests(blocks, Depth::None), Buffer::default(), Rect::new(0, 0, 3, 1));
        let mut picture = Picture::new(point(3.0, 2.0));
        picture.slab(point(0.4, 0.55), point(2.0, 1.45), Hue::TEXT.solid('#'));
        Page::blank(&mut buffer, area, &look).picture(area, picture);
        text_of(&buffer)
    });
    // Sextants 46, 3456 and 35; octants 468, 345678 and 357.
    assert_eq!(drawn, ["##\n", "▄▄\n", "\u{1fb26}\u{1fb39}\u{1fb13}\n", "\u{1cd96}▆\u{1cd48}\n"]);
}
