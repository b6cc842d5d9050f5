//! The sky that a raid is flown in.

mod foes;
mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::games::party::{Vector, seated};
use arcade_protocol::games::raid::{
    BEACON_RISE_TICKS, BREAK_TICKS, FLASH_TICKS, Kind, Perk, Raid, Ship, Weapon,
};
use arcade_protocol::{Dice, Seat, TICKS_PER_SECOND};
use ratatui::layout::Rect;

use self::sprites::SHIP;
use super::art::{Burst, Coat, badge, draw_shot};
use super::field::{self, FIELD, MIDDLE};
use super::party::Icon;
use super::{Mover, Scene, View};
use crate::events::{Cue, Tune};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Canvas, Hint, Ink, Look, Page, Theme};
use crate::words::{Words, say};

const STARS: u32 = 30;
const BURST_TICKS: u32 = 45;
const GAUGE_COLUMNS: usize = 20;
/// The height of the line that says how the team stands.
const PANEL_Y: f32 = 1.0;

#[derive(Default)]
pub(super) struct RaidView;

impl View for RaidView {
    type Game = Raid;

    /// A tap moves a ship out of a bullet's way.
    const STEERING: Steering = Steering::Held { stride: 7 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Sortie;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn draw(&self, scene: &Scene<'_, Raid>, area: Rect, page: &mut Page<'_>) {
        let (look, raid) = (page.look, scene.shown);
        let mut canvas = Canvas::field(look, area, FIELD.0, FIELD.1);
        let field = canvas.viewport().area;
        draw_stars(&mut canvas, look);
        draw_banner(&mut canvas, scene.confirmed, look);
        draw_shots(&mut canvas, raid, look);
        draw_pickups(&mut canvas, raid, look);
        foes::draw_foes(&mut canvas, scene, look);
        let mut ships: Vec<_> = seated(&raid.ships).collect();
        ships.sort_by_key(|(seat, _)| scene.is_own(*seat));
        ships.into_iter().for_each(|(seat, ship)| draw_ship(&mut canvas, scene, seat, ship, look));
        foes::draw_attacks(&mut canvas, raid, look);
        draw_flash(&mut canvas, scene.confirmed, look);
        draw_panel(&mut canvas, scene.confirmed, look);
        canvas.finish(page.buffer);
        field::draw_edges(field, area, page);
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "hint-fire")),
        ]
    }

    fn is_victory(raid: &Raid) -> bool {
        raid.ending.is_some_and(|ending| ending.won)
    }

    fn progress(raid: &Raid, words: &Words) -> Option<String> {
        raid.ending.map(|_| say!(words, "raid-status", wave = raid.wave, waves = raid.waves))
    }

    fn cues(shown: &Raid, confirmed: &Raid) -> Vec<(Cue, u32)> {
        let (wave, is_boss) = (u16::from(confirmed.wave), confirmed.boss().is_some());
        let cues = [
            (Cue::Shot, shown.counts.volleys),
            (Cue::Hit, shown.counts.kills),
            (Cue::Pickup, shown.counts.pickups),
            (Cue::Explosion, confirmed.counts.losses),
            (Cue::Smash, confirmed.counts.bombs),
            (Cue::LevelUp, if is_boss { 0 } else { wave }),
            (Cue::Alarm, if is_boss { wave } else { 0 }),
            (Cue::Goal, confirmed.ending.is_some_and(|ending| ending.won).into()),
        ];
        cues.map(|(cue, count)| (cue, count.into())).into()
    }

    fn movers(raid: &Raid) -> Vec<Mover> {
        seated(&raid.ships).map(|(seat, ship)| mover(seat, ship)).collect()
    }
}

/// They stand still, since each that moved would cost the terminal as much as a bullet.
fn draw_stars(canvas: &mut Canvas<'_>, look: &Look) {
    if look.has_shades() && !look.ascii {
        for star in 0..STARS {
            let (x, y) = (Dice::scatter(2 * star, 39) as f32, Dice::scatter(2 * star + 1, 20) as f32);
            canvas.speck(MIDDLE.0 + x, MIDDLE.1 + y, '·', look.theme.faint);
        }
    }
}

fn draw_banner(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    let (words, theme) = (&look.words, look.theme);
    let (text, color) = match raid.ending {
        Some(ending) if ending.won => (say!(words, "raid-won"), theme.text),
        Some(_) => (say!(words, "fleet-game-over"), theme.hazard),
        None if !(1..BREAK_TICKS).contains(&raid.clock) => return,
        None if raid.boss().is_some() => (say!(words, "raid-boss"), theme.hazard),
        None => (say!(words, "raid-wave", wave = raid.wave), theme.muted),
    };
    field::banner(canvas, look, &text, color);
}

fn draw_shots(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    for (seat, ship) in seated(&raid.ships) {
        let (glyph, length) = if ship.weapon == Weapon::Pierce { ('▲', 3.0) } else { ('│', 1.6) };
        ship.shots.iter().for_each(|shot| {
            draw_shot(canvas, look, place(shot.at), (1.0, length), Ink::solid(look.theme.player(seat), glyph))
        });
    }
}

