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
const FIRE_TICKS: u8 = 3;
const WAITING_PULSES: usize = 3;

/// What a game makes of direction keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steering {
    /// It moves while one is held. Without releases, a tap holds it for `stride` ticks.
    Held { stride: u8 },
    /// It acts on each press, which lasts one tick.
    Pulsed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    pub(crate) steering: Steering,
    pub(crate) has_releases: bool,
    /// One press keeps going until the opposite key or the stop key.
    pub(crate) latches: bool,
    pub(crate) fires: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pad {
    down: Buttons,
    /// Pressed since the last tick, so that a tap shorter than a tick is not lost.
    fresh: Buttons,
    latched: Buttons,
    /// Ticks left for each direction, and for fire, that is taken to be held.
    strides: [u8; 4],
    firing: u8,
    /// Whether the fire key is repeating, and whether it is taken to be held although its repeats have ended.
    fire_repeats: bool,
    keeps_firing: bool,
    pulses: VecDeque<Buttons>,
    last_pulse: Buttons,
    /// The direction pressed last, which wins while its opposite is held too.
    newest: Buttons,
}

impl Pad {
    pub(crate) fn stroke(&mut self, control: Control, stroke: Stroke, grip: Grip) {
        match (control, stroke) {
            (Control::Button(button), Stroke::Release) => self.down = self.down.without(button),
            (Control::Button(Buttons::FIRE), _) if grip.fires => self.fire(grip),
            (Control::Button(Buttons::FIRE) | Control::Stop, _) => {
                (self.latched, self.strides, self.keeps_firing) = Default::default()
            }
            (Control::Button(direction), _) => self.steer(direction, grip),
        }
    }

    /// What is held on the next tick.
    pub(crate) fn sample(&mut self) -> Buttons {
        let pulse = self.pulses.pop_front_if(|next| *next != self.last_pulse);
        self.last_pulse = pulse.unwrap_or_default();
        let held =
            self.down | std::mem::take(&mut self.fresh) | self.latched | self.striding() | self.last_pulse;
        let held = held | Buttons::FIRE.when(self.firing > 0 || self.keeps_firing);
        self.strides = self.strides.map(|ticks| ticks.saturating_sub(1));
        self.firing = self.firing.saturating_sub(1);
        held.without(opposite(self.newest).when(held.has(self.newest)))
    }

    fn fire(&mut self, grip: Grip) {
        if grip.has_releases {
            self.press(Buttons::FIRE);
        } else {
            (self.fire_repeats, self.keeps_firing) = (self.firing > 0, false);
            self.firing = FIRE_TICKS;
            // This key has just ended the repeats of a held direction. Carry on until the next one.
            self.latched |= self.striding();
        }
    }

    fn steer(&mut self, direction: Buttons, grip: Grip) {
        self.newest = direction;
        // This key has just ended the repeats of a held fire key. Carry on until that is pressed again.
        self.keeps_firing |= self.fire_repeats && self.firing > 0 && grip.steering != Steering::Pulsed;
        match grip.steering {
            Steering::Pulsed
                if self.pulses.len() >= WAITING_PULSES
                    || self.pulses.iter().filter(|&&p| p == direction).count() > 1 => {}
            Steering::Pulsed => self.pulses.push_back(direction),
            Steering::Held { .. } if grip.latches => {
                self.latched = self.latched.without(opposite(direction)) | direction
            }
            Steering::Held { .. } if grip.has_releases => self.press(direction),
            Steering::Held { stride } => {
                self.latched = Buttons::NONE;
                for (ticks, way) in self.strides.iter_mut().zip(DIRECTIONS) {
                    if way == direction {
                        *ticks = if *ticks > 0 { REPEAT_TICKS } else { stride };
                    } else if way == opposite(direction) {
                        *ticks = 0;
                    }
                }
            }
        }
    }

    fn press(&mut self, button: Buttons) {
        self.down |= button;
        self.fresh |= button;
    }

    fn striding(&self) -> Buttons {
        self.strides
            .iter()
            .zip(DIRECTIONS)
            .fold(Buttons::NONE, |held, (&ticks, way)| held | way.when(ticks > 0))
    }
}

fn opposite(direction: Buttons) -> Buttons {
    Buttons::towards(-direction.dx(), -direction.dy())
}

#[cfg(test)]
mod tests {
    use super::*;

    const XTERM: Grip =
        Grip { steering: Steering::Held { stride: 5 }, has_releases: false, latches: false, fires: true };
    const KITTY: Grip = Grip { has_releases: true, ..XTERM };

    /// Plays a script: a letter presses a key, its capital releases it, and a dot is a tick. Returns what
    /// was held on each tick, with a capital for a direction together with fire.
    fn play(grip: Grip, script: &str) -> String {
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
            } else {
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
    fn two_quick_turns_both_happen_in_order() {
        assert_eq!(play(Grip { steering: Steering::Pulsed, ..XTERM }, "ul..."), "ul-");
    }

    #[test]
    fn with_releases_a_key_is_held_exactly_and_a_short_tap_is_not_lost() {
        assert_eq!(play(KITTY, "u.......U.dD.."), "uuuuuuu-d-");
        assert_eq!(play(KITTY, "u.d.D.U."), "udu-");
    }

    #[test]
    fn steering_keeps_going_until_the_opposite_or_the_stop_key() {
        assert_eq!(play(Grip { latches: true, ..KITTY }, "uU........d..x."), "uuuuuuuudd-");
    }
}
