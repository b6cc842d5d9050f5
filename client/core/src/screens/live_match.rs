//! A match under way.

use arcade_protocol::{ClientMessage, Contest, Phase};

use super::backing::Backing;
use super::chat;
use super::controls::controls;
use super::dialog::Dialog;
use super::leaving::{go_back, loses_work};
use super::offers::offers;
use super::pad;
use super::replay::keep_last_match;
use super::room_menu::room_menu;
use super::screen::{Screen, Step};
use super::seating::{may_switch, seat_hint, sit_or_stand};
use super::status::{connection_status, figures, outage};
use crate::context::Context;
use crate::description::{Action, Block, Description, Kind, Live, Player, Rank};
use crate::events::Gesture;
use crate::games::{Deed, Footage};
use crate::picture::Point;
use crate::session::Party;
use crate::words::say;

#[derive(Default)]
pub(super) struct MatchScreen {
    backing: Backing,
}

impl Screen for MatchScreen {
    fn describe(&self, context: &Context) -> Description {
        let (Some(party), words) = (context.party(), context.words()) else { return Description::default() };
        let (is_seated, is_held) = (party.is_seated(), party.view.phase == Phase::Paused);
        let may_pause = !party.view.hold.as_ref().is_some_and(|hold| hold.away);
        let can_keep = party.play.as_ref().is_some_and(|play| play.recording.can_be_kept());
        let may_sit = !is_seated && (context.can_talk() || context.is_offline());
        let first = [
            (may_pause && is_held, Action::Pause, "resume", Rank::Main.when(party.is_in_charge())),
            (!is_held && party.may_skip(), Action::Skip, "skip", Rank::Main),
            (is_held && party.may_end_match(), Action::End, "end", Rank::Beside),
            (may_sit, Action::Seat, seat_hint(party), Rank::Beside.when(context.can_talk())),
            (may_switch(party, context), Action::NextMatch, "next-match", Rank::Beside),
        ];
        let tools = party.play.as_ref().and_then(|play| {
            Some(play.view.tools(Some(&*play.moments()?.0.world), play.own.first().copied(), words))
        });
        let last = [
            (may_pause && !is_held, Action::Pause, "pause", Rank::Menu.when(party.is_in_charge())),
            (context.can_talk(), Action::Chat, "chat", Rank::Menu),
            (true, Action::Back, "leave", Rank::Menu),
            (!is_held && party.may_end_match(), Action::End, "end", Rank::Rare),
            (!context.is_offline(), Action::RoomMenu, "room", Rank::Rare),
            (!is_seated, Action::Keep, "keep", Rank::Rare.when(can_keep)),
            (true, Action::Figures, "figures", Rank::Rare),
        ];
        let (backing, backing_offers) = self.backing.describe(party, words);
        Description::new("match", words.game(party.game.name()))
            .with([Block::Field(party.game.name())])
            .with(is_seated.then(|| controls(party, context)))
            .with(pad::identity(party, context))
            .with(backing)
            .with(chat::log(context))
            .offering(backing_offers)
            .offering(offers(context, first))
            .offering(tools.unwrap_or_default())
            .offering(offers(context, last))
            .offering(chat::reactions(context))
    }

    fn act(&mut self, action: Action, text: &str, context: &mut Context) -> Step {
        if offer(Deed::Act(action, text), context) {
            return Step::Stay;
        }
        let request = match action {
            Action::Pause if context.party().is_some_and(|party| party.view.hold.is_some()) => {
                ClientMessage::Resume
            }
            Action::Pause => ClientMessage::Pause,
            Action::Skip => ClientMessage::Skip,
            Action::NextMatch => ClientMessage::WatchNext,
            Action::End => {
                let question = loses_work(context).unwrap_or_else(|| say!(context.words(), "ask-end-match"));
                return Step::Open(Box::new(Dialog::question(question, end_match)));
            }
            Action::Favour(seat) => return self.backing.choose(seat, context),
            Action::NextFavourite(by) => return self.backing.step(by, context),
            Action::Seat => return sit_or_stand(context),
            Action::Keep => return keep_last_match(context),
            Action::RoomMenu => return Step::Open(room_menu()),
            Action::Back => return go_back(context),
            _ => return chat::act(action, context),
        };
        context.send(&request);
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Field
    }

