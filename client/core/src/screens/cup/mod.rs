//! A cup between its rounds: how the last one went, the vote, the briefing, and at last the podium.

mod moment;
mod podium;
mod race;

use std::time::Duration;

use arcade_protocol::evening::{Candidate, CupStage, CupView, MOST_FOR_BACKING};
use arcade_protocol::{ClientMessage, TICK, TICKS_PER_SECOND};

use self::moment::Moment;
use super::controls::controls;
use super::offers::offers;
use super::screen::{Screen, Step};
use super::tables::{brief_table, match_table};
use super::verdict::{Verdict, verdict};
use super::{between, chat, invite, pad};
use crate::context::Context;
use crate::description::{Action, Block, Card, Changes, Description, Kind, Live, Player, Rank, Tone};
use crate::events::Effect;
use crate::games::{self, Footage};
use crate::session::Party;
use crate::words::{Words, clock_time, say};

const SCORES_LENGTH: Duration = Duration::from_millis(3500);

pub(super) struct CupScreen {
    part: Part,
    since: Duration,
    next_frame: Option<Duration>,
}

/// What follows a round, in order. The server leaves time for all of it.
enum Part {
    Moment(Box<Moment>),
    Scores,
    /// Both of those, for a pad, which is not to give away what the big screen has yet to show.
    Elsewhere,
    /// Whatever stage the cup is at.
    Stage,
}

impl Screen for CupScreen {
    fn describe(&self, context: &Context) -> Description {
        let (Some((party, cup)), words) = (cup(context), context.words()) else {
            return Description::default();
        };
        let (name, blocks) = match (&self.part, cup.stage) {
            (_, CupStage::Vote) => ("vote", vote(party, cup, words)),
            (_, CupStage::Briefing) => ("briefing", briefing(party, cup, context)),
            (Part::Elsewhere, _) => ("scores-of-round", vec![Tone::Call.says(say!(words, "pad-look-up"))]),
            (_, CupStage::Podium) if context.is_pad() => ("podium", pad::own_place(party, context)),
            _ if context.is_pad() => ("race", pad::own_place(party, context)),
            (Part::Moment(_), _) => return again(party, cup, context),
            (Part::Scores, _) => ("scores-of-round", scores(party, context)),
            (_, CupStage::Podium) => ("podium", podium::describe(party, cup, context)),
            _ => ("race", race::describe(party, cup, context.now - self.since, words)),
        };
        let is_next = matches!(cup.stage, CupStage::Vote | CupStage::Briefing);
        let title = match is_next {
            true => say!(words, "cup-progress", round = cup.round(), rounds = cup.rounds),
            false => say!(words, "cup-title"),
        };
        // Nobody is to begin another cup before they have seen who won this one.
        let is_early = name == "scores-of-round";
        let own = [(name == "podium", Action::Recap, "recap", Rank::Beside), pause(party, cup)];
        let room_offers = between::room_offers(party, context).into_iter();
        let (_, invite_offers) = invite::describe(false, context);
        between::titled(name, title, party, context)
            .with(pad::identity(party, context))
            .with(blocks)
            .with((is_next && !context.is_pad()).then(|| Block::Standings(brief_table(party, words))))
            .with(chat::log(context))
            .offering(offers(context, own))
            .offering(room_offers.filter(|offer| !is_early || offer.action != Action::Start))
            .offering(invite_offers)
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Some((party, cup)) = cup(context) else { return Step::Ignored };
        match action {
            Action::Vote(place) => {
                let vote = |Candidate { game, twist, .. }: &Candidate| ClientMessage::Vote {
                    game: game.clone(),
                    twist: twist.clone().or(Some("none".into())),
                };
                let vote = cup.ballot.get(place).filter(|_| party.is_taking_part()).map(vote);
                vote.iter().for_each(|vote| context.send(vote));
            }
            Action::Pause if cup.hold.is_some() => context.send(&ClientMessage::Resume),
            Action::Pause => context.send(&ClientMessage::Pause),
            Action::Skip => _ = self.go_on(Part::Scores, context.now),
            Action::Recap => {
                context.effects.push_back(Effect::Copy(podium::recap(cup, context)));
                context.tell(say!(context.words(), "cup-recap-copied"));
            }
            _ => return between::act(action, context),
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        if matches!(self.part, Part::Moment(_)) { Kind::Field } else { Kind::Stage }
    }

    fn live(&self, context: &Context) -> Option<Live> {
        let Part::Moment(moment) = &self.part else { return None };
        Some(moment.reel.live(say!(context.words(), "cup-moment"), context.words()))
    }

    fn footage<'a>(&'a mut self, context: &'a mut Context) -> Option<Footage<'a>> {
        let Part::Moment(moment) = &mut self.part else { return None };
        let mut footage = moment.reel.footage();
        footage.showing.cast.is_big = context.is_screen();
        Some(footage)
    }

    fn advance(&mut self, context: &mut Context) -> Changes {
        let (now, elapsed) = (context.now, context.now - self.since);
        let is_due = self.next_frame.take_if(|due| *due <= now).is_some();
        let stage = cup(context).map(|(_, cup)| cup.stage);
        let has_moved_on = !matches!(stage, Some(CupStage::Standings | CupStage::Podium));
        let (next_frame, changes) = match &mut self.part {
            Part::Moment(_) | Part::Scores if context.is_pad() => return self.go_on(Part::Stage, now),
            Part::Moment(_) | Part::Scores | Part::Elsewhere if has_moved_on => {
                return self.go_on(Part::Stage, now);
            }
            Part::Moment(_) if elapsed >= moment::LENGTH => return self.go_on(Part::Scores, now),
            Part::Moment(moment) => {
                (Some(now + TICK), Changes { is_stale: false, has_moved: moment.show(elapsed) })
            }
            Part::Elsewhere if elapsed >= moment::LENGTH + SCORES_LENGTH => {
                return self.go_on(Part::Stage, now);
            }
            Part::Elsewhere => (Some(self.since + moment::LENGTH + SCORES_LENGTH), Changes::default()),
            Part::Scores if elapsed >= SCORES_LENGTH => return self.go_on(Part::Stage, now),
            Part::Scores => (Some(self.since + SCORES_LENGTH), Changes::default()),
            Part::Stage => {
                let is_racing = stage == Some(CupStage::Standings) && elapsed < race::LENGTH;
                (is_racing.then_some(now + race::FRAME), Changes { is_stale: is_due, has_moved: false })
            }
        };
        self.next_frame = self.next_frame.or(next_frame);
        changes
    }

    fn deadline(&self) -> Option<Duration> {
        self.next_frame
    }
}

impl CupScreen {
    pub(super) fn new(context: &Context) -> Self {
        let part = match context.party() {
            Some(party) if context.is_pad() && party.play.is_some() => Part::Elsewhere,
            party => party.and_then(Moment::of).map_or(Part::Stage, |moment| Part::Moment(Box::new(moment))),
        };
        Self { part, since: context.now, next_frame: None }
    }

