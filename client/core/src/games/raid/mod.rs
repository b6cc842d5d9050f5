//! The sky that a raid is flown in.

mod foes;
mod sprites;
#[cfg(test)]
mod tests;

use arcade_protocol::games::party::{Vector, seated};
use arcade_protocol::games::raid::{
    BEACON_RISE_TICKS, BREAK_TICKS, Danger, FLASH_TICKS, Kind, Perk, Raid, SIEGE_ROW, Ship, Twist, Weapon,
};
use arcade_protocol::{Dice, Seat, TICKS_PER_SECOND};

use self::sprites::SHIP;
use super::art::{Burst, sprite_portrait};
use super::field::{self, FIELD, MIDDLE, backdrop};
use super::ships::{Craft, draw_ships};
use super::{Mover, Scene, View, pickups};
use crate::events::{Cue, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Band, Form, Hue, Ink, Picture, Point, Text, point};
use crate::ui::paint::Theme;
use crate::words::{Words, say};

const STARS: u32 = 30;
const BURST_TICKS: u32 = 45;
const GAUGE: Point = point(22.0, 1.0);
/// The height of the line that says how the team stands.
const PANEL_Y: f32 = 0.9;
const NEWS: Point = point(MIDDLE.x, 3.0);

#[derive(Default)]
pub(super) struct RaidView {
    /// For each ship that is down, what did it, if that was seen.
    downed_by: [Option<Danger>; Seat::MAX],
}

impl View for RaidView {
    type Game = Raid;

    /// A tap moves a ship out of a bullet's way.
    const STEERING: Steering = Steering::Held { stride: 7 };
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Sortie;
    const COUNTS_DOWN_IN_MIDDLE: bool = true;

    fn follow(&mut self, scene: &Scene<'_, Raid>) {
        for (ship, cause) in scene.confirmed.ships.iter().zip(&mut self.downed_by) {
            *cause = ship.down.and(cause.or_else(|| scene.confirmed.downed_by(ship)));
        }
    }

    fn picture(&self, scene: &Scene<'_, Raid>) -> Picture {
        let (raid, mut picture) = (scene.shown, backdrop(FIELD, scene.skins));
        draw_stars(&mut picture, scene.cast.frame);
        field::draw_edges(&mut picture);
        if raid.twist == Some(Twist::Siege) {
            picture.slab(
                point(0.0, SIEGE_ROW as f32 + 2.0),
                point(FIELD.x, 0.5),
                Hue::HAZARD.dim(5).scenery('_'),
            );
        }
        draw_banner(&mut picture, scene);
        draw_shots(&mut picture, raid);
        draw_pickups(&mut picture, scene);
        foes::draw_foes(&mut picture, scene);
        self.draw_team(&mut picture, scene);
        foes::draw_attacks(&mut picture, raid);
        draw_flash(&mut picture, scene);
        draw_panel(&mut picture, scene);
        picture
    }

