//! What the keys and the mouse do.

use arcade_protocol::games::life::{Brush, Command, Life, Mode, Pace, Player, SPEEDS, Spot, Stamp};
use ratatui::layout::Position;
use strum::VariantArray;

use super::dialog::Dialog;
use super::{LifeView, Role, Sent};
use crate::events::{Gesture, Key};
use crate::games::InputContext;
use crate::input::KeyNames;
use crate::ui::paint::Hint;
use crate::words::{Words, say};

/// Mouse movements are sent at most once a tick after this many, to keep under the server's rate limit.
const MOUSE_BURST: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Run,
    Step,
    Turns,
    Speed(isize),
    Stamp(isize),
    Turn,
    Mirror,
    Rule,
    NewBoard,
    Clear,
    Load,
    Save,
    Zoom(isize),
    Whole,
    Pan(i32, i32),
}

/// The first key of an action is the one that the screen names. Arrows come here only from spectators.
const KEYS: [(Key, Action); 28] = [
    (Key::Char('r'), Action::Run),
    (Key::Char('g'), Action::Step),
    (Key::Char('y'), Action::Turns),
    (Key::Char('['), Action::Speed(-1)),
    (Key::Char(']'), Action::Speed(1)),
    (Key::Char('<'), Action::Speed(-1)),
    (Key::Char('>'), Action::Speed(1)),
    (Key::Char('b'), Action::Stamp(1)),
    (Key::Backspace, Action::Stamp(-1)),
    (Key::Char('v'), Action::Turn),
    (Key::Char('i'), Action::Mirror),
    (Key::Char('u'), Action::Rule),
    (Key::Char('c'), Action::NewBoard),
    (Key::Delete, Action::Clear),
    (Key::Ctrl('o'), Action::Load),
    (Key::Ctrl('s'), Action::Save),
    (Key::Char('-'), Action::Zoom(-1)),
    (Key::Char('+'), Action::Zoom(1)),
    (Key::Char('='), Action::Zoom(1)),
    (Key::Char('0'), Action::Whole),
    (Key::Home, Action::Pan(-1, 0)),
    (Key::End, Action::Pan(1, 0)),
    (Key::PageUp, Action::Pan(0, -1)),
    (Key::PageDown, Action::Pan(0, 1)),
    (Key::Left, Action::Pan(-1, 0)),
    (Key::Right, Action::Pan(1, 0)),
    (Key::Up, Action::Pan(0, -1)),
    (Key::Down, Action::Pan(0, 1)),
];

const HINTS: [(&[Action], &str); 15] = [
    (&[Action::Run], "life-hint-run"),
    (&[Action::Stamp(1)], "life-hint-stamp"),
    (&[Action::Step], "life-hint-step"),
    (&[Action::Turn, Action::Mirror], "life-hint-turn"),
    (&[Action::Zoom(-1), Action::Zoom(1)], "life-hint-zoom"),
    (&[Action::Whole], "life-hint-whole"),
    (&[Action::Turns], "life-hint-turns"),
    (&[Action::Speed(-1), Action::Speed(1)], "life-hint-speed"),
    (&[Action::Rule], "life-hint-rule"),
    (&[Action::NewBoard], "life-hint-new"),
    (&[Action::Clear], "life-hint-clear"),
    (&[Action::Load], "life-hint-load"),
    (&[Action::Save], "life-hint-save"),
    (&[Action::Pan(-1, 0), Action::Pan(1, 0)], "life-hint-pan-across"),
    (&[Action::Pan(0, -1), Action::Pan(0, 1)], "life-hint-pan-down"),
];

pub(super) fn hints(role: Role, keys: &KeyNames, words: &Words) -> Vec<Hint> {
    let of_cursor = [(&keys.arrows, "hint-move"), (&keys.fire, "life-hint-place")];
    let of_cursor =
        of_cursor.into_iter().filter(|_| role != Role::Spectator).map(|(keys, id)| (keys.clone(), id));
    let allowed = HINTS.into_iter().filter(|(actions, _)| actions[0].is_for(role));
    let named = allowed.map(|(actions, id)| (Action::keys(actions), id));
    of_cursor.chain(named).map(|(keys, id)| Hint::new(keys, say!(words, id))).collect()
}

