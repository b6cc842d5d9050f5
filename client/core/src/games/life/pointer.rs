//! What a mouse or a finger does on the board.

use arcade_protocol::games::life::{Command, Life, Mode, Pace, Player, Spot};

use super::{LifeView, Sent, board};
use crate::events::Gesture;
use crate::games::InputContext;
use crate::picture::Point;

/// Movements are sent at most once a tick after this many, to keep under the server's rate limit.
const MOUSE_BURST: u32 = 60;

impl LifeView {
    pub(super) fn point(&mut self, gesture: Gesture, at: Point, context: &mut InputContext<'_, Life>) {
        let character = self.camera.character_at(at);
        let arrow =
            board::arrows(&self.camera).find(|&(place, ..)| character == Some(place)).map(|(.., pan)| pan);
        if gesture != Gesture::Drag {
            self.stroke = None;
        }
        match (gesture, arrow, self.aim(at, context)) {
            (Gesture::Click, Some(pan), _) => self.apply(pan, context),
            (_, _, None) => {}
            (Gesture::ScrollUp, _, cell) => self.camera.zoom(true, cell),
            (Gesture::ScrollDown, _, cell) => self.camera.zoom(false, cell),
            (_, _, Some(cell)) if context.viewer.seat.is_none() => self.grab(gesture, cell),
            (Gesture::Click, _, Some(cell)) => self.click(cell, context),
            (Gesture::Move | Gesture::Drag, _, Some(cell)) => self.glide(cell, context),
        }
    }

    pub(super) fn own(&self, context: &InputContext<'_, Life>) -> Option<Player> {
        self.player(context.game, context.viewer.seat?)
    }

    /// The cell that the mouse means. Where a character holds several, a live one can be picked out.
    fn aim(&self, at: Point, context: &InputContext<'_, Life>) -> Option<Spot> {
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
