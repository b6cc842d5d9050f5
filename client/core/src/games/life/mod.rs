//! Life's screen: the board, the panel beside it, and the dialogs that open over them.

mod board;
mod camera;
mod controls;
mod dialog;
mod files;
mod form;
mod panel;
mod rule;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use arcade_protocol::games::life::{Brush, Colony, Command, Life, Mode, Pace, Player, Spot};
use arcade_protocol::{Options, Seat, TICKS_PER_SECOND};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use self::board::BoardPicture;
use self::camera::Camera;
use self::controls::Action;
use self::dialog::Dialog;
use self::panel::{Panel, PanelFacts};
use super::{InputContext, Scene, View, Work};
use crate::events::{Cue, Key, Tune};
use crate::input::{Input, KeyNames, Steering};
use crate::picture::Picture;
use crate::storage::Storage;
use crate::ui::paint::{Hint, Look, Page};
use crate::words::{Words, say};

/// How long a change is drawn on trust: past a slow round trip and the wait for the next board.
const TRUST_TICKS: u32 = 30;
/// The end of a duel is counted down aloud.
const COUNTED_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct LifeView {
    camera: Camera,
    dialog: Option<Dialog>,
    panel: Panel,
    /// With what the first one at this keyboard has just asked for.
    players: Vec<Player>,
    /// Where the last frame drew things to click on.
    buttons: Vec<(Rect, Action)>,
    /// The board as it was before its latest change of generation, and as it is.
    seen: [Arc<Colony>; 2],
    /// Who was looking on the last frame, for the hints.
    role: Role,
    /// The stroke that the mouse is drawing: where it has got to, and whether it brings cells to life.
    stroke: Option<(Spot, bool)>,
    /// The tick until which mouse movements have used up their share of messages.
    mouse_busy_until: u32,
    pointed: Option<Sent<Spot>>,
    picked: Option<Sent<Brush>>,
    drawn: Vec<Sent<((usize, usize), bool)>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Builder,
    Duellist,
    Spectator,
}

/// Something asked of the server. Commands are not predicted, so it is drawn as done for a moment.
#[derive(Clone, Copy)]
struct Sent<T> {
    value: T,
    tick: u32,
}

impl View for LifeView {
    type Game = Life;

    const STEERING: Steering = Steering::Pulsed;
    const FIRES: bool = true;
    const TUNE: Tune = Tune::Drift;
    const USES_MOUSE: bool = true;
    const TICKS_PER_FRAME: u32 = 4;

    fn work(life: &Life) -> Option<Work> {
        let is_drawn = life.mode == Mode::Sandbox && life.edits > 0;
        is_drawn.then(|| Work {
            extension: "rle",
            text: arcade_protocol::games::life::file::to_rle(life.colony.board(), life.rule),
        })
    }

    fn applies(option: &str, options: &Options) -> bool {
        match option {
            "seconds" | "level" => options.get("mode") == Some("duel"),
            "density" => options.get("file").is_none_or(str::is_empty),
            _ => true,
        }
    }

    fn arrange(&mut self, scene: &Scene<'_, Life>, area: Rect, look: &Look) {
        let (life, seat) = (scene.shown, scene.cast.own.first().copied());
        self.role = Role::of(life, seat);
        self.drawn.retain(|sent| sent.trusted(life).is_some());
        let latest = std::mem::replace(&mut self.seen[1], life.colony.clone());
        if latest.generation() != life.colony.generation() {
            self.seen[0] = latest;
        }
        self.players = Seat::all(life.players.len())
            .filter_map(
                |other| if Some(other) == seat { self.player(life, other) } else { player(life, other) },
            )
            .collect();
        let own = seat.and_then(|seat| self.players.get(seat.index()));

        // A preview is all board.
        let has_panel = area.width >= 2 * panel::WIDTH;
        let widths = match has_panel {
            true => [Constraint::Max(area.height.saturating_mul(5) / 2), Constraint::Length(panel::WIDTH)],
            false => [Constraint::Fill(1), Constraint::Length(0)],
        };
        let [board, side] =
            Layout::horizontal(widths).spacing(2).flex(Flex::Center).areas(area.inner(Margin::new(1, 0)));
        self.camera.frame(board, life.colony.board().size(), board::is_lettered(look));
        if let Some(own) = own {
            self.camera.follow(own.cursor, self.pointed.is_some_and(|sent| sent.value == own.cursor));
        }
        let facts = PanelFacts { scene, role: self.role, own, camera: &self.camera };
        self.panel = if has_panel { facts.arrange(side, look) } else { Default::default() };
        let arrows = board::arrows(&self.camera).map(|(at, _, pan)| (Rect::new(at.x, at.y, 1, 1), pan));
        self.buttons = arrows.chain(self.panel.buttons()).collect();
        self.dialog.iter_mut().for_each(|dialog| dialog.arrange(area, &look.words));
    }

