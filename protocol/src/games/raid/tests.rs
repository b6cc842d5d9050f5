use std::collections::BTreeSet;

use super::attack::{Attack, MAX_BEAMS, MAX_BULLETS};
use super::combat::CHAIN_TICKS;
use super::foe::{HEALING_TICKS, WIND_UP_TICKS};
use super::ship::{LONGEST_WAIT_TICKS, RESCUE_TICKS};
use super::wave::{MAX_FOES, MAX_PICKUPS};
use super::*;
use crate::codec::{Format, Payload, pack};
use crate::games::party::{Claim, HARMLESS_TICKS, start};

const FORMED: Flight = Flight::Formed { wait: 0 };
const NONE: Buttons = Buttons::NONE;

/// Ships without shields, and an empty sky.
fn empty(seats: usize) -> (Raid, Dice) {
    let (mut raid, dice) = start::<Raid>(seats, 1);
    raid.ships.iter_mut().for_each(|ship| ship.shield = false);
    (raid, dice)
}

fn facing(kind: Kind, flight: Flight) -> (Raid, Dice) {
    let (mut raid, dice) = empty(1);
    raid.add_foe(kind, Vector::new(40, 10), flight);
    (raid, dice)
}

fn run(raid: &mut Raid, held: Buttons, ticks: impl Into<u16>) {
    (0..ticks.into()).for_each(|_| raid.step(&[held, NONE, NONE, NONE, NONE, NONE]));
}

/// Lands one of the first ship's shots on a foe.
fn shoot(raid: &mut Raid, index: usize) {
    let at = raid.foes[index].at;
    raid.ships[0].shots = vec![Shot { at, slant: 0, pierced: None }];
    raid.land_shots();
}

fn strike(raid: &mut Raid, seat: usize) {
    raid.bullets =
        vec![Bullet { from: raid.ships[seat].at, velocity: Vector::new(0, 64), wait: 0, flown: 0 }];
    run(raid, NONE, 1u8);
    raid.bullets.clear();
}

fn give(raid: &mut Raid, perk: Perk) {
    raid.pickups.push(Pickup { at: raid.ships[0].at, perk, claim: Claim::default() });
    run(raid, NONE, 1u8);
}

fn at_wave(wave: u8, seats: usize) -> (Raid, Dice) {
    let (mut raid, dice) = empty(seats);
    (raid.wave, raid.reserves) = (wave - 1, 0);
    raid.call_wave();
    (raid, dice)
}

#[test]
fn a_ship_flies_in_four_directions_and_stays_on_the_field() {
    let corner = |held| {
        let (mut raid, _) = empty(1);
        run(&mut raid, held, 200u8);
        (raid.ships[0].at.x, raid.ships[0].at.y)
    };
    assert_eq!(
        [Buttons::UP | Buttons::LEFT, Buttons::DOWN | Buttons::RIGHT].map(corner),
        [(3, 16), (77, 40)]
    );
}

#[test]
fn lives_are_shared_and_a_teammate_who_reaches_the_beacon_saves_one() {
    let (mut raid, _) = empty(2);
    let lives = raid.lives;
    strike(&mut raid, 1);
    run(&mut raid, NONE, RESCUE_TICKS);
    assert_eq!((raid.ships[1].down, raid.lives), (None, lives - 1));

    raid.ships[1].safe = 0;
    strike(&mut raid, 1);
    run(&mut raid, Buttons::UP | Buttons::RIGHT, 57u8);
    run(&mut raid, NONE, 20u8);
    assert_eq!((raid.ships[1].down, raid.lives, raid.counts.losses), (None, lives - 1, 2));
}

#[test]
fn with_no_life_to_spend_a_pilot_steers_their_beacon() {
    let (mut raid, _) = empty(2);
    raid.lives = 0;
    strike(&mut raid, 1);
    let fell_at = raid.ships[1].at;
    (0..RESCUE_TICKS + 60).for_each(|_| raid.step(&[NONE, Buttons::LEFT]));
    assert_eq!(raid.ships[1].at.x - fell_at.x, -10);
}

#[test]
fn with_no_lives_left_a_ship_is_back_within_20_seconds_unless_all_are_down() {
    let (mut raid, _) = empty(2);
    raid.lives = 0;
    strike(&mut raid, 1);
    run(&mut raid, NONE, LONGEST_WAIT_TICKS.min(20 * 60));
    assert_eq!(raid.ships[1].down, None);
    raid.ships[1].safe = 0;
    (0..2).for_each(|seat| strike(&mut raid, seat));
    run(&mut raid, NONE, ENDING_TICKS);
    assert!(raid.outcome().is_some() && !raid.ending.unwrap().won);
}

