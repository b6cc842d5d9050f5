//! Views with their types erased, so that screens, prediction and replays name no particular game.

use arcade_protocol::codec::{self, Format, Payload};
use arcade_protocol::{Buttons, Game, Seat, SeatView, World};
use ratatui::layout::{Position, Rect};

use super::easing::Easing;
use super::party;
use super::view::{Cast, Deed, InputContext, Scene, View, Viewer, Work};
use crate::description::{Action, Description, Offer, Panel};
use crate::events::{Cue, Key};
use crate::input::{Hint, KeyNames};
use crate::picture::{Picture, Point, Turn, hue_of};
use crate::ui::paint::{Look, Page, Viewport};
use crate::words::Words;

/// A view of one match. See `View` for what each method means.
pub(crate) trait AnyView: Send {
    /// Comes before each `picture`. `is_upright` is for a window that is higher than it is wide.
    fn arrange(&mut self, showing: &Showing<'_>, area: Rect, is_upright: bool, look: &Look);
    fn picture(&mut self, showing: &Showing<'_>, look: &Look) -> Option<Picture>;
    fn present(&self, showing: &Showing<'_>, picture: Picture, area: Rect, page: &mut Page<'_>);
    /// The place on the field that a cell shows.
    fn at_cell(&self, cell: Position) -> Point;
    /// The same for a place on the last picture, which is given as shares of its sides.
    fn at_share(&self, share: Point) -> Point;
    fn panel(&self, showing: &Showing<'_>, look: &Look) -> Option<Panel>;
    /// Empty unless it has a panel.
    fn tool_keys(&self) -> &'static [(Key, Action)];
    fn tools(&self, shown: Option<&dyn World>, seat: Option<Seat>, words: &Words) -> Vec<Offer>;
    fn question(&self, words: &Words) -> Option<Description>;
    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint>;
    fn other_fire(&self, confirmed: &dyn World, seat: Seat) -> Option<&'static str>;
    fn status(&self, confirmed: &dyn World, words: &Words) -> String;
    fn is_victory(&self, last: &dyn World) -> bool;
    fn work(&self, game: &dyn World) -> Option<Work>;
    fn progress(&self, last: &dyn World, words: &Words) -> Option<String>;
    /// The cues that have not been heard yet.
    fn new_cues(&mut self, shown: &dyn World, confirmed: &dyn World) -> Vec<Cue>;
    /// Eases from one state of a tick to another. Says whether they looked different.
    fn correct(&mut self, before: &dyn World, after: &dyn World, frame: u32) -> bool;
    fn orient(&self, shown: &dyn World, own: &[Seat], seat: Seat, keys: Buttons) -> Buttons;
    fn strikes(&self, shown: &dyn World, seat: Seat) -> bool;
    fn chase(&self, shown: &dyn World, seat: Seat, pointer: Point) -> Option<Buttons>;
    /// `None` if the view did not take it; otherwise its commands and its message.
    fn handle(
        &mut self,
        deed: Deed<'_>,
        shown: &dyn World,
        viewer: &Viewer<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)>;
}

/// A match as it is to be drawn.
pub(crate) struct Showing<'a> {
    pub(crate) shown: &'a dyn World,
    pub(crate) confirmed: &'a dyn World,
    pub(crate) cast: Cast<'a>,
    /// For a frame between two ticks: the state a tick later, and how much of the way there the frame is.
    pub(crate) next: Option<(&'a dyn World, f32)>,
}

#[derive(Default)]
pub(super) struct Erased<V> {
    pub(super) view: V,
    viewport: Viewport,
    turn: Turn,
    /// Of the last picture, before it was turned.
    size: Point,
    easing: Easing,
    /// The highest that each cue's counter has been. What came before the first look is not played.
    heard: Option<Vec<u32>>,
}

pub(super) fn erased<V: View>() -> Box<dyn AnyView> {
    Box::<Erased<V>>::default()
}

impl<'a> Showing<'a> {
    /// For someone who only watches, with nothing guessed.
    pub(crate) fn of(world: &'a dyn World, seats: &'a [SeatView], frame: u32) -> Self {
        Self {
            shown: world,
            confirmed: world,
            cast: Cast { seats, own: &[], frame, unconfirmed: 0, is_big: false },
            next: None,
        }
    }

    fn scene<G: Game>(&self, easing: &'a Easing, turn: Turn, look: &'a Look) -> Option<Scene<'a, G>> {
        let (shown, confirmed) = self.shown.downcast().zip(self.confirmed.downcast())?;
        Some(Scene {
            shown,
            confirmed,
            cast: self.cast,
            turn,
            words: &look.words,
            skins: &look.skins,
            easing,
        })
    }
}

impl<V: View> AnyView for Erased<V> {
    fn arrange(&mut self, showing: &Showing<'_>, area: Rect, is_upright: bool, look: &Look) {
        self.turn = if is_upright && !showing.cast.is_big { V::turn(showing.cast.own) } else { Turn::None };
        self.easing.remember(showing.shown.downcast().map(V::movers).unwrap_or_default(), showing.cast.frame);
        if let Some(scene) = showing.scene(&self.easing, self.turn, look) {
            self.view.follow(&scene);
            self.viewport = self.view.arrange(&scene, area, look);
        }
    }

    fn picture(&mut self, showing: &Showing<'_>, look: &Look) -> Option<Picture> {
        let scene = showing.scene(&self.easing, self.turn, look)?;
        let mut picture = self.view.picture(&scene);
        if let Some((shown, share)) = showing.next.and_then(|(next, share)| Some((next.downcast()?, share))) {
            let cast =
                Cast { frame: scene.cast.frame + 1, unconfirmed: scene.cast.unconfirmed + 1, ..scene.cast };
            picture.lean_towards(&self.view.picture(&Scene { shown, cast, ..scene }), share);
        }
        V::twist(scene.shown).into_iter().for_each(|twist| party::draw_twist(&mut picture, twist, &scene));
        if scene.cast.seats.iter().any(|seat| seat.team.is_some()) {
            picture
                .recolour(|seat| hue_of(seat, scene.cast.seats.get(seat.index()).and_then(|view| view.team)));
        }
        self.size = picture.size;
        Some(picture.turned(self.turn))
    }

    fn present(&self, showing: &Showing<'_>, picture: Picture, area: Rect, page: &mut Page<'_>) {
        if let Some(scene) = showing.scene(&self.easing, self.turn, page.look) {
            self.view.present(&scene, picture, area, page);
        }
    }

    fn at_cell(&self, cell: Position) -> Point {
        self.viewport.locate(cell)
    }

    fn at_share(&self, share: Point) -> Point {
        self.turn.undo(share) * self.size
    }

    fn panel(&self, showing: &Showing<'_>, look: &Look) -> Option<Panel> {
        self.view.panel(&showing.scene(&self.easing, self.turn, look)?)
    }

    fn tool_keys(&self) -> &'static [(Key, Action)] {
        V::TOOL_KEYS
    }

    fn tools(&self, shown: Option<&dyn World>, seat: Option<Seat>, words: &Words) -> Vec<Offer> {
        V::tools(shown.and_then(|shown| shown.downcast()), seat, words)
    }

    fn question(&self, words: &Words) -> Option<Description> {
        self.view.question(words)
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        self.view.hints(keys, words)
    }

    fn other_fire(&self, confirmed: &dyn World, seat: Seat) -> Option<&'static str> {
        V::other_fire(confirmed.downcast()?, seat)
    }