    fn picture(&self, scene: &Scene<'_, Life>) -> Picture {
        self.board(scene).picture()
    }

    fn present(&self, scene: &Scene<'_, Life>, picture: Picture, area: Rect, page: &mut Page<'_>) {
        self.board(scene).present(picture, page);
        self.panel.draw(&scene.shown.colony, page);
        self.dialog.iter().for_each(|dialog| dialog.draw(area, page));
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        self.dialog
            .as_ref()
            .map_or_else(|| controls::hints(self.role, keys, words), |dialog| dialog.hints(words))
    }

    fn status(&self, life: &Life, words: &Words) -> String {
        match (seconds_left(life), life.pace) {
            (Some(seconds), _) => format!("{}:{:02}", seconds / 60, seconds % 60),
            (None, Pace::Paused) => say!(words, "life-stopped"),
            (None, Pace::Running | Pace::Skipping) => say!(words, "life-running"),
        }
    }

    fn cues(_shown: &Life, confirmed: &Life) -> Vec<(Cue, u32)> {
        let counted =
            seconds_left(confirmed).map_or(0, |left| (COUNTED_SECONDS + 1).saturating_sub(left.max(1)));
        vec![(Cue::Place, confirmed.edits.into()), (Cue::Count, counted)]
    }

    fn handle(&mut self, input: &Input, context: &mut InputContext<'_, Life>) -> bool {
        if let Some(dialog) = self.dialog.take_if(|_| !matches!(input, Input::Key(Key::F(_)))) {
            self.dialog = dialog.handle(input, context);
            return true;
        }
        match input {
            Input::Key(key) => Action::of(*key).map(|action| self.act(action, context)).is_some(),
            Input::Mouse(gesture, at) => {
                self.mouse(*gesture, *at, context);
                true
            }
            Input::Paste(_) | Input::Retyped(_) => false,
        }
    }

    fn is_typing(&self) -> bool {
        self.dialog.is_some()
    }

    fn open(
        path: &str,
        options: &mut Options,
        storage: &dyn Storage,
        words: &Words,
    ) -> Result<Vec<Command>, String> {
        let size = options.get("size").and_then(|size| size.trim().parse().ok());
        let rule = options.get("rule").and_then(|rule| rule.parse().ok());
        let (board, rule) = files::load(path, size, rule, storage, words)?;
        // The room's own first board shows during the countdown, so it is made empty and of the same size.
        options.set("size", board.size());
        options.set("rule", rule);
        options.set("density", 0);
        Ok(vec![files::upload(board, rule)])
    }
}

impl LifeView {
    fn board<'a>(&'a self, scene: &'a Scene<'a, Life>) -> BoardPicture<'a> {
        let drawn = self.drawn.iter().map(|sent| sent.value).collect();
        BoardPicture { scene, players: &self.players, camera: &self.camera, before: &self.seen[0], drawn }
    }

    /// The first player at this keyboard, with what they have just asked for.
    fn player(&self, life: &Life, seat: Seat) -> Option<Player> {
        let mut own = player(life, seat)?;
        own.cursor = self.pointed.and_then(|sent| sent.trusted(life)).unwrap_or(own.cursor);
        own.brush = self.picked.and_then(|sent| sent.trusted(life)).unwrap_or(own.brush);
        Some(own)
    }
}

impl Role {
    fn of(life: &Life, seat: Option<Seat>) -> Self {
        match (seat, life.mode) {
            (None, _) => Self::Spectator,
            (Some(_), Mode::Sandbox) => Self::Builder,
            (Some(_), Mode::Duel { .. }) => Self::Duellist,
        }
    }
}

impl<T> Sent<T> {
    fn now(value: T, life: &Life) -> Self {
        Self { value, tick: life.ticks }
    }

    fn trusted(self, life: &Life) -> Option<T> {
        (life.ticks.abs_diff(self.tick) < TRUST_TICKS).then_some(self.value)
    }
}

fn player(life: &Life, seat: Seat) -> Option<Player> {
    life.players.get(seat.index()).copied()
}

/// `None` in a sandbox. The clock stands still during the opening.
fn seconds_left(life: &Life) -> Option<u32> {
    let Mode::Duel { seconds } = life.mode else { return None };
    Some(life.ticks_left()?.div_ceil(TICKS_PER_SECOND).min(seconds.into()))
}