#[test]
fn a_wave_flies_in_along_a_curve_forms_up_dives_and_shoots() {
    let (mut raid, mut dice) = empty(1);
    let (mut course, mut seen) = (Vec::new(), BTreeSet::new());
    for _ in 0..1500 {
        raid.ships[0].safe = 9;
        run(&mut raid, NONE, 1u8);
        raid.referee(&mut dice);
        let first = raid.foes.first().filter(|_| raid.clock < 270);
        course.extend(first.map(|foe| foe.at.y));
        seen.extend(raid.foes.iter().map(|foe| format!("{:?}", foe.flight)[..6].to_owned()));
        seen.extend(raid.bullets.first().map(|_| "Bullet".to_owned()));
    }
    assert!(course.iter().max().unwrap() > &(course[0].max(*course.last().unwrap()) + 8), "{course:?}");
    assert_eq!(Vec::from_iter(seen), ["Bullet", "Diving", "Enteri", "Formed"]);
}

#[test]
fn a_drone_falls_to_one_shot_and_a_pod_bursts_into_two() {
    let (mut raid, mut dice) = facing(Kind::Pod, FORMED);
    (0..2).for_each(|_| shoot(&mut raid, 0));
    raid.search_wrecks(&mut dice);
    run(&mut raid, NONE, WIND_UP_TICKS);
    assert_eq!(Vec::from_iter(raid.foes.iter().map(|foe| foe.kind)), [Kind::Drone; 2]);
    shoot(&mut raid, 0);
    assert_eq!(raid.scores(), [30]);
}

#[test]
fn a_clam_returns_shots_until_it_opens_to_fire() {
    let (mut raid, mut dice) = facing(Kind::Clam, FORMED);
    shoot(&mut raid, 0);
    assert!(raid.foes[0].is_alive() && raid.bullets.len() == 1);
    raid.attack(0, Attack::Fan, raid.ships[0].at, &mut dice);
    shoot(&mut raid, 0);
    assert!(!raid.foes[0].is_alive());
}

#[test]
fn a_lancer_heals_unless_it_is_hit_again_and_again() {
    let survives = |gap: u8| {
        let (mut raid, _) = facing(Kind::Lancer, FORMED);
        for _ in 0..Kind::Lancer.hit_points(1) {
            run(&mut raid, NONE, gap);
            shoot(&mut raid, 0);
        }
        raid.foes[0].is_alive()
    };
    assert_eq!([HEALING_TICKS - 1, HEALING_TICKS].map(survives), [false, true]);
}

#[test]
fn shots_pass_through_a_wisp_unless_it_is_diving() {
    let (mut raid, mut dice) = facing(Kind::Wisp, FORMED);
    shoot(&mut raid, 0);
    assert!(raid.foes[0].is_alive() && raid.ships[0].shots.len() == 1);
    raid.attack(0, Attack::Dive, raid.ships[0].at, &mut dice);
    shoot(&mut raid, 0);
    assert!(!raid.foes[0].is_alive());
}

#[test]
fn every_attack_is_signalled_first_and_a_shot_comes_even_if_its_foe_dies() {
    use Attack::{Aim, Beam, Curtain, Dive, Fan, Launch, Ring};
    for attack in [Aim, Fan, Ring, Curtain, Beam, Dive, Launch] {
        let (mut raid, mut dice) = facing(Kind::Drone, FORMED);
        let mut calm = raid.clone();
        raid.attack(0, attack, raid.ships[0].at, &mut dice);
        let dangers = |raid: &Raid| Vec::from_iter(raid.dangers(0, &raid.foes));
        let differs_after = (1..100).find(|_| {
            [&mut raid, &mut calm].into_iter().for_each(|raid| run(raid, NONE, 1u8));
            dangers(&raid) != dangers(&calm)
        });
        assert!(differs_after > Some(HARMLESS_TICKS), "{attack:?} {differs_after:?}");
    }
    let (mut raid, mut dice) = facing(Kind::Drone, FORMED);
    raid.attack(0, Aim, raid.ships[0].at, &mut dice);
    shoot(&mut raid, 0);
    run(&mut raid, NONE, 150u8);
    assert_eq!(raid.counts.losses, 1);
}

#[test]
fn every_fifth_wave_is_one_of_three_bosses_each_with_weak_points_and_three_phases() {
    let bosses = (1..=15).filter_map(|wave| Some((wave, at_wave(wave, 1).0.boss()?)));
    assert_eq!(Vec::from_iter(bosses), [(5, Boss::Carrier), (10, Boss::Serpent), (15, Boss::Fortress)]);
    for (wave, weak_points) in [(5, 2), (10, 1), (15, 4)] {
        let (mut raid, _) = at_wave(wave, 1);
        raid.clock = 400;
        let weak = |raid: &Raid| {
            Vec::from_iter((0..raid.foes.len()).filter(|&index| raid.is_open_to_shots(&raid.foes[index])))
        };
        assert_eq!(weak(&raid).len(), weak_points);
        shoot(&mut raid, 0);
        assert_eq!(raid.foes[0].hit_points, Kind::Core.hit_points(1));
        let mut phases = Vec::new();
        while let Some(phase) = raid.phase() {
            phases.push(phase);
            let index = weak(&raid)[0];
            raid.foes[index].hit_points -= 1;
        }
        phases.dedup();
        assert_eq!(phases, [Phase::Armed, Phase::Exposed, Phase::Enraged]);
    }
}

