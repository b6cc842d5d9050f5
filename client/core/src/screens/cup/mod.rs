//! A cup between its rounds: the standings, the vote, the briefing, and at last the podium.

mod podium;
mod race;

use std::time::Duration;

use arcade_protocol::ClientMessage;
use arcade_protocol::evening::{Candidate, CupStage, CupView};

use super::controls::controls;
use super::offers::offers;
use super::screen::{Screen, Step};
use super::tables::brief_table;
use super::{between, chat, invite};
use crate::context::Context;
use crate::description::{Action, Block, Card, Changes, Description, Kind, Player, Rank, Tone};
use crate::events::Effect;
use crate::games;
use crate::session::Party;
use crate::words::{Words, say};

#[derive(Default)]
pub(super) struct CupScreen {
    /// With how many rounds had been played, and when it began.
    stage: Option<((CupStage, usize), Duration)>,
    next_frame: Option<Duration>,
}

impl Screen for CupScreen {
    fn describe(&self, context: &Context) -> Description {
        let (Some((party, cup)), words) = (cup(context), context.words()) else {
            return Description::default();
        };
        let (name, blocks) = match cup.stage {
            CupStage::Vote => ("vote", vote(party, cup, words)),
            CupStage::Briefing => ("briefing", briefing(party, cup, context)),
            CupStage::Podium => ("podium", podium::describe(party, cup, context)),
            _ => ("race", race::describe(party, cup, self.elapsed(cup, context.now), words)),
        };
        let is_next = matches!(cup.stage, CupStage::Vote | CupStage::Briefing);
        let title = match is_next {
            true => say!(words, "cup-progress", round = cup.round(), rounds = cup.rounds),
            false => say!(words, "cup-title"),
        };
        let own = [
            (cup.stage == CupStage::Podium, Action::Recap, "recap", Rank::Beside),
            (party.may_begin_cup(), Action::NewCup, "new-cup", Rank::Beside),
        ];
        let (invite, invite_offers) = invite::describe(false, context);
        between::titled(name, title, party, context)
            .with(blocks)
            .with(is_next.then(|| Block::Standings(brief_table(party, words))))
            .with(invite.filter(|_| context.is_screen).map(Block::Invite))
            .with(chat::log(context))
            .offering(offers(context, own))
            .offering(between::room_offers(party, context))
            .offering(invite_offers)
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        let Some((party, cup)) = cup(context) else { return Step::Ignored };
        match action {
            Action::Vote(place) => {
                let vote = cup.ballot.get(place).filter(|_| party.is_taking_part());
                let vote = vote.map(|candidate| ClientMessage::Vote { game: candidate.game.clone() });
                vote.iter().for_each(|vote| context.send(vote));
            }
            Action::Recap => {
                context.effects.push_back(Effect::Copy(podium::recap(cup, context)));
                context.tell(say!(context.words(), "cup-recap-copied"));
            }
            _ => return between::act(action, context),
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Stage
    }

    fn advance(&mut self, context: &mut Context) -> Changes {
        let now = context.now;
        let is_stale = self.next_frame.take_if(|due| *due <= now).is_some();
        let Some((_, cup)) = cup(context) else { return Changes::default() };
        let elapsed = self.elapsed(cup, now);
        self.stage = Some(((cup.stage, cup.played.len()), now - elapsed));
        let is_racing = cup.stage == CupStage::Standings && elapsed < race::LENGTH;
        self.next_frame = self.next_frame.or(is_racing.then_some(now + race::FRAME));
        Changes { is_stale, has_moved: false }
    }

    fn deadline(&self) -> Option<Duration> {
        self.next_frame
    }
}

impl CupScreen {
    /// Since this stage began.
    fn elapsed(&self, cup: &CupView, now: Duration) -> Duration {
        let present = self.stage.filter(|(stage, _)| *stage == (cup.stage, cup.played.len()));
        present.map_or(Duration::ZERO, |(_, since)| now - since)
    }
}

fn cup(context: &Context) -> Option<(&Party, &CupView)> {
    context.party().and_then(|party| Some((party, party.view.cup.as_ref()?)))
}

fn vote(party: &Party, cup: &CupView, words: &Words) -> Vec<Block> {
    let card = |(place, Candidate { game, voters }): (usize, &Candidate)| Card {
        action: Action::Vote(place),
        game: games::find(game).map_or("", |known| known.name()),
        title: words.game(game),
        about: words.or(&format!("{game}-about"), ""),
        players: String::new(),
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
    let own_part = match cup.table.iter().any(|row| row.member == Some(party.me)) {
        _ if party.is_seated() => controls(party, context),
        is_entered => Tone::Notice.says(say!(words, if is_entered { "cup-resting" } else { "cup-watching" })),
    };
    vec![
        Block::Logo(words.game(game)),
        Tone::Call.says(countdown("cup-starts", cup, words)),
        Tone::Plain.says(say!(words, format!("{game}-rules"))),
        own_part,
        Block::LineUp(Player::all(&party.view.seats, &party.own_seats(), &[])),
    ]
}

/// Which round comes next, and in how long.
fn countdown(id: &str, cup: &CupView, words: &Words) -> String {
    let round = match cup.round() {
        round if round == cup.rounds => say!(words, "cup-last-round"),
        round => say!(words, "cup-round", round = round, rounds = cup.rounds),
    };
    cup.seconds.map_or(round.clone(), |seconds| format!("{round} · {}", say!(words, id, seconds = seconds)))
}
