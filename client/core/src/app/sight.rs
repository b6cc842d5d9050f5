//! What a driver draws from.

use std::time::Duration;

use arcade_protocol::is_keyed;

use super::{App, Layer};
use crate::description::{Action, Changes, Description, Kind, Live, Outline, Panel, Rank};
use crate::events::Gesture;
use crate::games::Footage;
use crate::picture::{Point, hue_of};
use crate::screens::{self, Base, offers};
use crate::ui::paint::{Colors, Painting};
use crate::words::say;

const TIME_TO_READ: Duration = Duration::from_secs(1);

impl App {
    /// There are none once the user has quit.
    pub fn take_changes(&mut self) -> Changes {
        let changes = std::mem::take(&mut self.changes);
        if self.context.has_quit || self.context.quits_by.is_some() { Changes::default() } else { changes }
    }

    pub fn outline(&self) -> Outline {
        let (context, mut layers) = (&self.context, Vec::new());
        for &Layer { ref screen, serial } in std::iter::once(&self.base).chain(&self.above) {
            layers.push(Description { serial, kind: screen.kind(), ..screen.describe(context) });
            layers.extend(screen.question(context).map(|asked| Description {
                serial,
                kind: Kind::Dialog,
                ..asked
            }));
        }
        let is_inside =
            matches!(self.base_kind, Base::Lobby | Base::Waiting | Base::Room | Base::Cup | Base::Match);
        if context.is_screen() && is_inside {
            layers[0] = screens::big_screen::adapt(std::mem::take(&mut layers[0]), context);
        }
        // Past tables have crowns of their own.
        let champion = context.session.as_ref().and_then(|session| session.group.champion.as_ref());
        for layer in layers.iter_mut().filter(|layer| layer.name != "scores") {
            champion.into_iter().for_each(|champion| layer.crown(champion.as_str()));
        }
        let is_free = !self.above.iter().any(|layer| layer.screen.holds_work());
        let has_replays = context.is_in_browser && self.above.is_empty() && self.base_kind != Base::Match;
        let sound = if context.jukebox.is_muted && context.is_in_browser { "unmute" } else { "mute" };
        let may_turn = is_inside && self.above.is_empty() && screens::big_screen::may_turn(context);
        let may_be_pad = context.is_in_browser
            && context.can_talk()
            && context.party().is_some_and(|party| {
                (party.view.screens > 0 || context.came_as_pad) && party.own_seats().len() < 2
            });
        let anywhere = [
            (true, Action::Help, "help", Rank::Rare),
            (has_replays, Action::Replays, "replays", Rank::Rare),
            (is_free, Action::Settings, "settings", Rank::Rare),
            (true, Action::Mute, sound, Rank::Rare),
            (may_turn && !context.is_screen(), Action::BigScreen, "big-screen", Rank::Rare),
            (may_be_pad, Action::Pad, if context.is_pad() { "whole-game" } else { "pad" }, Rank::Beside),
            (true, Action::Figures, "", Rank::Unlisted),
            (is_free && !context.is_in_browser, Action::Quit, "quit", Rank::Rare),
        ];
        Outline {
            layers,
            anywhere: offers(context, anywhere),
            alarm: self.is_missing_match().then(|| say!(context.words(), "match-is-on")),
            outage: screens::outage(context),
        }
    }

    /// It is about to be shown, so its time starts to run.
    pub fn message(&mut self) -> Option<&str> {
        self.context.time_message();
        self.context.message.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn drop_message(&mut self) {
        self.context.drop_message();
    }

    /// For the field that is in sight.
    pub fn live(&self) -> Option<Live> {
        let in_sight = self.above.iter().rfind(|layer| layer.screen.kind().hides_all());
        in_sight.unwrap_or(&self.base).screen.live(&self.context)
    }

    /// For a screen with a frame rate of its own, before each frame: has a match drawn as it is at this very moment,
    /// which may be between two ticks.
    pub fn glide(&mut self, now: Duration) {
        self.changes.has_moved |= self.context.play_mut().is_some_and(|play| play.glide(now));
    }

    /// The field that is in sight, or else the `preview` of a game.
    pub(crate) fn footage(&mut self, preview: Option<&str>) -> Option<Footage<'_>> {
        if let Some(game) = preview {
            return self.previews.footage(game, self.context.now);
        }
        let in_sight = self.above.iter_mut().rfind(|layer| layer.screen.kind().hides_all());
        in_sight.unwrap_or(&mut self.base).screen.footage(&mut self.context)
    }

    /// The same for a canvas of so many pixels. If that is higher than it is wide, the field may be turned.
    pub fn paint(&mut self, preview: Option<&str>, room: Point) -> Option<(Painting, Option<Panel>)> {
        let look = self.context.look.clone();
        self.footage(preview).filter(|_| room.x.min(room.y) >= 1.0)?.paint(room, &look)
    }

    /// The user's own piece in the room's game, in a square of so many pixels.
    pub fn paint_piece(&self, side: f32) -> Option<Painting> {
        let party = self.context.party()?;
        let seat = *party.own_seats().first()?;
        let mut picture = (party.game.piece)(seat);
        picture.recolour(|seat| hue_of(seat, party.view.seats.get(seat.index()).and_then(|it| it.team)));
        (side >= 1.0).then(|| Painting::new(&picture, Point::all(side), &self.context.look.palette))
    }

    /// At a place on the field's last painting, which is given as shares of its sides.
    pub fn touch(&mut self, gesture: Gesture, share: Point) {
        if let Some(at) = self.footage(None).map(|footage| footage.view.at_share(share)) {
            self.point(gesture, at);
        }
    }

    /// Whether a mouse is to steer.
    pub fn follows_mouse(&self) -> bool {
        self.context.settings.mouse
    }

    pub fn colors(&self) -> Colors {
        self.context.look.theme.colors()
    }

    /// Says whether the terminal's bell is to ring, once for each time.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.context.jukebox.rings)
    }

    /// The same for a blow that a player could feel.
    pub fn take_hit(&mut self) -> bool {
        std::mem::take(&mut self.context.jukebox.has_hit)
    }

    /// Who is at the host's door, and what a yes is called. They are told of only at the bottom screen, and never in a match.
    pub(crate) fn knock(&self) -> Option<(String, &'static str)> {
        let is_busy =
            !self.above.is_empty() || self.context.message.is_some() || self.context.is_playing_match();
        let knock = self.context.door()?.knocks.first().filter(|_| !is_busy)?;
        let name = knock.name.as_str();
        if let Some(record) = &knock.claims {
            return Some((say!(self.words(), "claim", name = name, record = record.as_str()), "hint-yes"));
        }
        let id = if is_keyed(knock.address) { "knock-by-relay" } else { "knock" };
        Some((say!(self.words(), id, name = name, address = knock.address.to_string()), "hint-let-in"))
    }

    /// A granted claim cannot be taken back, so a yes that comes sooner than one can be read was for something else.
    pub(crate) fn answer_knock(&mut self, lets_in: bool) {
        let (session, now) = (&self.context.session, self.context.now);
        let is_hasty = lets_in && session.as_ref().is_some_and(|it| now < it.asked_at + TIME_TO_READ);
        let knock = self.context.door().and_then(|door| door.knocks.first().cloned());
        let knock = knock.filter(|knock| !(is_hasty && knock.claims.is_some()));
        knock.into_iter().for_each(|knock| self.context.answer(&knock, lets_in));
    }
}