#[test]
fn spread_fires_three_and_a_piercing_shot_goes_through_a_shut_clam_and_on() {
    let (mut raid, _) = empty(1);
    give(&mut raid, Perk::Spread);
    run(&mut raid, Buttons::FIRE, 10u8);
    assert_eq!(Vec::from_iter(raid.ships[0].shots.iter().map(|shot| (shot.at.x - 40).signum())), [-1, 0, 1]);

    let (mut raid, _) = facing(Kind::Clam, FORMED);
    raid.add_foe(Kind::Pod, Vector::new(40, 5), FORMED);
    give(&mut raid, Perk::Pierce);
    run(&mut raid, Buttons::FIRE, 1u8);
    run(&mut raid, NONE, 25u8);
    assert_eq!(Vec::from_iter(raid.foes.iter().map(|foe| foe.hit_points)), [0, 1]);
}

#[test]
fn a_shield_takes_one_hit_and_a_bomb_clears_the_screen() {
    let (mut raid, mut dice) = facing(Kind::Wisp, FORMED);
    give(&mut raid, Perk::Shield);
    strike(&mut raid, 0);
    assert_eq!((raid.ships[0].down, raid.ships[0].shield), (None, false));
    raid.attack(0, Attack::Ring, raid.ships[0].at, &mut dice);
    give(&mut raid, Perk::Bomb);
    run(&mut raid, NONE, HARMLESS_TICKS);
    assert!(raid.bullets.is_empty() && !raid.foes[0].is_alive());
}

#[test]
fn a_chain_of_kills_raises_the_multiplier_and_a_pause_or_a_loss_ends_it() {
    let (mut raid, _) = empty(1);
    (0..7).for_each(|nth| raid.add_foe(Kind::Drone, Vector::new(10 + 8 * nth, 5), FORMED));
    (0..6).for_each(|index| shoot(&mut raid, index));
    assert_eq!((raid.multiplier(), raid.scores()), (2, vec![4 * 10 + 2 * 20]));
    let mut struck = raid.clone();
    strike(&mut struck, 0);
    run(&mut raid, NONE, CHAIN_TICKS);
    assert_eq!([raid.multiplier(), struck.multiplier()], [1, 1]);
}

#[test]
fn waves_and_bosses_scale_with_the_team() {
    assert_eq!([1, 3, 6].map(|seats| at_wave(1, seats).0.reserves), [12, 24, 42]);
    assert_eq!([1, 3, 6].map(|seats| at_wave(5, seats).0.foes[0].hit_points), [32, 64, 112]);
}

#[test]
fn no_foe_can_be_sat_out_in_a_corner() {
    for kind in [Kind::Drone, Kind::Clam, Kind::Pod, Kind::Lancer, Kind::Wisp] {
        for corner in [Buttons::UP | Buttons::LEFT, Buttons::DOWN | Buttons::RIGHT] {
            let (mut raid, mut dice) = facing(kind, FORMED);
            raid.reserves = 0;
            for _ in 0..180 * 60 {
                run(&mut raid, corner, 1u8);
                raid.referee(&mut dice);
            }
            assert!(raid.outcome().is_some(), "{kind:?} {corner:?}");
        }
    }
}

#[test]
fn clearing_the_last_wave_wins() {
    let (mut raid, mut dice) = at_wave(15, 1);
    raid.foes.clear();
    raid.referee(&mut dice);
    assert!(raid.ending.unwrap().won);
}

#[test]
fn the_fullest_sky_leaves_room_in_a_datagram_for_the_rest_of_a_snapshot() {
    let (mut raid, _) = empty(6);
    let (at, most) = (Vector::new(77, 40), u16::MAX);
    (0..MAX_FOES)
        .for_each(|_| raid.add_foe(Kind::Drone, at, Flight::Diving { column: 77, wait: 1, flown: 1 }));
    raid.bullets = vec![Bullet { from: at, velocity: at, wait: 1, flown: 1 }; MAX_BULLETS];
    raid.beams = vec![Beam { from: at, wait: 1, ticks_left: 1 }; MAX_BEAMS];
    raid.pickups =
        vec![
            Pickup { at, perk: Perk::Bomb, claim: Claim { taken_by: Seat::all(6).collect(), age: 1 } };
            MAX_PICKUPS
        ];
    for ship in &mut raid.ships {
        (ship.down, ship.weapon_ticks, ship.score) = (Some(most), most, i32::MAX);
        ship.shots = vec![Shot { at, slant: 1, pierced: Some(1) }; 6];
    }
    (raid.tick, raid.clock) = (most, most);
    raid.counts = Counts { foes: most, volleys: most, kills: most, losses: most, pickups: most, bombs: most };
    let Payload::Binary(state) = pack(Format::Binary, &raid) else { unreachable!() };
    assert!(state.len() + 90 <= crate::datagram::MAX_BYTES, "{}", state.len());
}
