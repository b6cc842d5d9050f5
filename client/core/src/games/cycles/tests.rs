use super::*;
use crate::games::rehearsal::Rehearsal;

#[test]
fn cycles_in_ascii() {
    insta::assert_snapshot!(Rehearsal::<CyclesView>::new(4).play(400).text());
}

#[test]
fn a_wall_is_faint_exactly_where_we_could_cross_it() {
    let mut grid = Rehearsal::<CyclesView>::new(2);
    let text = grid.play(70).text();
    for cell in Arena::cells().filter(|&cell| grid.game.riders.iter().all(|rider| rider.cell != cell)) {
        let drawn =
            text.lines().nth(cell.y as usize + 1).unwrap().chars().nth(2 * cell.x as usize + 2).unwrap();
        let is_fresh = grid.game.riders[1].fresh.iter().any(|piece| piece.cell == cell);
        let is_solid = grid.game.floor_for(Seat(0), cell) != Floor::Free;
        assert_eq!((drawn == ':', drawn.is_alphabetic()), (is_fresh, is_solid), "{cell:?}\n{text}");
    }
    assert!(text.contains("::"));
}

#[test]
fn a_ring_is_marked_before_it_closes() {
    let mut grid = Rehearsal::<CyclesView>::new(2);
    let top_row = [RING_TICKS + 1, RING_TICKS, 0].map(|ticks| {
        grid.game.closing = grid.game.bout.clock + ticks;
        grid.text().lines().nth(1).unwrap().chars().skip(20).take(4).collect::<String>()
    });
    assert_eq!(top_row, ["    ", " × ×", "####"]);
}