    fn question(&self, context: &Context) -> Option<Description> {
        context.party()?.play.as_ref()?.view.question(context.words())
    }

    fn live(&self, context: &Context) -> Option<Live> {
        let (session, party, words) = (context.session.as_ref()?, context.party()?, context.words());
        let play = party.play.as_ref()?;
        let world = play.moments().map(|(_, confirmed)| &*confirmed.world);
        let scores = world.map(|world| world.tally()).unwrap_or_default();
        let mut players = Player::all(&play.seats, &play.own, &scores);
        for player in &mut players {
            player.is_out = world.is_some_and(|world| world.has_put_out(player.mark.seat));
            player.is_favourite = self.backing.favourite == Some(player.mark.seat);
        }
        let is_team = party.contest() == Contest::Together && scores.len() > 1;
        let team: Option<i64> = is_team.then(|| scores.iter().copied().map(i64::from).sum());
        let cup = party.view.cup.as_ref().filter(|cup| cup.is_running());
        // A round that is about to be stopped says so in place of anything else.
        let status = match cup.and_then(|cup| cup.seconds) {
            Some(seconds) => say!(words, "cup-time-left", seconds = seconds),
            None => world.map(|world| play.view.status(world, words)).unwrap_or_default(),
        };
        let record = match cup {
            Some(_) if party.sits_out() => Some(say!(words, "cup-up-next")),
            Some(cup) => Some(say!(words, "cup-progress", round = cup.round(), rounds = cup.rounds)),
            None => play.record.map(|score| say!(words, "scores-to-beat", score = score)),
        };
        // What comes first is the last to give way, and a team has nothing but its score to play for.
        let standing = match team.map(|score| say!(words, "scores-team", score = score)) {
            Some(total) => [Vec::from_iter([total].into_iter().chain(record)).join(" · "), status],
            None => [status, record.unwrap_or_default()],
        };
        Some(Live {
            players,
            team,
            asides: standing.into_iter().chain([connection_status(context)]).collect(),
            interruption: outage(context).or_else(|| hold(party, context)),
            countdown: play.countdown(),
            figures: context.shows_figures.then(|| figures(&session.connection, play, context.now, words)),
            progress: None,
        })
    }

    fn footage<'a>(&'a mut self, context: &'a mut Context) -> Option<Footage<'a>> {
        context.play_mut()?.footage()
    }

    fn point(&mut self, gesture: Gesture, at: Point, context: &mut Context) {
        offer(Deed::Point(gesture, at), context);
    }
}

/// Says whether the game took it.
fn offer(deed: Deed<'_>, context: &mut Context) -> bool {
    let (look, storage) = (context.look.clone(), context.storage.clone());
    let taken = context.play_mut().and_then(|play| play.offer(deed, storage.as_deref(), &look.words));
    taken.map(|message| message.into_iter().for_each(|message| context.tell(message))).is_some()
}

fn end_match(context: &mut Context) -> Step {
    context.send(&ClientMessage::End);
    Step::Close
}

fn hold(party: &Party, context: &Context) -> Option<String> {
    let words = context.words();
    match party.view.hold.as_ref().map(|hold| (hold.away, hold.by.as_str(), hold.seconds)) {
        Some((true, name, seconds)) => {
            Some(say!(words, "hold-away", name = name, seconds = seconds.unwrap_or(0)))
        }
        Some((false, name, Some(seconds))) => {
            Some(say!(words, "hold-paused-by", name = name, seconds = seconds))
        }
        Some(_) => Some(say!(words, "hold-paused")),
        None => party.play.as_ref()?.predictor()?.waits_for_server().then(|| say!(words, "hold-frozen")),
    }
}
