//! The keyboard and the mouse during a match, shared between the one or two people at them.

use arcade_protocol::{Buttons, Seat, World};

use crate::events::{Key, Stroke};
use crate::games::{AnyView, KnownGame};
use crate::input::{Bindings, CONTROLS, Control, Grip, Pad};
use crate::netcode::Hands;
use crate::picture::Point;

/// The keyboard as the user and their terminal have set it up.
#[derive(Clone, Copy)]
pub(crate) struct Keyboard {
    pub(crate) bindings: Bindings,
    pub(crate) has_releases: bool,
    pub(crate) steers: bool,
}

impl Keyboard {
    /// Whose key this is in `game`, and what it does.
    pub(crate) fn control(&self, key: Key, game: &KnownGame) -> Option<(usize, Control)> {
        let bound = self.bindings.find(key).map(|(player, control)| (player, CONTROLS[control].1));
        let extra = || game.extra_keys.iter().find(|(extra, _)| *extra == key);
        bound.or_else(|| extra().map(|(_, button)| (0, Control::Button(*button))))
    }

    /// Without releases, one person's key would end the other's repeats.
    pub(crate) fn latches(&self, people: usize) -> bool {
        self.steers || (people > 1 && !self.has_releases)
    }
}

#[derive(Default)]
pub(super) struct Controls {
    pads: [Pad; 2],
    /// Where the first person's piece is heading, until they steer by key.
    mouse: Option<Point>,
    /// What was last pressed to get there.
    chasing: Option<Buttons>,
    held: Hands,
}

impl Controls {
    /// `None` if the key is not a control. Otherwise says whether it starts something new.
    pub(super) fn stroke(
        &mut self,
        key: Key,
        stroke: Stroke,
        keyboard: Keyboard,
        game: &KnownGame,
        people: usize,
    ) -> Option<bool> {
        let grip = Grip {
            steering: game.steering,
            has_releases: keyboard.has_releases,
            latches: keyboard.latches(people),
            fires: game.fires,
        };
        self.pads.iter_mut().for_each(|pad| pad.adjust(grip));
        let (player, control) = keyboard.control(key, game)?;
        let player = player.min(people.checked_sub(1)?);
        self.pads[player].stroke(control, stroke, grip);
        self.mouse.take_if(|_| player == 0 && control != Control::Button(Buttons::FIRE));
        Some(
            stroke == Stroke::Press
                && !matches!(control, Control::Button(button) if self.held[player].has(button)),
        )
    }

    /// `buttons` would lead there. Says whether that starts something new.
    pub(super) fn aim(&mut self, at: Point, buttons: Option<Buttons>) -> bool {
        self.mouse = Some(at);
        buttons != self.chasing
    }

    pub(super) fn holds_nothing(&self) -> bool {
        self.pads.iter().all(Pad::is_let_go)
    }

    /// Directions are as the field is drawn for the seats in `viewpoint`.
    pub(super) fn sample(
        &mut self,
        view: &dyn AnyView,
        shown: &dyn World,
        viewpoint: &[Seat],
        seats: &[Seat],
    ) -> Hands {
        self.held = self.pads.each_mut().map(Pad::sample);
        let mut hands = self.held;
        for (held, &seat) in hands.iter_mut().zip(seats) {
            *held = view.orient(shown, viewpoint, seat, *held);
        }
        self.chasing =
            self.mouse.zip(seats.first()).and_then(|(mouse, &seat)| view.chase(shown, seat, mouse));
        hands[0] |= self.chasing.unwrap_or(Buttons::NONE);
        hands
    }
}
