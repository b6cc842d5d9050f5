//! A game that has been released twice, with two layouts: each seat pulls a rope its own way.

use arcade_protocol::{Buttons, Contest, Game, Info, Level, OldLayout, Outcome, Seat, Seed, Setup};
use ratatui::layout::Rect;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::events::{Cue, Tune};
use crate::games::{Scene, View};
use crate::input::{KeyNames, Steering};
use crate::ui::paint::{Hint, Page};
use crate::words::Words;

const WINNING_LEAD: i32 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tug<R>(R);

/// Layout 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Lead(i8);

/// Layout 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pulls([u16; 2]);

pub(super) trait Rope:
    Clone + std::fmt::Debug + Default + Eq + Serialize + DeserializeOwned + Send + 'static
{
    const LAYOUT: u16;
    const OLD_LAYOUTS: &'static [OldLayout<Tug<Self>>];

    fn pull(&mut self, seat: usize);
    fn lead(&self) -> i32;
}

impl Rope for Lead {
    const LAYOUT: u16 = 1;
    const OLD_LAYOUTS: &'static [OldLayout<Tug<Self>>] = &[];

    fn pull(&mut self, seat: usize) {
        self.0 += [1, -1][seat];
    }

    fn lead(&self) -> i32 {
        self.0.into()
    }
}

impl Rope for Pulls {
    const LAYOUT: u16 = 2;
    const OLD_LAYOUTS: &'static [OldLayout<Tug<Self>>] = &[OldLayout::of::<Tug<Lead>, ()>(1)];

    fn pull(&mut self, seat: usize) {
        self.0[seat] += 1;
    }

    fn lead(&self) -> i32 {
        i32::from(self.0[0]) - i32::from(self.0[1])
    }
}

impl From<Tug<Lead>> for Tug<Pulls> {
    fn from(Tug(Lead(lead)): Tug<Lead>) -> Self {
        Self(Pulls([lead.max(0), lead.min(0)].map(|pulls| pulls.unsigned_abs().into())))
    }
}

impl<R: Rope> Game for Tug<R> {
    const INFO: Info = Info {
        name: "tug",
        rules: R::LAYOUT,
        layout: R::LAYOUT,
        seats: 2..=2,
        options: &[],
        contest: |_| Contest::Versus,
        rated: false,
    };
    const OLD_LAYOUTS: &'static [OldLayout<Self>] = R::OLD_LAYOUTS;

    type Command = ();
    type Secret = ();
    type Bulk = ();

    fn start(_: &Setup, _: Seed) -> (Self, ()) {
        (Self::default(), ())
    }

    fn step(&mut self, inputs: &[Buttons]) {
        (0..2).filter(|&seat| inputs[seat].has(Buttons::UP)).for_each(|seat| self.0.pull(seat));
    }

    fn referee(&mut self, (): &mut ()) {}

    fn scores(&self) -> Vec<i32> {
        vec![self.0.lead(), -self.0.lead()]
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.0.lead().abs() >= WINNING_LEAD).then(Outcome::default)
    }

    fn bot(&self, _: Seat, _: Level) -> Buttons {
        Buttons::UP
    }

    fn is_sound(&self) -> bool {
        self.0.lead().abs() <= WINNING_LEAD
    }
}

#[derive(Default)]
pub(super) struct TugView<R>(std::marker::PhantomData<R>);

impl<R: Rope> View for TugView<R> {
    type Game = Tug<R>;

    const STEERING: Steering = Steering::Held { stride: 1 };
    const FIRES: bool = false;
    const TUNE: Tune = Tune::Bounce;

    fn draw(&self, scene: &Scene<'_, Tug<R>>, area: Rect, page: &mut Page<'_>) {
        page.line(area, format!("{:?}", scene.shown.0));
    }

    fn hints(&self, _: &KeyNames, _: &Words) -> Vec<Hint> {
        Vec::new()
    }

    fn cues(_: &Tug<R>, _: &Tug<R>) -> Vec<(Cue, u32)> {
        Vec::new()
    }
}
