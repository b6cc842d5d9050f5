//! Views with their types erased, so that screens, prediction and replays name no particular game.

use arcade_protocol::codec::{self, Format, Payload};
use arcade_protocol::{Buttons, Game, Options, Seat, World};
use ratatui::layout::{Position, Rect};

use super::{Cast, Desk, DeskContext, Easing, Scene, View};
use crate::bindings::KeyNames;
use crate::files::Files;
use crate::keys::{Input, Key};
use crate::pad::Steering;
use crate::paint::{Hint, Page};
use crate::sound::{Cue, Tune};
use crate::words::Words;

type Open = fn(&str, &mut Options, &Files, &Words) -> Result<Vec<Payload>, String>;

/// One game's line in the registry of views.
pub(crate) struct Entry {
    pub(crate) game: &'static str,
    pub(crate) steering: Steering,
    pub(crate) fires: bool,
    pub(crate) tune: Tune,
    pub(crate) extra_keys: &'static [(Key, Buttons)],
    pub(crate) uses_mouse: bool,
    pub(crate) ticks_per_frame: u32,
    pub(crate) stage: fn() -> Box<dyn Stage>,
    pub(crate) open: Open,
}

impl Entry {
    pub(super) const fn of<V: View>() -> Self {
        Self {
            game: V::Game::INFO.name,
            steering: V::STEERING,
            fires: V::FIRES,
            tune: V::TUNE,
            extra_keys: V::EXTRA_KEYS,
            uses_mouse: V::USES_MOUSE,
            ticks_per_frame: V::TICKS_PER_FRAME,
            stage: || Box::new(Staged { view: V::default(), easing: Easing::default(), heard: None }),
            open: |path, options, files, words| {
                V::open(path, options, files, words).map(|commands| pack(&commands))
            },
        }
    }
}

/// A view of one match. See `View` for what each method means.
pub(crate) trait Stage: Send {
    fn draw(
        &mut self,
        shown: &dyn World,
        confirmed: &dyn World,
        cast: &Cast<'_>,
        area: Rect,
        page: &mut Page<'_>,
    );
    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint>;
    fn status(&self, confirmed: &dyn World, words: &Words) -> String;
    /// The cues that have not been heard yet.
    fn new_cues(&mut self, shown: &dyn World, confirmed: &dyn World) -> Vec<Cue>;
    /// Eases from one state of a tick to another. Says whether they looked different.
    fn correct(&mut self, before: &dyn World, after: &dyn World, frame: u32) -> bool;
    fn chase(&self, shown: &dyn World, seat: Seat, mouse: Position) -> Option<Buttons>;
    /// `None` if the view did not take the input; otherwise its commands and its message.
    fn handle(
        &mut self,
        input: &Input,
        shown: &dyn World,
        context: &DeskContext<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)>;
    fn is_typing(&self) -> bool;
}

struct Staged<V> {
    view: V,
    easing: Easing,
    /// The highest that each cue's counter has been. What came before the first look is not played.
    heard: Option<Vec<u32>>,
}

impl<V: View> Stage for Staged<V> {
    fn draw(
        &mut self,
        shown: &dyn World,
        confirmed: &dyn World,
        cast: &Cast<'_>,
        area: Rect,
        page: &mut Page<'_>,
    ) {
        if let Some((shown, confirmed)) = shown.downcast().zip(confirmed.downcast()) {
            self.view.draw(&Scene { shown, confirmed, cast, easing: &self.easing }, area, page);
        }
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        self.view.hints(keys, words)
    }

    fn status(&self, confirmed: &dyn World, words: &Words) -> String {
        confirmed.downcast().map(|game| self.view.status(game, words)).unwrap_or_default()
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

    fn chase(&self, shown: &dyn World, seat: Seat, mouse: Position) -> Option<Buttons> {
        self.view.chase(shown.downcast()?, seat, mouse)
    }

    fn handle(
        &mut self,
        input: &Input,
        shown: &dyn World,
        context: &DeskContext<'_>,
    ) -> Option<(Vec<Payload>, Option<String>)> {
        let mut desk = Desk { game: shown.downcast()?, context, commands: Vec::new(), message: None };
        self.view.handle(input, &mut desk).then(|| (pack(&desk.commands), desk.message))
    }

    fn is_typing(&self) -> bool {
        self.view.is_typing()
    }
}

fn pack(commands: &[impl serde::Serialize]) -> Vec<Payload> {
    commands.iter().map(|command| codec::pack(Format::Binary, command)).collect()
}