    fn status(&self, confirmed: &dyn World, words: &Words) -> String {
        let Some(game) = confirmed.downcast() else { return String::new() };
        let status = Some(self.view.status(game, words)).filter(|status| !status.is_empty());
        Vec::from_iter(status.into_iter().chain(V::twist(game).map(|twist| words.value(twist)))).join(" · ")
    }

    fn is_victory(&self, last: &dyn World) -> bool {
        last.downcast().is_some_and(V::is_victory)
    }

    fn work(&self, game: &dyn World) -> Option<Work> {
        V::work(game.downcast()?)
    }

    fn progress(&self, last: &dyn World, words: &Words) -> Option<String> {
        V::progress(last.downcast()?, words)
    }

    fn new_cues(&mut self, shown: &dyn World, confirmed: &dyn World) -> Vec<Cue> {
        let Some((shown, confirmed)) = shown.downcast().zip(confirmed.downcast()) else { return Vec::new() };
        let cues = V::cues(shown, confirmed);
        let heard = self.heard.get_or_insert_with(|| cues.iter().map(|(_, count)| *count).collect());
        let is_new = |((cue, count), heard): ((Cue, u32), &mut u32)| {
            (count > std::mem::replace(heard, count.max(*heard))).then_some(cue)
        };
        cues.into_iter().zip(heard).filter_map(is_new).collect()
    }

    fn correct(&mut self, before: &dyn World, after: &dyn World, frame: u32) -> bool {
        let movers = |world: &dyn World| world.downcast().map(V::movers).unwrap_or_default();
        self.easing.correct(&movers(before), &movers(after), frame)
    }

    fn orient(&self, shown: &dyn World, own: &[Seat], seat: Seat, keys: Buttons) -> Buttons {
        // With no seats of its own, it is a big screen that is looked at, and that is never turned.
        let keys = if own.is_empty() { keys } else { self.turn.buttons(keys) };
        shown.downcast().map_or(keys, |game| self.view.orient(game, own, seat, keys))
    }

    fn strikes(&self, shown: &dyn World, seat: Seat) -> bool {
        shown.downcast().is_some_and(|game| V::strikes(game, seat))
    }

    fn chase(&self, shown: &dyn World, seat: Seat, pointer: Point) -> Option<Buttons> {
        self.view.chase(shown.downcast()?, seat, pointer)
    }

    fn handle(
        &mut self,
        deed: Deed<'_>,
        shown: &dyn World,
        viewer: &Viewer<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)> {
        let mut context =
            InputContext { game: shown.downcast()?, viewer, commands: Vec::new(), message: None };
        self.view.handle(deed, &mut context).then(|| (pack(&context.commands), context.message))
    }
}

pub(super) fn pack(commands: &[impl serde::Serialize]) -> Vec<Payload> {
    commands.iter().map(|command| codec::pack(Format::Binary, command)).collect()
}
