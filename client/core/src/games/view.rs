//! What a game's view has to do, and what it is given to do it.

use arcade_protocol::{Buttons, Game, Options, Seat, SeatView};
use ratatui::layout::Rect;

use super::easing::{Easing, Mover};
use super::field;
use crate::description::{Action, Description, Offer, Panel};
use crate::events::{Cue, Gesture, Key, Tune};
use crate::input::{Hint, KeyNames, Steering, Thumb};
use crate::picture::{Hue, Picture, Point, Skins, Text, Turn, point};
use crate::storage::Storage;
use crate::ui::paint::{Look, Page, Theme, Viewport};
use crate::ui::widgets::shorten;
use crate::words::Words;

/// A longer name would hide too much of the field.
const NAMEPLATE_COLUMNS: usize = 6;

/// One game's side of the screen. A value lives for one match, and holds only what is cosmetic.
pub(crate) trait View: Default + Send + 'static {
    type Game: Game;

    /// The size of its picture, in which the mouse is given.
    const FIELD: Point = field::FIELD;
    const STEERING: Steering;
    const THUMB: Thumb =
        if matches!(Self::STEERING, Steering::Held { .. }) { Thumb::Stick } else { Thumb::Cross };
    const FIRES: bool;
    const TUNE: Tune;
    /// Keys that work in this game besides the bound ones, for the first player.
    const EXTRA_KEYS: &[(Key, Buttons)] = &[];
    /// For a field whose middle is the one place where the countdown hides no player.
    const COUNTS_DOWN_IN_MIDDLE: bool = false;
    const USES_MOUSE: bool = false;
    /// For a game with `tools`.
    const TOOL_KEYS: &[(Key, Action)] = &[];
    /// More than one for a picture that is costly and changes slowly. A key is always drawn at once.
    const TICKS_PER_FRAME: u32 = 1;

    /// Comes before each `picture`. Keeps what the state will not have: when a ball last turned, what sank a ship.
    fn follow(&mut self, _scene: &Scene<'_, Self::Game>) {}

    fn picture(&self, scene: &Scene<'_, Self::Game>) -> Picture;

    /// For a field with no up or down: how it is to stand in a window that is higher than it is wide.
    fn turn(_own: &[Seat]) -> Turn {
        Turn::None
    }

    /// Comes before each `picture`. A game that pans and zooms settles here what is in sight.
    fn arrange(&mut self, _scene: &Scene<'_, Self::Game>, area: Rect, look: &Look) -> Viewport {
        Viewport::fit(area, Self::FIELD, look)
    }

    /// Puts `picture` in cells.
    fn present(&self, _scene: &Scene<'_, Self::Game>, picture: Picture, area: Rect, page: &mut Page<'_>) {
        page.picture(area, picture);
    }

    fn panel(&self, _scene: &Scene<'_, Self::Game>) -> Option<Panel> {
        None
    }

    /// What can be done besides steering, as `Action::Tool`s. Before a match there is no `game`.
    fn tools(_game: Option<&Self::Game>, _seat: Option<Seat>, _words: &Words) -> Vec<Offer> {
        Vec::new()
    }

    /// What a tool is asking, over the field.
    fn question(&self, _words: &Words) -> Option<Description> {
        None
    }

    /// What the bound keys do, most important first.
    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint>;

    /// The word for what Fire does just now, where the hints' would be wrong.
    fn other_fire(_game: &Self::Game, _seat: Seat) -> Option<&'static str> {
        None
    }

    /// A few words for the top bar, such as the time left.
    fn status(&self, _confirmed: &Self::Game, _words: &Words) -> String {
        String::new()
    }

    /// By name.
    fn twist(_game: &Self::Game) -> Option<&'static str> {
        None
    }

    /// For a game played together that can be won, which its result does not say.
    fn is_victory(_last: &Self::Game) -> bool {
        false
    }

    /// For a game in which people build something: what they have, if they have touched it.
    fn work(_game: &Self::Game) -> Option<Work> {
        None
    }

    /// How far a team got.
    fn progress(_last: &Self::Game, _words: &Words) -> Option<String> {
        None
    }

    /// Whether an option makes any difference, with the others as they are.
    fn applies(_option: &str, _options: &Options) -> bool {
        true
    }

    /// Counters that grow with each thing to be heard. A cue plays when its counter passes the highest
    /// that it has been, so a rollback never plays one twice. The list has the same order every time.
    fn cues(shown: &Self::Game, confirmed: &Self::Game) -> Vec<(Cue, u32)>;

    /// Whether `seat` is in the thick of a blow that is no `Feat`. A phone vibrates as that begins.
    fn strikes(_game: &Self::Game, _seat: Seat) -> bool {
        false
    }

    /// A player's piece by itself, for their pad.
    fn piece(seat: Seat) -> Picture;

    /// The things that should glide, rather than jump, when a prediction turns out wrong.
    fn movers(_game: &Self::Game) -> Vec<Mover> {
        Vec::new()
    }

    /// For a field that is drawn turned: the buttons that move `seat` the way that `keys` point on the screen.
    fn orient(&self, _game: &Self::Game, _own: &[Seat], _seat: Seat, keys: Buttons) -> Buttons {
        keys
    }

    /// The buttons that take `seat` towards the mouse. `None` if the mouse does not steer.
    fn chase(&self, _game: &Self::Game, _seat: Seat, _mouse: Point) -> Option<Buttons> {
        None
    }

    /// Offered the pointer and every action. Says whether it took it.
    fn handle(&mut self, _deed: Deed<'_>, _context: &mut InputContext<'_, Self::Game>) -> bool {
        false
    }

    /// Reads the file named by a `Kind::File` option before a room is made, and may adjust the other
    /// options to suit it. The commands are sent when the match starts.
    fn open(
        _path: &str,
        _options: &mut Options,
        _storage: &dyn Storage,
        _words: &Words,
    ) -> Result<Vec<<Self::Game as Game>::Command>, String> {
        Ok(Vec::new())
    }
}