    fn go_on(&mut self, part: Part, now: Duration) -> Changes {
        *self = Self { part, since: now, next_frame: Some(now + TICK) };
        Changes { is_stale: true, has_moved: false }
    }
}

fn cup(context: &Context) -> Option<(&Party, &CupView)> {
    context.party().and_then(|party| Some((party, party.view.cup.as_ref()?)))
}

/// Calling a break, or ending one.
fn pause(party: &Party, cup: &CupView) -> (bool, Action, &'static str, Rank) {
    match &cup.hold {
        Some(hold) => {
            let may_end = party.leads() || party.member_named(&hold.by).is_none_or(|by| by.id == party.me);
            (may_end, Action::Pause, "go-on", Rank::Main)
        }
        None => (
            cup.is_running() && (party.is_taking_part() || party.leads()),
            Action::Pause,
            "break",
            Rank::Beside,
        ),
    }
}

fn again(party: &Party, cup: &CupView, context: &Context) -> Description {
    let own = [
        (true, Action::Skip, "skip", Rank::Beside),
        pause(party, cup),
        (true, Action::Back, "leave", Rank::Menu),
    ];
    Description::new("moment", say!(context.words(), "cup-moment"))
        .with([Block::Field(party.game.name())])
        .with(chat::log(context))
        .offering(offers(context, own))
        .offering(chat::reactions(context))
}

fn scores(party: &Party, context: &Context) -> Vec<Block> {
    let Some((Verdict { banner, headline }, result)) = verdict(party, context.words()).zip(party.result())
    else {
        return Vec::new();
    };
    vec![Block::Verdict(banner), Tone::Strong.says(headline), match_table(result, party, context).into()]
}

fn vote(party: &Party, cup: &CupView, words: &Words) -> Vec<Block> {
    let card = |(place, Candidate { game, voters, twist, teams }): (usize, &Candidate)| Card {
        action: Action::Vote(place),
        game: games::find(game).map_or("", |known| known.name()),
        title: Vec::from_iter([words.game(game)].into_iter().chain(twist.iter().map(|it| words.value(it))))
            .join(" · "),
        about: words
            .or(&twist.as_ref().map_or(format!("{game}-about"), |twist| format!("twist-{twist}")), "")
            + &teams
                .map(|count| format!(" · {}", say!(words, "cup-in-teams", count = count)))
                .unwrap_or_default(),
        players: String::new(),
        best: None,
        votes: voters.len(),
        voters: words.names(voters.iter().filter_map(|&id| Some(&party.view.member(id)?.name))),
        is_chosen: voters.contains(&party.me),
    };
    let cards = Block::Cards(cup.ballot.iter().enumerate().map(card).collect());
    vec![Tone::Call.says(countdown("cup-vote", cup, words)), cards]
}

/// The seconds before a round: its game, its rules, its controls and its players.
fn briefing(party: &Party, cup: &CupView, context: &Context) -> Vec<Block> {
    let (words, game) = (context.words(), party.game.name());
    let own_part = match party.sits_out() {
        true => Tone::Notice.says(say!(words, "cup-resting", points = MOST_FOR_BACKING)),
        false if party.is_seated() || context.is_screen() => controls(party, context),
        false => Tone::Notice.says(say!(words, "cup-watching")),
    };
    vec![
        Block::Logo(words.game(game)),
        Tone::Call.says(countdown("cup-starts", cup, words)),
        Tone::Plain.says(say!(words, format!("{game}-rules"))),
        Tone::Notice
            .says(words.extras(&party.view.options.iter().filter(|(name, _)| *name != "help").collect())),
        own_part,
        Block::LineUp(Player::all(&party.view.seats, &party.own_seats(), &[])),
    ]
}

/// Which round comes next, and in how long, or else who has called a break.
fn countdown(id: &str, cup: &CupView, words: &Words) -> String {
    if let Some(hold) = &cup.hold {
        let left = clock_time(hold.seconds.unwrap_or(0).saturating_mul(TICKS_PER_SECOND) as usize);
        return say!(words, "cup-break", name = hold.by.as_str(), time = left);
    }
    let round = match cup.round() {
        round if round == cup.rounds => say!(words, "cup-last-round"),
        round => say!(words, "cup-round", round = round, rounds = cup.rounds),
    };
    cup.seconds.map_or(round.clone(), |seconds| format!("{round} · {}", say!(words, id, seconds = seconds)))
}