impl Action {
    pub(super) fn of(key: Key) -> Option<Self> {
        KEYS.iter().find(|(bound, _)| *bound == key).map(|(_, action)| *action)
    }

    pub(super) fn keys(actions: &[Self]) -> String {
        let key =
            |wanted: &Self| KEYS.iter().find(|(_, action)| action == wanted).map(|(key, _)| key.to_string());
        actions.iter().filter_map(key).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn is_for(self, role: Role) -> bool {
        match self {
            Self::Save | Self::Zoom(_) | Self::Whole | Self::Pan(..) => true,
            Self::Stamp(_) | Self::Turn | Self::Mirror => role != Role::Spectator,
            _ => role == Role::Builder,
        }
    }
}

impl LifeView {
    pub(super) fn act(&mut self, action: Action, context: &mut InputContext<'_, Life>) {
        let (life, words) = (context.game, context.viewer.words);
        let (role, own) = (Role::of(life, context.viewer.seat), self.own(context));
        match action {
            _ if !action.is_for(role) => {
                context.message =
                    Some(say!(words, if own.is_some() { "life-not-in-duel" } else { "life-not-seated" }));
            }
            Action::Load | Action::Save if context.viewer.storage.is_none() => {
                context.message = Some(say!(words, "life-no-files"));
            }
            Action::Run => {
                let pace = if life.pace == Pace::Paused { Pace::Running } else { Pace::Paused };
                context.commands.push(Command::Run { pace, turns: None });
            }
            Action::Step => context.commands.push(Command::Step),
            Action::Speed(by) => {
                let now = SPEEDS.iter().position(|&speed| speed == life.speed).unwrap_or(0);
                context
                    .commands
                    .extend(SPEEDS.get(now.saturating_add_signed(by)).copied().map(Command::Speed));
            }
            Action::Stamp(_) | Action::Turn | Action::Mirror => {
                let brush = changed(own.map(|own| own.brush).unwrap_or_default(), action);
                self.picked = Some(Sent::now(brush, life));
                context.commands.push(Command::Pick(brush));
            }
            Action::Turns => self.dialog = Some(Dialog::turns(words)),
            Action::Rule => self.dialog = Some(Dialog::rule(life.rule)),
            Action::NewBoard => self.dialog = Some(Dialog::board(life.size, "0.35")),
            Action::Clear => self.dialog = Some(Dialog::board(life.size, "0")),
            Action::Load => self.dialog = Some(Dialog::load()),
            Action::Save => self.dialog = Some(Dialog::save(life)),
            Action::Zoom(by) => self.camera.zoom(by > 0, own.map(|own| own.cursor)),
            Action::Whole => self.camera.show_whole(),
            Action::Pan(dx, dy) => self.camera.pan(dx, dy),
        }
    }

    pub(super) fn mouse(&mut self, gesture: Gesture, at: Position, context: &mut InputContext<'_, Life>) {
        let button = self.buttons.iter().find(|(area, _)| area.contains(at)).map(|(_, action)| *action);
        if gesture != Gesture::Drag {
            self.stroke = None;
        }
        match (gesture, button, self.aim(at, context)) {
            (Gesture::Click, Some(action), _) => self.act(action, context),
            (_, _, None) => {}
            (Gesture::ScrollUp, _, cell) => self.camera.zoom(true, cell),
            (Gesture::ScrollDown, _, cell) => self.camera.zoom(false, cell),
            (_, _, Some(cell)) if context.viewer.seat.is_none() => self.grab(gesture, cell),
            (Gesture::Click, _, Some(cell)) => self.click(cell, context),
            (Gesture::Move | Gesture::Drag, _, Some(cell)) => self.glide(cell, context),
        }
    }

    fn own(&self, context: &InputContext<'_, Life>) -> Option<Player> {
        self.player(context.game, context.viewer.seat?)
    }

