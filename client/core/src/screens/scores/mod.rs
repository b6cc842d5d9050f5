//! The lasting records of this machine, or of the server that we are on, and the user's own.

mod career;
mod lists;
mod own;
mod records;

use arcade_protocol::ClientMessage;

use self::records::Records;
use super::leaving::leave_server;
use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Kind, Offer, Rank, Tone};
use crate::journal::Journal;
use crate::session::Session;
use crate::words::say;

const SEASON: &str = "scores-season";
const YOURS: &str = "scores-yours";
const BESTS: &str = "scores-bests";
const UNUSUAL: &str = "scores-unusual";
const PLAYERS: &str = "people-title";
const LATEST: &str = "scores-latest";

pub(super) fn open(context: &mut Context) -> Box<dyn Screen> {
    context.session.iter_mut().for_each(|session| session.scores = None);
    // The answers come in order, so the page is whole once the scores are there.
    context.send(&ClientMessage::History);
    context.send(&ClientMessage::Scores);
    Box::new(ScoresScreen::new(context))
}

pub(super) struct ScoresScreen {
    /// `None` until one is chosen.
    tab: Option<&'static str>,
    /// A place in the history's list of players.
    player: usize,
    journal: Journal,
}

impl Screen for ScoresScreen {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let screen = Description::new("scores", say!(words, "title-scores")).offering(back("back", context));
        let Some((session, scores)) = context.session.as_ref().and_then(|it| Some((it, it.scores.as_ref()?)))
        else {
            return screen.with([Tone::Muted.says(say!(words, "scores-loading"))]);
        };
        let mut pages = self
            .pages(scores.as_ref().ok().map(|scores| Records { scores, history: &session.history }), context);
        let screen = screen.with(scores.as_ref().err().map(|why| Tone::Trouble.says(words.notice(why))));
        // Someone who is nowhere has come for their own, and anyone else for the group's.
        let wanted = self.tab.unwrap_or(if context.is_offline() { YOURS } else { SEASON });
        let Some(&(open, _)) = pages.iter().find(|(id, _)| *id == wanted).or(pages.first()) else {
            return screen.with(scores.is_ok().then(|| Tone::Muted.says(say!(words, "scores-none"))));
        };
        let tabs = pages.iter().map(|&(id, _)| tab(Action::Tab(id), say!(words, id), id == open));
        let careers = session.history.players.iter().enumerate();
        let players = careers
            .map(|(place, career)| tab(Action::Career(place), career.name.to_string(), place == self.player));
        screen
            .with([Block::Tabs(tabs.collect())])
            .with((open == PLAYERS).then(|| Block::Index(players.collect())))
            .with(pages.drain(..).filter(|(id, _)| *id == open).flat_map(|(_, blocks)| blocks))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Tab(id) => self.tab = Some(id),
            Action::Career(place) => self.player = place,
            Action::Back if context.session.as_ref().is_some_and(Session::is_for_scores) => {
                return leave_server(context);
            }
            _ => return Step::Ignored,
        }
        Step::Stay
    }

    fn kind(&self) -> Kind {
        Kind::Reading
    }
}

impl ScoresScreen {
    pub(super) fn new(context: &Context) -> Self {
        let journal = context.storage.as_deref().and_then(|storage| Journal::read(storage).ok());
        Self { tab: None, player: 0, journal: journal.unwrap_or_default() }
    }

    /// Only those with something on them.
    fn pages(&self, records: Option<Records<'_>>, context: &Context) -> Vec<(&'static str, Vec<Block>)> {
        let career = |Records { scores, history }| {
            let career = history.players.get(self.player).or(history.players.first());
            career.map(|career| career::page(career, scores, &context.look))
        };
        let pages = [
            (SEASON, records.map(|it| it.seasons(context))),
            (YOURS, Some(own::page(records, &self.journal, context))),
            (BESTS, records.map(|it| it.bests(true, context))),
            (UNUSUAL, records.map(|it| it.bests(false, context))),
            (PLAYERS, records.and_then(career)),
            (LATEST, records.map(|it| it.latest(context))),
        ];
        pages.into_iter().filter_map(|(id, blocks)| Some((id, blocks.filter(|it| !it.is_empty())?))).collect()
    }
}

fn tab(action: Action, label: String, is_open: bool) -> Offer {
    Offer { action, label, rank: if is_open { Rank::Main } else { Rank::Beside } }
}
