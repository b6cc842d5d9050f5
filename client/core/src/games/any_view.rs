//! Views with their types erased, so that screens, prediction and replays name no particular game.

use arcade_protocol::codec::{self, Format, Payload};
use arcade_protocol::{Buttons, Game, Seat, SeatView, World};
use ratatui::layout::{Position, Rect};

use super::easing::Easing;
use super::view::{Cast, InputContext, Scene, View, Viewer, Work};
use crate::events::Cue;
use crate::input::{Input, KeyNames};
use crate::ui::paint::{Hint, Look, Page, Viewport};
use crate::words::Words;

/// A view of one match. See `View` for what each method means.
pub(crate) trait AnyView: Send {
    fn arrange(&mut self, showing: &Showing<'_>, area: Rect, look: &Look);
    fn draw(&self, showing: &Showing<'_>, area: Rect, page: &mut Page<'_>);
    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint>;
    fn status(&self, confirmed: &dyn World, words: &Words) -> String;
    fn is_out(&self, game: &dyn World, seat: Seat) -> bool;
    fn is_victory(&self, last: &dyn World) -> bool;
    fn work(&self, game: &dyn World) -> Option<Work>;
    fn progress(&self, last: &dyn World, words: &Words) -> Option<String>;
    /// The cues that have not been heard yet.
    fn new_cues(&mut self, shown: &dyn World, confirmed: &dyn World) -> Vec<Cue>;
    /// Eases from one state of a tick to another. Says whether they looked different.
    fn correct(&mut self, before: &dyn World, after: &dyn World, frame: u32) -> bool;
    fn orient(&self, shown: &dyn World, own: &[Seat], seat: Seat, keys: Buttons) -> Buttons;
    fn chase(&self, shown: &dyn World, seat: Seat, mouse: Position) -> Option<Buttons>;
    /// `None` if the view did not take the input; otherwise its commands and its message.
    fn handle(
        &mut self,
        input: &Input,
        shown: &dyn World,
        viewer: &Viewer<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)>;
    fn is_typing(&self) -> bool;
}

/// A match as it is to be drawn.
pub(crate) struct Showing<'a> {
    pub(crate) shown: &'a dyn World,
    pub(crate) confirmed: &'a dyn World,
    pub(crate) cast: Cast<'a>,
    /// For a frame between two ticks: the state a tick later, and how much of the way there the frame is.
    pub(crate) next: Option<(&'a dyn World, f32)>,
}

struct Erased<V> {
    view: V,
    viewport: Viewport,
    easing: Easing,
    /// The highest that each cue's counter has been. What came before the first look is not played.
    heard: Option<Vec<u32>>,
}

pub(super) fn erased<V: View>() -> Box<dyn AnyView> {
    Box::new(Erased {
        view: V::default(),
        viewport: Viewport::default(),
        easing: Easing::default(),
        heard: None,
    })
}

impl<'a> Showing<'a> {
    /// For someone who only watches, with nothing guessed.
    pub(crate) fn of(world: &'a dyn World, seats: &'a [SeatView], frame: u32) -> Self {
        Self {
            shown: world,
            confirmed: world,
            cast: Cast { seats, own: &[], frame, unconfirmed: 0 },
            next: None,
        }
    }

    fn scene<G: Game>(&self, easing: &'a Easing, look: &'a Look) -> Option<Scene<'a, G>> {
        let (shown, confirmed) = self.shown.downcast().zip(self.confirmed.downcast())?;
        Some(Scene { shown, confirmed, cast: self.cast, words: &look.words, skins: &look.skins, easing })
    }
}

impl<V: View> AnyView for Erased<V> {
    fn arrange(&mut self, showing: &Showing<'_>, area: Rect, look: &Look) {
        self.viewport = Viewport::fit(area, V::FIELD, look);
        self.easing.remember(showing.shown.downcast().map(V::movers).unwrap_or_default(), showing.cast.frame);
        if let Some(scene) = showing.scene(&self.easing, look) {
            self.view.follow(&scene);
            self.view.arrange(&scene, area, look);
        }
    }

    fn draw(&self, showing: &Showing<'_>, area: Rect, page: &mut Page<'_>) {
        let Some(scene) = showing.scene(&self.easing, page.look) else { return };
        let mut picture = self.view.picture(&scene);
        if let Some((shown, share)) = showing.next.and_then(|(next, share)| Some((next.downcast()?, share))) {
            let cast =
                Cast { frame: scene.cast.frame + 1, unconfirmed: scene.cast.unconfirmed + 1, ..scene.cast };
            picture.lean_towards(&self.view.picture(&Scene { shown, cast, ..scene }), share);
        }
        self.view.present(&scene, picture, area, page);
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        self.view.hints(keys, words)
    }

    fn status(&self, confirmed: &dyn World, words: &Words) -> String {
        confirmed.downcast().map(|game| self.view.status(game, words)).unwrap_or_default()
    }

    fn is_out(&self, game: &dyn World, seat: Seat) -> bool {
        game.downcast().is_some_and(|game| V::is_out(game, seat))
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
        shown.downcast().map_or(keys, |game| V::orient(game, own, seat, keys))
    }

    fn chase(&self, shown: &dyn World, seat: Seat, mouse: Position) -> Option<Buttons> {
        self.view.chase(shown.downcast()?, seat, self.viewport.locate(mouse))
    }

    fn handle(
        &mut self,
        input: &Input,
        shown: &dyn World,
        viewer: &Viewer<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)> {
        let mut context =
            InputContext { game: shown.downcast()?, viewer, commands: Vec::new(), message: None };
        self.view.handle(input, &mut context).then(|| (pack(&context.commands), context.message))
    }

    fn is_typing(&self) -> bool {
        self.view.is_typing()
    }
}

pub(super) fn pack(commands: &[impl serde::Serialize]) -> Vec<Payload> {
    commands.iter().map(|command| codec::pack(Format::Binary, command)).collect()
}
