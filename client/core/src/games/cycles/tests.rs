use super::*;
use crate::games::rehearsal::Rehearsal;
use crate::picture::{Shape, TextStyle, Weight};

#[test]
fn cycles_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<CyclesView>::new(4).play(400).text());
}

fn in_cell(picture: &Picture, cell: Cell) -> impl Iterator<Item = &Shape> {
    picture.shapes.iter().filter(move |shape| shape.at == centre(cell))
}

#[test]
fn a_wall_is_dots_exactly_where_we_could_cross_it() {
    let mut grid = Rehearsal::<CyclesView>::new(2);
    let picture = grid.play(70).picture();
    for cell in Arena::cells() {
        let is_fresh = grid.game.riders[1].fresh.iter().any(|piece| piece.cell == cell);
        assert_eq!(picture.showing(&FRESH).any(|(shape, _)| shape.at == centre(cell)), is_fresh, "{cell:?}");
        let is_tile = in_cell(&picture, cell).any(|shape| matches!(shape.form, Form::Tile(_)));
        assert_eq!(is_tile, grid.game.floor_for(Seat(0), cell) != Floor::Free, "{cell:?}");
    }
    assert!(picture.showing(&FRESH).count() > 0);
}

#[test]
fn a_ring_is_marked_before_it_closes() {
    let mut grid = Rehearsal::<CyclesView>::new(2);
    let glyphs = [RING_TICKS + 1, RING_TICKS, 0].map(|ticks| {
        grid.game.closing = grid.game.bout.clock + ticks;
        in_cell(&grid.picture(), Cell { x: 9, y: 0 }).map(|shape| shape.ink.glyph).collect::<String>()
    });
    assert_eq!(glyphs, ["", "x", "#"]);
}

#[test]
fn a_round_that_is_over_keeps_the_rings_that_had_closed_and_closes_no_more() {
    let mut grid = Rehearsal::<CyclesView>::new(2);
    (grid.game.closing, grid.game.bout.decided, grid.game.bout.clock) = (600, Some(590), 900);
    let is_closed = |y| in_cell(&grid.picture(), Cell { x: 9, y }).any(|shape| shape.ink == RIM);
    assert_eq!([0, 1].map(is_closed), [true, false]);
}

#[test]
fn every_head_is_a_badge_or_a_bike_that_is_brighter_than_any_wall() {
    let picture = Rehearsal::<CyclesView>::new(6).play(70).picture();
    let walls = picture.shapes.iter().filter(|shape| matches!(shape.form, Form::Tile(_)));
    assert!(walls.map(|wall| wall.ink.hue.tone).max() <= Some(0));
    let is_plain = |head: &Shape| {
        let is_badge = head.caption.as_ref().unwrap().style == TextStyle::Badge;
        is_badge && head.ink.weight == Weight::Piece && (head.ink.hue.tone > 4 || head.ink.hue == Hue::TEXT)
    };
    assert_eq!(picture.showing(&BIKE).filter(|(head, _)| is_plain(head)).count(), 6);
}

#[test]
fn a_crash_names_the_arena_and_the_closing_walls_too() {
    for (by, has_closed, cause) in [
        (None, false, "the arena's wall"),
        (None, true, "the walls closed in"),
        (Some(Seat(0)), false, "own trail"),
    ] {
        let mut grid = Rehearsal::<CyclesView>::new(3);
        let clock = grid.game.bout.clock;
        (grid.game.riders[0].cell, grid.game.closing) = (Cell { x: 9, y: 0 }, clock + u16::from(!has_closed));
        grid.game.bout.players[0].fall = Some(Fall { clock, by });
        grid.game.bout.clock += 20;
        assert!(grid.says(cause) && grid.says("Fire lays a trap"), "{:?}", grid.picture().labels());
    }
}
