//! What can be done to the board, the brush and the camera.

use arcade_protocol::games::life::{Brush, Command, Life, Pace, SPEEDS, Stamp};
use strum::VariantArray;

use super::question::Question;
use super::{LifeView, Role, Sent};
use crate::description::{Action, Offer, Rank};
use crate::events::Key;
use crate::games::InputContext;
use crate::words::{Words, say};

/// The most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Tool {
    Run,
    Stamp,
    Step,
    Turn,
    Mirror,
    ZoomOut,
    ZoomIn,
    Whole,
    Turns,
    Slower,
    Faster,
    Rule,
    New,
    Clear,
    Load,
    Save,
    LastStamp,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
}

/// A tool's first key is the one that the screen names. Arrows come here only from spectators.
pub(super) const KEYS: &[(Key, Action)] = &[
    (Key::Char('r'), Tool::Run.action()),
    (Key::Char('g'), Tool::Step.action()),
    (Key::Char('y'), Tool::Turns.action()),
    (Key::Char('['), Tool::Slower.action()),
    (Key::Char(']'), Tool::Faster.action()),
    (Key::Char('<'), Tool::Slower.action()),
    (Key::Char('>'), Tool::Faster.action()),
    (Key::Char('b'), Tool::Stamp.action()),
    (Key::Backspace, Tool::LastStamp.action()),
    (Key::Char('v'), Tool::Turn.action()),
    (Key::Char('i'), Tool::Mirror.action()),
    (Key::Char('u'), Tool::Rule.action()),
    (Key::Char('c'), Tool::New.action()),
    (Key::Delete, Tool::Clear.action()),
    (Key::Ctrl('o'), Tool::Load.action()),
    (Key::Ctrl('s'), Tool::Save.action()),
    (Key::Char('-'), Tool::ZoomOut.action()),
    (Key::Char('+'), Tool::ZoomIn.action()),
    (Key::Char('='), Tool::ZoomIn.action()),
    (Key::Char('0'), Tool::Whole.action()),
    (Key::Home, Tool::PanLeft.action()),
    (Key::End, Tool::PanRight.action()),
    (Key::PageUp, Tool::PanUp.action()),
    (Key::PageDown, Tool::PanDown.action()),
    (Key::Left, Tool::PanLeft.action()),
    (Key::Right, Tool::PanRight.action()),
    (Key::Up, Tool::PanUp.action()),
    (Key::Down, Tool::PanDown.action()),
];

impl Tool {
    pub(super) const fn action(self) -> Action {
        Action::Tool(self as u8)
    }

    /// One that is not for `role` is still offered, so that its key can say why.
    pub(super) fn offer(self, role: Role, words: &Words) -> Offer {
        if !self.is_for(role) {
            return self.action().unlisted();
        }
        let label = say!(words, format!("life-hint-{}", <&str>::from(self)));
        Offer { action: self.action(), label, rank: Rank::Menu }
    }

    pub(super) fn is_for(self, role: Role) -> bool {
        match self {
            Self::Save | Self::ZoomOut | Self::ZoomIn | Self::Whole => true,
            Self::Stamp | Self::LastStamp | Self::Turn | Self::Mirror => role != Role::Spectator,
            _ => role == Role::Builder || self.way().is_some(),
        }
    }

    /// Where it pans to.
    pub(super) fn way(self) -> Option<(i32, i32)> {
        match self {
            Self::PanLeft => Some((-1, 0)),
            Self::PanRight => Some((1, 0)),
            Self::PanUp => Some((0, -1)),
            Self::PanDown => Some((0, 1)),
            _ => None,
        }
    }
}

impl LifeView {
    pub(super) fn apply(&mut self, tool: Tool, context: &mut InputContext<'_, Life>) {
        let (life, words) = (context.game, context.viewer.words);
        let (role, own) = (Role::of(life, context.viewer.seat), self.own(context));
        match tool {
            _ if !tool.is_for(role) => {
                context.message =
                    Some(say!(words, if own.is_some() { "life-not-in-duel" } else { "life-not-seated" }));
            }
            Tool::Load | Tool::Save if context.viewer.storage.is_none() => {
                context.message = Some(say!(words, "life-no-files"));
            }
            Tool::Run => {
                let pace = if life.pace == Pace::Paused { Pace::Running } else { Pace::Paused };
                context.commands.push(Command::Run { pace, turns: None });
            }
            Tool::Step => context.commands.push(Command::Step),
            Tool::Slower | Tool::Faster => {
                let now = SPEEDS.iter().position(|&speed| speed == life.speed).unwrap_or(0);
                let next = now.saturating_add_signed(if tool == Tool::Faster { 1 } else { -1 });
                context.commands.extend(SPEEDS.get(next).copied().map(Command::Speed));
            }
            Tool::Stamp | Tool::LastStamp | Tool::Turn | Tool::Mirror => {
                let brush = changed(own.map(|own| own.brush).unwrap_or_default(), tool);
                self.picked = Some(Sent::now(brush, life));
                context.commands.push(Command::Pick(brush));
            }
            Tool::Turns => self.question = Some(Question::turns()),
            Tool::Rule => self.question = Some(Question::rule(life.rule)),
            Tool::New => self.question = Some(Question::board(life.size, "0.35")),
            Tool::Clear => self.question = Some(Question::board(life.size, "0")),
            Tool::Load => self.question = Some(Question::load()),
            Tool::Save => self.question = Some(Question::save(life)),
            Tool::ZoomOut | Tool::ZoomIn => self.camera.zoom(tool == Tool::ZoomIn, own.map(|own| own.cursor)),
            Tool::Whole => self.camera.show_whole(),
            Tool::PanLeft | Tool::PanRight | Tool::PanUp | Tool::PanDown => {
                tool.way().into_iter().for_each(|(dx, dy)| self.camera.pan(dx, dy));
            }
        }
    }
}

fn changed(mut brush: Brush, tool: Tool) -> Brush {
    match tool {
        Tool::Turn => brush.facing.quarter_turns = (brush.facing.quarter_turns % 4 + 1) % 4,
        Tool::Mirror => brush.facing.mirrored ^= true,
        _ => {
            let all: Vec<_> = [None].into_iter().chain(Stamp::VARIANTS.iter().copied().map(Some)).collect();
            let now = all.iter().position(|&stamp| stamp == brush.stamp).unwrap_or(0);
            brush.stamp = all[(now + if tool == Tool::Stamp { 1 } else { all.len() - 1 }) % all.len()];
        }
    }
    brush
}