/// What a user does to a view besides steering.
#[derive(Clone, Copy)]
pub(crate) enum Deed<'a> {
    Act(Action, &'a str),
    /// At a place on the field.
    Point(Gesture, Point),
}

/// Something that people have built, as a file.
pub(crate) struct Work {
    pub(crate) extension: &'static str,
    pub(crate) text: String,
}

/// What there is to draw.
pub(crate) struct Scene<'a, G> {
    /// Where things are: predicted, for a player.
    pub(crate) shown: &'a G,
    /// What has certainly happened. Goals, deaths and scores come from here.
    pub(crate) confirmed: &'a G,
    pub(crate) cast: Cast<'a>,
    /// What will be done to the picture.
    pub(crate) turn: Turn,
    pub(crate) words: &'a Words,
    pub(crate) skins: &'a Skins,
    pub(super) easing: &'a Easing,
}

/// Who is playing, and when.
#[derive(Clone, Copy)]
pub(crate) struct Cast<'a> {
    pub(crate) seats: &'a [SeatView],
    /// The seats at this keyboard: none for a spectator or a replay.
    pub(crate) own: &'a [Seat],
    /// The tick being shown, for animation.
    pub(crate) frame: u32,
    /// Ticks that have been shown since the confirmed state came.
    pub(crate) unconfirmed: u32,
    /// On a big screen nobody is "you", so names stay on the pieces.
    pub(crate) is_big: bool,
}

impl Cast<'_> {
    /// Whether anyone plays at this keyboard, and all who do pass `test`.
    pub(crate) fn all_own(&self, test: impl Fn(Seat) -> bool) -> bool {
        !self.own.is_empty() && self.own.iter().copied().all(test)
    }
}

impl<G> Scene<'_, G> {
    /// Where to draw one of `View::movers`.
    pub(crate) fn eased(&self, mover: Mover) -> Point {
        self.easing.apply(mover, self.cast.frame)
    }

    /// The drift that makes a mover glide, if the rules move it by whole units on only some ticks.
    pub(crate) fn lag(&self, mover: Mover) -> Point {
        self.easing.lag(mover, self.cast.frame)
    }

    /// How old something in the confirmed state is by now, so that it does not move only when a snapshot comes.
    pub(crate) fn aged(&self, ticks: impl Into<u32>) -> u32 {
        ticks.into() + self.cast.unconfirmed
    }

    pub(crate) fn is_own(&self, seat: Seat) -> bool {
        self.cast.own.contains(&seat)
    }

    /// `None` for an empty seat.
    pub(crate) fn name(&self, seat: Seat) -> Option<&str> {
        Some(self.cast.seats.get(seat.index())?.name.as_ref()?.as_str())
    }

    /// Over a piece, on a big screen.
    pub(crate) fn draw_nameplate(&self, picture: &mut Picture, seat: Seat, at: Point) {
        if let Some(name) = self.name(seat).filter(|_| self.cast.is_big) {
            picture.label(
                point(at.x, at.y.max(0.5)),
                Text::bold(shorten(name, NAMEPLATE_COLUMNS)),
                Hue::of(seat),
            );
        }
    }

    /// Says `text` to `seat`, if it is at this keyboard. Two people there have a line each, with their letters.
    pub(crate) fn tell(&self, picture: &mut Picture, seat: Seat, at: Point, text: &str) {
        if let Some(line) = self.cast.own.iter().position(|&own| own == seat) {
            let text =
                if self.cast.own == [seat] { text.into() } else { format!("{}: {text}", Theme::mark(seat)) };
            picture.label(at + point(0.0, 2.0 * line as f32), Text::sign(&text), Hue::of(seat));
        }
    }
}

/// What a view may look at and do when it handles an input.
pub(crate) struct InputContext<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) viewer: &'a Viewer<'a>,
    /// Sent for the first seat at this keyboard.
    pub(crate) commands: Vec<G::Command>,
    /// Shown on the message line.
    pub(crate) message: Option<String>,
}

/// Who is giving the input.
pub(crate) struct Viewer<'a> {
    /// `None` for a spectator or a replay, whose commands go nowhere.
    pub(crate) seat: Option<Seat>,
    /// `None` for an SSH guest.
    pub(crate) storage: Option<&'a dyn Storage>,
    pub(crate) words: &'a Words,
}