    /// The cell that the mouse means. Where a character holds several, a live one can be picked out.
    fn aim(&self, at: Position, context: &InputContext<'_, Life>) -> Option<Spot> {
        let (life, cells) = (context.game, self.camera.under(at));
        let has_pencil = self.own(context).is_some_and(|own| own.brush.stamp.is_none());
        let is_alive = |cell: &&Spot| life.colony.board().is_alive(cell.x.into(), cell.y.into());
        let live =
            cells.iter().find(is_alive).filter(|_| has_pencil && self.stroke.is_none_or(|(_, alive)| !alive));
        live.or(cells.first()).map(|cell| cell.moved(0, 0, life.size))
    }

    /// A spectator drags the board along.
    fn grab(&mut self, gesture: Gesture, cell: Spot) {
        match (gesture, self.stroke) {
            (Gesture::Click, _) => self.stroke = Some((cell, true)),
            (_, Some((held, _))) => {
                self.camera
                    .slide(i32::from(held.x) - i32::from(cell.x), i32::from(held.y) - i32::from(cell.y));
            }
            _ => {}
        }
    }

    fn click(&mut self, cell: Spot, context: &mut InputContext<'_, Life>) {
        let Some(own) = self.own(context) else { return };
        if own.brush.stamp.is_some() {
            self.pointed = Some(Sent::now(cell, context.game));
            return context.commands.push(own.brush.command(cell));
        }
        let just_drawn = self.drawn.iter().rfind(|sent| sent.value.0 == cell.into()).map(|sent| sent.value.1);
        let is_alive =
            just_drawn.unwrap_or(context.game.colony.board().is_alive(cell.x.into(), cell.y.into()));
        self.draw_line(cell, cell, !is_alive, context);
    }

    /// The cursor goes with the mouse, and draws if a stroke has begun.
    fn glide(&mut self, cell: Spot, context: &mut InputContext<'_, Life>) {
        let (life, busy) = (context.game, self.mouse_busy_until.saturating_sub(context.game.ticks));
        if self.own(context).is_none_or(|own| own.cursor == cell) || busy >= MOUSE_BURST {
            return;
        }
        self.mouse_busy_until = life.ticks.saturating_add(busy + 1);
        if let Some((from, alive)) = self.stroke {
            self.draw_line(from, cell, alive, context);
        } else {
            self.pointed = Some(Sent::now(cell, life));
            context.commands.push(Command::Point { at: cell });
        }
    }

    fn draw_line(&mut self, from: Spot, to: Spot, alive: bool, context: &mut InputContext<'_, Life>) {
        let life = context.game;
        (self.stroke, self.pointed) = (Some((to, alive)), Some(Sent::now(to, life)));
        if life.mode == Mode::Sandbox && life.pace == Pace::Paused {
            let changes = |&(x, y): &(usize, usize)| {
                life.colony.board().is_alive(x, y) != alive
                    || self.drawn.iter().any(|sent| sent.value.0 == (x, y))
            };
            let cells: Vec<_> = from.line_to(to).into_iter().filter(changes).collect();
            self.drawn.retain(|sent| !cells.contains(&sent.value.0));
            self.drawn.extend(cells.into_iter().map(|cell| Sent::now((cell, alive), life)));
        }
        context.commands.push(Command::Draw { from, to, alive });
    }
}

fn changed(mut brush: Brush, action: Action) -> Brush {
    match action {
        Action::Stamp(by) => {
            let all: Vec<_> = [None].into_iter().chain(Stamp::VARIANTS.iter().copied().map(Some)).collect();
            let now = all.iter().position(|&stamp| stamp == brush.stamp).unwrap_or(0);
            brush.stamp = all[(now + all.len()).saturating_add_signed(by) % all.len()];
        }
        Action::Turn => brush.facing.quarter_turns = (brush.facing.quarter_turns % 4 + 1) % 4,
        _ => brush.facing.mirrored ^= true,
    }
    brush
}