/// One that has been taken says what it was.
fn draw_pickups(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    for pickup in &raid.pickups {
        let (name, icon) = match pickup.perk {
            Perk::Spread => {
                ("raid-spread", Icon { text: r"\|/", art: ["#.#.#", "#.#.#", ".###.", "..#..", "..#.."] })
            }
            Perk::Pierce => {
                ("raid-pierce", Icon { text: "^^^", art: ["..#..", ".###.", "#.#.#", "..#..", "..#.."] })
            }
            Perk::Shield => {
                ("raid-shield", Icon { text: "(_)", art: ["#####", "#...#", "#...#", ".#.#.", "..#.."] })
            }
            Perk::Bomb => {
                ("raid-bomb", Icon { text: "*!*", art: ["...#.", ".##..", "####.", "####.", ".##.."] })
            }
        };
        let (x, y) = place(pickup.at);
        match pickup.claim.taken_by[..] {
            [] => icon.draw(canvas, look, (x, y), look.theme.timber),
            _ => canvas.label(x, y - 4.0, say!(look.words, name), look.theme.text.bold()),
        }
    }
}

fn draw_ship(canvas: &mut Canvas<'_>, scene: &Scene<'_, Raid>, seat: Seat, ship: &Ship, look: &Look) {
    let (theme, color, at) = (look.theme, look.theme.player(seat), scene.eased(mover(seat, ship)));
    // A loss that is only predicted may yet be taken back.
    let down =
        scene.confirmed.ships.get(seat.index()).and_then(|known| known.down).filter(|_| ship.down.is_some());
    if let Some(ticks) = down {
        let at = (at.0, at.1 + f32::from(ticks / BEACON_RISE_TICKS));
        Burst { at, reach: 14.0, sparks: 32, color }.draw(canvas, look, ticks.into(), BURST_TICKS);
        return draw_beacon(canvas, scene.shown, seat, ship, look);
    }
    let body = if ship.safe > 0 && field::blinks(scene.shown.tick.into()) { theme.text } else { color };
    let (x, y) = SHIP.draw(canvas, look, at, 0, Coat { body, lamp: theme.text });
    canvas.label(x, y, Theme::mark(seat), badge(body, look));
    field::flank(canvas, (x, y), 2.5, field::ship_marks(scene.is_own(seat), ship.shield), body);
}

/// It counts the seconds until the ship comes back anyway.
fn draw_beacon(canvas: &mut Canvas<'_>, raid: &Raid, seat: Seat, ship: &Ship, look: &Look) {
    let Some(ticks) = raid.returns_in(ship).filter(|_| raid.ending.is_none()) else { return };
    let (color, (x, y)) = (look.theme.player(seat), place(ship.at));
    let text = format!("{}{}", Theme::mark(seat), u32::from(ticks).div_ceil(TICKS_PER_SECOND).max(1));
    canvas.label(x, y, text, badge(color, look));
    field::flank(
        canvas,
        (x, y),
        if field::blinks(raid.tick.into()) { 1.0 } else { 2.5 },
        ["((", "))"],
        color,
    );
}

/// A bomb's ring, and the jolt of that or of a loss.
fn draw_flash(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    let age = u32::from(FLASH_TICKS.saturating_sub(raid.flash));
    if raid.flash > 0 {
        let radius = 8.0 * (1 + age / 4) as f32;
        let ink = Ink::faint(look.theme.muted, '.');
        canvas.shape(MIDDLE, FIELD, |x, y| (radius - 1.5..radius).contains(&x.hypot(y)).then_some(ink));
    }
    let losses = raid.ships.iter().filter_map(|ship| ship.down.map(u32::from));
    field::shake(canvas, look, losses.fold(age, u32::min));
}

fn draw_panel(canvas: &mut Canvas<'_>, raid: &Raid, look: &Look) {
    let (words, theme) = (&look.words, look.theme);
    let wave = say!(words, "raid-status", wave = raid.wave, waves = raid.waves);
    canvas.label(0.0, PANEL_Y, format!(" {wave}"), theme.muted.plain());
    let lives = say!(words, "raid-lives", lives = raid.lives);
    let style = if raid.lives == 0 { theme.hazard.bold() } else { theme.text.bold() };
    canvas.label(FIELD.0, PANEL_Y, format!("{lives}  ×{} ", raid.multiplier()), style);
    let parts = raid.foes.iter().filter(|foe| matches!(foe.kind, Kind::Turret | Kind::Core));
    if let Some(boss) = raid.boss().filter(|_| raid.phase().is_some()) {
        let left: usize = parts.map(|part| usize::from(part.hit_points)).sum();
        let filled = (left * GAUGE_COLUMNS).div_ceil(boss.hit_points(raid.ships.len())).min(GAUGE_COLUMNS);
        let gauge = "━".repeat(filled) + &"·".repeat(GAUGE_COLUMNS - filled);
        canvas.label(MIDDLE.0, PANEL_Y, gauge, theme.hazard.bold());
    }
    let advice = match raid.debut() {
        Some(Kind::Clam) => "raid-clam",
        Some(Kind::Lancer) => "raid-lancer",
        Some(Kind::Wisp) => "raid-wisp",
        Some(Kind::Pod) => "raid-pod",
        _ => return,
    };
    canvas.label(MIDDLE.0, PANEL_Y, say!(words, advice), theme.text.plain());
}

fn mover(seat: Seat, ship: &Ship) -> Mover {
    let (x, y) = place(ship.at);
    Mover { id: seat.0.into(), x, y }
}

fn place(at: Vector) -> (f32, f32) {
    (at.x as f32, at.y as f32)
}