    fn piece(seat: Seat) -> Picture {
        sprite_portrait(&SHIP, seat)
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

    fn twist(raid: &Raid) -> Option<&'static str> {
        raid.twist.map(Into::into)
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

impl RaidView {
    fn draw_team(&self, picture: &mut Picture, scene: &Scene<'_, Raid>) {
        let mut crafts = Vec::new();
        for ((seat, ship), known) in seated(&scene.shown.ships).zip(&scene.confirmed.ships) {
            // A loss that is only predicted may yet be taken back.
            let Some(ticks) = known.down.filter(|_| ship.down.is_some()) else {
                crafts.push(Craft {
                    seat,
                    mover: mover(seat, ship),
                    is_safe: ship.safe > 0,
                    has_shield: ship.shield,
                });
                if ship.is_jammed() && scene.is_own(seat) {
                    picture.label(
                        place(ship.at) - point(0.0, 4.5),
                        Text::plain(say!(scene.words, "raid-jammed")),
                        Hue::MUTED,
                    );
                }
                continue;
            };
            let at = place(known.at) + point(0.0, f32::from(ticks / BEACON_RISE_TICKS));
            Burst { at, reach: 14.0, sparks: 32, hue: Hue::of(seat) }.draw(
                picture,
                scene.aged(ticks),
                BURST_TICKS,
            );
            if scene.shown.ending.is_none() {
                self.draw_wait(picture, scene, seat, ship);
            } else {
                scene.tell(picture, seat, NEWS, &self.cause(seat, scene.words));
            }
        }
        draw_ships(picture, scene, &SHIP, crafts);
    }

    /// A beacon counts the seconds until its ship comes back anyway. Its pilot is told why, and what now.
    fn draw_wait(&self, picture: &mut Picture, scene: &Scene<'_, Raid>, seat: Seat, ship: &Ship) {
        let (raid, hue, at) = (scene.shown, Hue::of(seat), place(ship.at));
        let seconds = u32::from(raid.returns_in(ship).unwrap_or(0)).div_ceil(TICKS_PER_SECOND).max(1);
        let radius = if field::blinks(raid.tick.into()) { 2.6 } else { 3.6 };
        picture.add(at, Form::Arc(Band::ring(Point::all(radius), 0.88)), hue.dim(2).scenery('.'));
        picture.add(at, Form::Tag(format!("{}{seconds}", Theme::mark(seat))), hue.piece(' '));
        let has_help = raid.ships.iter().any(|friend| friend.down.is_none());
        let job = match has_help {
            true if ship.steers_beacon() => say!(scene.words, "raid-steer"),
            true => say!(scene.words, "raid-job"),
            false => say!(scene.words, "raid-back-in", seconds = seconds),
        };
        scene.tell(picture, seat, NEWS, &format!("{}. {job}", self.cause(seat, scene.words)));
    }

    fn cause(&self, seat: Seat, words: &Words) -> String {
        let id = match self.downed_by[seat.index()] {
            Some(Danger::Foe) => "raid-by-foe",
            Some(Danger::Bullet) => "raid-by-bullet",
            Some(Danger::Beam) => "raid-by-beam",
            None => "raid-down",
        };
        say!(words, id)
    }
}

/// In blocks they stand still, since each that moved would cost the terminal as much as a bullet.
fn draw_stars(picture: &mut Picture, frame: u32) {
    for star in 0..STARS {
        let at = MIDDLE + point(Dice::scatter(2 * star, 39) as f32, Dice::scatter(2 * star + 1, 20) as f32);
        let nearness = (1 + star % 3) as f32;
        let ink = Ink { glyph: '·', ..Hue::FAINT.lit((star % 3) as i8).wash() };
        let passed = (frame % 84_000) as f32 * nearness * 0.025;
        picture.add(at, Form::Speck(0.14 + 0.08 * nearness), ink).drift.y = (at.y + passed) % FIELD.y - at.y;
    }
}

fn draw_banner(picture: &mut Picture, scene: &Scene<'_, Raid>) {
    let (words, raid) = (scene.words, scene.confirmed);
    let (text, hue) = match raid.ending {
        Some(ending) if ending.won => (say!(words, "raid-won"), Hue::TEXT),
        Some(_) => (say!(words, "fleet-game-over"), Hue::HAZARD),
        None if !(1..BREAK_TICKS).contains(&raid.clock) => return,
        None if raid.boss().is_some() => (say!(words, "raid-boss"), Hue::HAZARD),
        None => (say!(words, "raid-wave", wave = raid.wave), Hue::MUTED),
    };
    field::banner(picture, text, hue);
}

fn draw_shots(picture: &mut Picture, raid: &Raid) {
    for (seat, ship) in seated(&raid.ships) {
        let (glyph, size) =
            if ship.weapon == Weapon::Pierce { ('▲', point(0.9, 3.0)) } else { ('│', point(0.6, 1.8)) };
        for shot in &ship.shots {
            picture.add(place(shot.at), Form::Bolt(size), Hue::of(seat).solid(glyph));
        }
    }
}

/// One that has been taken says what it was.
fn draw_pickups(picture: &mut Picture, scene: &Scene<'_, Raid>) {
    for pickup in &scene.shown.pickups {
        let (name, sprite) = match pickup.perk {
            Perk::Spread => ("raid-spread", &pickups::SPREAD),
            Perk::Pierce => ("raid-pierce", &pickups::PIERCE),
            Perk::Shield => ("raid-shield", &pickups::SHIELD),
            Perk::Bomb => ("raid-bomb", &pickups::BOMB),
        };
        match pickup.claim.taken_by[..] {
            [] => pickups::draw(picture, place(pickup.at), sprite, Hue::TIMBER.dim(1)),
            _ => picture.label(
                place(pickup.at) - point(0.0, 4.0),
                Text::bold(say!(scene.words, name)),
                Hue::TEXT,
            ),
        }
    }
}

/// A bomb's sparks, and the jolt of that or of a loss.
fn draw_flash(picture: &mut Picture, scene: &Scene<'_, Raid>) {
    let raid = scene.confirmed;
    let age = scene.aged(FLASH_TICKS.saturating_sub(raid.flash));
    Burst { at: MIDDLE, reach: 48.0, sparks: 90, hue: Hue::MUTED }.draw(picture, age, FLASH_TICKS.into());
    let losses = raid.ships.iter().filter_map(|ship| Some(scene.aged(ship.down?)));
    field::shake(picture, &Vec::from_iter(losses.chain((raid.flash > 0).then_some(age))));
}

fn draw_panel(picture: &mut Picture, scene: &Scene<'_, Raid>) {
    let (words, raid) = (scene.words, scene.confirmed);
    let wave = say!(words, "raid-status", wave = raid.wave, waves = raid.waves);
    picture.label(point(0.0, PANEL_Y), Text::plain(format!(" {wave}")), Hue::MUTED);
    let lives =
        Text::bold(format!("{}  ×{} ", say!(words, "raid-lives", lives = raid.lives), raid.multiplier()));
    picture.label(point(FIELD.x, PANEL_Y), lives, if raid.lives == 0 { Hue::HAZARD } else { Hue::TEXT });
    if let Some(boss) = raid.boss().filter(|_| raid.phase().is_some()) {
        let parts = raid.foes.iter().filter(|foe| matches!(foe.kind, Kind::Turret | Kind::Core));
        let left = parts.map(|part| f32::from(part.hit_points)).sum::<f32>()
            / boss.hit_points(raid.ships.len()) as f32;
        let corner = point(MIDDLE.x, PANEL_Y) - GAUGE * 0.5;
        picture.slab(corner, GAUGE, Hue::FAINT.scenery('.'));
        picture.slab(corner, GAUGE * point(left.min(1.0), 1.0), Hue::HAZARD.solid('='));
    }
    let advice = match raid.debut() {
        Some(Kind::Clam) => "raid-clam",
        Some(Kind::Lancer) => "raid-lancer",
        Some(Kind::Wisp) => "raid-wisp",
        Some(Kind::Pod) => "raid-pod",
        _ => return,
    };
    picture.label(point(MIDDLE.x, PANEL_Y), Text::plain(say!(words, advice)), Hue::TEXT);
}

fn mover(seat: Seat, ship: &Ship) -> Mover {
    Mover { id: seat.0.into(), at: place(ship.at) }
}

fn place(at: Vector) -> Point {
    point(at.x as f32, at.y as f32)
}
