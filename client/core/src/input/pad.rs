//! One person's key presses turned into what they hold on each tick.
//!
//! Many terminals never say that a key was let go. There a held key gives one press, half a second of
//! silence and then repeats, and any second key ends the repeats for good.

use std::collections::VecDeque;

use arcade_protocol::Buttons;

use super::bindings::Control;
use crate::events::Stroke;

const DIRECTIONS: [Buttons; 4] = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT];
/// How long a repeat holds its key: past the slowest common repeat, and short enough to stop promptly.
const REPEAT_TICKS: u8 = 6;
/// A key that comes again within this many ticks is repeating. No finger taps so fast.
const REPEAT_GAP_TICKS: u8 = 7;
const FIRE_TICKS: u8 = 3;
const WAITING_PULSES: usize = 3;

/// What a game makes of direction keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steering {
    /// It moves while one is held. Without releases, a tap holds it for `stride` ticks.
    Held { stride: u8 },
    /// The same, but in one direction at a time, which is the newest.
    OneWay { stride: u8 },
    /// It acts on each press, which lasts one tick.
    Pulsed,
}

/// How a thumb steers, on glass or on a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Thumb {
    /// One direction at a time, as in a menu.
    #[default]
    Cross,
    /// Diagonals too.
    Stick,
    /// Left and right. Letting go presses Down, which stops.
    Slider,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub(crate) steering: Steering,
    pub(crate) has_releases: bool,
    /// One press keeps going until the opposite key or the stop key.
    pub(crate) latches: bool,
    pub(crate) fires: bool,
}

