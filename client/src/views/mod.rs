//! How each game looks, sounds and is handled.

mod art;
mod easing;
mod fleet;
mod invaders;
mod life;
mod maze;
mod pong;
#[cfg(test)]
mod rehearsal;
mod shooter;
mod stage;
#[cfg(test)]
mod tests;

use arcade_protocol::{Buttons, Game, Options, Seat, SeatView};
use ratatui::layout::{Position, Rect};

use self::easing::Easing;
pub(crate) use self::easing::Mover;
pub(crate) use self::stage::{Entry, Stage};
use crate::bindings::KeyNames;
use crate::files::Files;
use crate::keys::{Input, Key};
use crate::pad::Steering;
use crate::paint::{Hint, Page};
use crate::sound::{Cue, Tune};
use crate::words::Words;

static ALL: &[Entry] = &[
    Entry::of::<pong::Court>(),
    Entry::of::<maze::Floor>(),
    Entry::of::<shooter::Space>(),
    Entry::of::<invaders::City>(),
    Entry::of::<life::Table>(),
];

pub(crate) fn find(game: &str) -> Option<&'static Entry> {
    ALL.iter().find(|entry| entry.game == game)
}

/// One game's side of the screen. A value lives for one match, and holds only what is cosmetic.
pub(crate) trait View: Default + Send + 'static {
    type Game: Game;

    const STEERING: Steering;
    const FIRES: bool;
    const TUNE: Tune;
    /// Keys that work in this game besides the bound ones, for the first player.
    const EXTRA_KEYS: &[(Key, Buttons)] = &[];
    const USES_MOUSE: bool = false;
    /// More than one for a picture that is costly and changes slowly. A key is always drawn at once.
    const TICKS_PER_FRAME: u32 = 1;

    /// Draws the field. The bars above and below it are not the view's.
    fn draw(&mut self, scene: &Scene<'_, Self::Game>, area: Rect, page: &mut Page<'_>);

    /// The game's own keys, most important first.
    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint>;

    /// A few words for the top bar, such as the time left.
    fn status(&self, _confirmed: &Self::Game, _words: &Words) -> String {
        String::new()
    }

    /// Counters that grow with each thing to be heard. A cue plays when its counter passes the highest
    /// that it has been, so a rollback never plays one twice. The list has the same order every time.
    fn cues(shown: &Self::Game, confirmed: &Self::Game) -> Vec<(Cue, u32)>;

    /// The things that should glide, rather than jump, when a prediction turns out wrong.
    fn movers(_game: &Self::Game) -> Vec<Mover> {
        Vec::new()
    }

    /// The buttons that take `seat` towards the mouse. `None` if the mouse does not steer.
    fn chase(&self, _game: &Self::Game, _seat: Seat, _mouse: Position) -> Option<Buttons> {
        None
    }

    /// Offered the mouse, and every key that is not bound to a button. Says whether it took the input.
    fn handle(&mut self, _input: &Input, _desk: &mut Desk<'_, Self::Game>) -> bool {
        false
    }

    /// While this is true, `handle` gets every key, as typed.
    fn is_typing(&self) -> bool {
        false
    }

    /// Reads the file named by a `Kind::File` option before a room is made, and may adjust the other
    /// options to suit it. The commands are sent when the match starts.
    fn open(
        _path: &str,
        _options: &mut Options,
        _files: &Files,
        _words: &Words,
    ) -> Result<Vec<<Self::Game as Game>::Command>, String> {
        Ok(Vec::new())
    }
}

/// What there is to draw.
pub(crate) struct Scene<'a, G> {
    /// Where things are: predicted, for a player.
    pub(crate) shown: &'a G,
    /// What has certainly happened. Goals, deaths and scores come from here.
    pub(crate) confirmed: &'a G,
    pub(crate) cast: &'a Cast<'a>,
    easing: &'a Easing,
}

/// Who is playing.
pub(crate) struct Cast<'a> {
    pub(crate) seats: &'a [SeatView],
    /// The seats at this keyboard: none for a spectator or a replay.
    pub(crate) own: &'a [Seat],
    /// The tick being shown, for animation.
    pub(crate) frame: u32,
}

impl<G> Scene<'_, G> {
    /// Where to draw one of `View::movers`.
    pub(crate) fn eased(&self, mover: Mover) -> (f32, f32) {
        self.easing.apply(mover, self.cast.frame)
    }

    pub(crate) fn is_own(&self, seat: Seat) -> bool {
        self.cast.own.contains(&seat)
    }

    /// `None` for an empty seat.
    pub(crate) fn name(&self, seat: Seat) -> Option<&str> {
        Some(self.cast.seats.get(seat.index())?.name.as_ref()?.as_str())
    }
}

/// What a view may look at and do when it handles an input.
pub(crate) struct Desk<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) context: &'a DeskContext<'a>,
    /// Sent for the first seat at this keyboard.
    pub(crate) commands: Vec<G::Command>,
    /// Shown on the message line.
    pub(crate) message: Option<String>,
}

pub(crate) struct DeskContext<'a> {
    /// `None` for a spectator or a replay, whose commands go nowhere.
    pub(crate) seat: Option<Seat>,
    /// `None` for an SSH guest.
    pub(crate) files: Option<&'a Files>,
    pub(crate) words: &'a Words,
}
