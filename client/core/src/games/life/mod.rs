//! Life's screen: the board, the panel beside it, and the questions that open over them.

mod board;
mod camera;
mod files;
mod panel;
mod pointer;
mod question;
mod rule;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;

use arcade_protocol::games::life::{Brush, Colony, Command, Life, Mode, Pace, Player, Spot};
use arcade_protocol::{Options, Seat, TICKS_PER_SECOND};
use ratatui::layout::Rect;
use strum::VariantArray;

use self::board::BoardPicture;
use self::camera::Camera;
use self::question::Question;
use self::tools::Tool;
use super::art::portrait;
use super::{Deed, InputContext, Scene, View, Work};
use crate::description::{Action, Description, Offer, Panel};
use crate::events::{Cue, Key, Tune};
use crate::input::{Hint, KeyNames, Steering};
use crate::picture::{Form, Picture, Point};
use crate::storage::Storage;
use crate::ui::paint::{Look, Page, Pixels, Viewport};
use crate::words::{Words, say};

/// How long a change is drawn on trust: past a slow round trip and the wait for the next board.
const TRUST_TICKS: u32 = 30;
/// The end of a duel is counted down aloud.
const COUNTED_SECONDS: u32 = 5;

#[derive(Default)]
pub(super) struct LifeView {
    camera: Camera,
    question: Option<Question>,
    /// With what the first one at this keyboard has just asked for.
    players: Vec<Player>,
    /// The board as it was before its latest change of generation, and as it is.
    seen: [Arc<Colony>; 2],
    /// The stroke that the mouse is drawing: where it has got to, and whether it brings cells to life.
    stroke: Option<(Spot, bool)>,
    /// The tick until which mouse movements have used up their share of messages.
    mouse_busy_until: u32,
    pointed: Option<Sent<Spot>>,
    picked: Option<Sent<Brush>>,
    drawn: Vec<Sent<((usize, usize), bool)>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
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
    const TOOL_KEYS: &[(Key, Action)] = tools::KEYS;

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

    fn arrange(&mut self, scene: &Scene<'_, Life>, area: Rect, look: &Look) -> Viewport {
        let (life, seat) = (scene.shown, scene.cast.own.first().copied());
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
        self.camera.frame(area, life.colony.board().size(), board::is_lettered(look));
        self.camera.is_exact = look.pixels == Some(Pixels::Painted);
        if let Some(own) = own {
            self.camera.follow(own.cursor, self.pointed.is_some_and(|sent| sent.value == own.cursor));
        }
        Viewport::of_half_blocks(self.camera.area(), self.camera.scale())
    }

    fn picture(&self, scene: &Scene<'_, Life>) -> Picture {
        self.board(scene).picture()
    }

    fn present(&self, scene: &Scene<'_, Life>, picture: Picture, _: Rect, page: &mut Page<'_>) {
        self.board(scene).present(picture, page);
    }

    fn panel(&self, scene: &Scene<'_, Life>) -> Option<Panel> {
        Some(self.describe_panel(scene))
    }

    fn tools(life: Option<&Life>, seat: Option<Seat>, words: &Words) -> Vec<Offer> {
        let role = life.map_or(Role::Builder, |life| Role::of(life, seat));
        Tool::VARIANTS.iter().map(|tool| tool.offer(role, words)).collect()
    }

    fn question(&self, words: &Words) -> Option<Description> {
        self.question.as_ref().map(|question| question.describe(words))
    }

    fn piece(seat: Seat) -> Picture {
        portrait(Form::Slab { size: Point::all(1.0), rounding: 0.15 }, Point::all(1.5), seat)
    }

    fn hints(&self, keys: &KeyNames, words: &Words) -> Vec<Hint> {
        vec![
            Hint::new(&keys.arrows, say!(words, "hint-move")),
            Hint::new(&keys.fire, say!(words, "life-hint-place")),
        ]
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

    fn handle(&mut self, deed: Deed<'_>, context: &mut InputContext<'_, Life>) -> bool {
        match deed {
            Deed::Point(gesture, at) => self.point(gesture, at, context),
            Deed::Act(Action::Tool(tool), _) => {
                Tool::VARIANTS.get(usize::from(tool)).into_iter().for_each(|&tool| self.apply(tool, context));
            }
            Deed::Act(
                action @ (Action::Back | Action::Confirm | Action::Blank(_) | Action::Toggle(_)),
                text,
            ) if let Some(question) = self.question.take() => {
                self.question = question.act(action, text, context);
            }
            Deed::Act(..) => return false,
        }
        true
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