impl Grip {
    /// The buttons that are held from a press to its release.
    fn exact(self) -> Buttons {
        let follows_keys = self.steering != Steering::Pulsed && !self.latches;
        (any_direction().when(follows_keys) | Buttons::FIRE.when(self.fires)).when(self.has_releases)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pad {
    /// Pressed and not released. Kept on any terminal, since releases may prove real while a key is down.
    down: Buttons,
    exact: Buttons,
    /// Pressed since the last tick, so that a tap shorter than a tick is not lost.
    fresh: Buttons,
    latched: Buttons,
    /// Ticks left for each direction, and for fire, that is taken to be held.
    strides: [u8; 4],
    firing: u8,
    /// The last key pressed, and for how many more ticks another press of it would be a repeat.
    last: Buttons,
    repeats_for: u8,
    /// Whether the fire key is repeating, and whether it is taken to be held although its repeats have ended.
    fire_repeats: bool,
    keeps_firing: bool,
    pulses: VecDeque<Buttons>,
    last_pulse: Buttons,
    /// The direction pressed last, which wins while its opposite is held too.
    newest: Buttons,
    newest_repeats: bool,
    is_one_way: bool,
}

impl Pad {
    /// Comes before each stroke, this person's or not. Guesses end when there is no more need for them.
    pub(crate) fn adjust(&mut self, grip: Grip) {
        self.is_one_way = matches!(grip.steering, Steering::OneWay { .. });
        if std::mem::replace(&mut self.exact, grip.exact()) != self.exact {
            self.latched = self.latched.without(self.exact);
            (self.strides, self.firing, self.keeps_firing) = Default::default();
        }
    }

    pub(crate) fn stroke(&mut self, control: Control, stroke: Stroke, grip: Grip) {
        match (control, stroke) {
            (Control::Button(button), Stroke::Release) => self.down = self.down.without(button),
            (Control::Stop, Stroke::Release) => {}
            (Control::Button(button), _) if button != Buttons::FIRE || grip.fires => self.press(button, grip),
            _ => (self.latched, self.strides, self.keeps_firing) = Default::default(),
        }
    }

    pub(crate) fn is_let_go(&self) -> bool {
        self.down == Buttons::NONE
    }

    /// What is held on the next tick.
    pub(crate) fn sample(&mut self) -> Buttons {
        let pulse = self.pulses.pop_front_if(|next| *next != self.last_pulse);
        self.last_pulse = pulse.unwrap_or_default();
        let pressed = (self.down | std::mem::take(&mut self.fresh)).without(self.down.without(self.exact));
        let guessed =
            self.latched | self.striding() | Buttons::FIRE.when(self.firing > 0 || self.keeps_firing);
        let held = pressed | guessed | self.last_pulse;
        self.strides = self.strides.map(|ticks| ticks.saturating_sub(1));
        self.firing = self.firing.saturating_sub(1);
        self.repeats_for = self.repeats_for.saturating_sub(1);
        held.without(self.rivals(self.newest).when(held.has(self.newest)))
    }

    fn press(&mut self, button: Buttons, grip: Grip) {
        self.down |= button;
        let is_repeat = self.last == button && self.repeats_for > 0;
        if button != Buttons::FIRE {
            (self.newest, self.newest_repeats) = (button, is_repeat);
        }
        if self.exact.has(button) {
            self.fresh |= button;
        } else if button == Buttons::FIRE {
            self.fire(is_repeat);
        } else {
            self.steer(button, is_repeat, grip);
        }
        (self.last, self.repeats_for) = (button, REPEAT_GAP_TICKS + 1);
    }

    fn fire(&mut self, is_repeat: bool) {
        (self.fire_repeats, self.keeps_firing) = (is_repeat, false);
        self.firing = if is_repeat { REPEAT_TICKS } else { FIRE_TICKS };
        // This key has just ended the repeats of a held direction. Carry on until the next one.
        // Where taps place a piece exactly, one that is followed by Fire must stay a tap.
        self.latched |= self.striding().when(self.newest_repeats || !self.is_one_way);
    }

    fn steer(&mut self, direction: Buttons, is_repeat: bool, grip: Grip) {
        // This key has just ended the repeats of a held fire key. Carry on until that is pressed again.
        self.keeps_firing |= std::mem::take(&mut self.fire_repeats)
            && self.repeats_for > 0
            && matches!(grip.steering, Steering::Held { .. });
        let rivals = self.rivals(direction);
        match grip.steering {
            Steering::Pulsed
                if self.pulses.len() >= WAITING_PULSES
                    || self.pulses.iter().filter(|&&p| p == direction).count() > 1 => {}
            Steering::Pulsed => self.pulses.push_back(direction),
            _ if grip.latches => self.latched = self.latched.without(rivals) | direction,
            Steering::Held { stride } | Steering::OneWay { stride } => {
                self.latched = Buttons::NONE;
                for (ticks, way) in self.strides.iter_mut().zip(DIRECTIONS) {
                    if way == direction {
                        *ticks = if is_repeat || *ticks > 0 { REPEAT_TICKS } else { stride };
                    } else if rivals.has(way) {
                        *ticks = 0;
                    }
                }
            }
        }
    }

    fn striding(&self) -> Buttons {
        self.strides
            .iter()
            .zip(DIRECTIONS)
            .fold(Buttons::NONE, |held, (&ticks, way)| held | way.when(ticks > 0))
    }

    /// The directions that cannot be held together with this one.
    fn rivals(&self, direction: Buttons) -> Buttons {
        let opposite = Buttons::towards(-direction.dx(), -direction.dy());
        if self.is_one_way { any_direction().without(direction) } else { opposite }
    }
}

fn any_direction() -> Buttons {
    DIRECTIONS.into_iter().fold(Buttons::NONE, |all, way| all | way)
}

#[cfg(test)]
mod tests {
    use super::*;

    const XTERM: Grip =
        Grip { steering: Steering::Held { stride: 5 }, has_releases: false, latches: false, fires: true };
    const KITTY: Grip = Grip { has_releases: true, ..XTERM };

    /// Plays a script: a letter presses a key, its capital releases it, a dot is a tick, and at `!` releases
    /// prove real. Returns what was held on each tick, with a capital for a direction together with fire.
    fn play(mut grip: Grip, script: &str) -> String {
        let buttons = [
            ('u', Buttons::UP),
            ('d', Buttons::DOWN),
            ('l', Buttons::LEFT),
            ('r', Buttons::RIGHT),
            ('f', Buttons::FIRE),
        ];
        let (mut pad, mut held) = (Pad::default(), String::new());
        for step in script.chars() {
            if step == '.' {
                let now = pad.sample();
                let letter =
                    buttons.iter().find(|(_, button)| now.has(*button)).map_or('-', |(letter, _)| *letter);
                held.push(if now.has(Buttons::FIRE) { letter.to_ascii_uppercase() } else { letter });
            } else if step == '!' {
                grip.has_releases = true;
            } else {
                pad.adjust(grip);
                let button = buttons.iter().find(|(letter, _)| *letter == step.to_ascii_lowercase());
                let control = button.map_or(Control::Stop, |(_, button)| Control::Button(*button));
                pad.stroke(control, if step.is_uppercase() { Stroke::Release } else { Stroke::Press }, grip);
            }
        }
        held
    }

    #[test]
    fn without_releases_a_tap_is_a_stride_and_repeats_are_steady() {
        assert_eq!(play(XTERM, "u........u...u...u........"), "uuuuu---uuuuuuuuuuuu--");
    }

    #[test]
    fn a_flood_of_repeats_stops_within_100_ms() {
        assert_eq!(play(XTERM, &("u".repeat(200) + "........")), "uuuuuu--");
        assert_eq!(
            play(Grip { steering: Steering::Pulsed, ..XTERM }, &("u".repeat(200) + "......")),
            "u-u---"
        );
    }

    #[test]
    fn firing_never_cancels_moving() {
        assert_eq!(play(XTERM, "l..l..f..........r......"), "llllLLLlllllllrrrrr-");
        assert_eq!(play(XTERM, "l......f...."), "lllll-FFF-");
    }

    #[test]
    fn moving_never_cancels_a_held_fire_key() {
        assert_eq!(play(XTERM, "f..f..l........f....."), "FFFFLLLLLFFFFFF--");
        assert_eq!(play(XTERM, "f..l......"), "FFLllll-");
    }

    #[test]
    fn slow_repeats_hold_a_key_as_quick_ones_do() {
        assert_eq!(play(XTERM, "f.....f.....f.....l........"), "FFF--FFFFFFFFFFLLLLLFFF");
        assert_eq!(play(XTERM, "f......f......f.......l......"), "FFF---FFFFFFFFFFFF-LLLLLF");
        assert_eq!(play(XTERM, "f.........f.....l......"), "FFF------FFF--lllll-");
        assert_eq!(play(XTERM, "u......u......u......."), "uuuuu-uuuuuuuuuuuu-");
    }

    #[test]
    fn the_first_real_release_ends_every_guess_and_keeps_what_is_still_down() {
        assert_eq!(play(XTERM, "u..!U.."), "uu--");
        assert_eq!(play(XTERM, "l..f..!F........L."), "llLLllllllll-");
        assert_eq!(play(XTERM, "uU......"), "uuuuu-");
    }

    #[test]
    fn two_quick_turns_both_happen_in_order() {
        assert_eq!(play(Grip { steering: Steering::Pulsed, ..XTERM }, "ul..."), "ul-");
    }

    #[test]
    fn with_releases_a_key_is_held_exactly_and_a_short_tap_is_not_lost() {
        assert_eq!(play(KITTY, "u.......U.dD.."), "uuuuuuu-d-");
        assert_eq!(play(KITTY, "u.d.D.U."), "udu-");
    }

    #[test]
    fn one_way_steering_holds_only_the_newest_direction() {
        let steering = Steering::OneWay { stride: 4 };
        assert_eq!(play(Grip { steering, ..KITTY }, "u.l..L.U."), "ullu-");
        assert_eq!(play(Grip { steering, ..XTERM }, "u.l....."), "ullll-");
        assert_eq!(play(Grip { steering, latches: true, ..XTERM }, "u.l..u.x."), "ullu-");
        assert_eq!(play(Grip { steering, ..XTERM }, "l.f....."), "lLLL--", "a tap and then Fire");
        assert_eq!(
            play(Grip { steering, ..XTERM }, "l..l.f........"),
            "lllLLLlllll",
            "a held key and then Fire"
        );
    }

    #[test]
    fn steering_keeps_going_until_the_opposite_or_the_stop_key() {
        assert_eq!(play(Grip { latches: true, ..KITTY }, "uU........d..x."), "uuuuuuuudd-");
    }
}
