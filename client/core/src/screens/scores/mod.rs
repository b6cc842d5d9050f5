//! The lasting records of this machine, or of the server that we are on.

mod career;
mod lists;

use arcade_protocol::ClientMessage;

use super::leaving::leave_server;
use super::offers::back;
use super::screen::{Screen, Step};
use crate::context::Context;
use crate::description::{Action, Block, Description, Kind, Offer, Rank, Tone};
use crate::journal::Journal;
use crate::session::Session;
use crate::words::say;

const MATCHES: &str = "scores-matches";
const BEST: &str = "scores-best";
const RATINGS: &str = "scores-ratings";
const PLAYERS: &str = "people-title";
const CUPS: &str = "scores-cups";
const ELSEWHERE: &str = "scores-elsewhere";

pub(super) fn open(context: &mut Context) -> Box<dyn Screen> {
    context.session.iter_mut().for_each(|session| session.scores = None);
    context.send(&ClientMessage::Scores);
    context.send(&ClientMessage::History);
    Box::new(ScoresScreen::new(context))
}

pub(super) struct ScoresScreen {
    tab: &'static str,
    /// A place in the history's list of players.
    player: usize,
    /// Only beside this machine's own records, or in a browser, which has no others.
    journal: Journal,
}

impl Screen for ScoresScreen {
    fn describe(&self, context: &Context) -> Description {
        let words = context.words();
        let tabs = [MATCHES, BEST, RATINGS, PLAYERS, CUPS]
            .into_iter()
            .chain((!self.journal.is_empty()).then_some(ELSEWHERE));
        let tabs = tabs.map(|id| tab(Action::Tab(id), say!(words, id), id == self.tab));
        let careers = context.session.iter().flat_map(|session| &session.history.players).enumerate();
        let players = Vec::from_iter(careers.map(|(place, career)| {
            tab(Action::Career(place), career.name.to_string(), place == self.player)
        }));
        let records =
            context.session.as_ref().map(|session| self.records(session, context)).unwrap_or_default();
        Description::new("scores", say!(words, "title-scores"))
            .with([Block::Tabs(tabs.collect())])
            .with((self.tab == PLAYERS && !players.is_empty()).then_some(Block::Index(players)))
            .with(records.is_empty().then(|| Tone::Muted.says(say!(words, "scores-none"))))
            .with(records)
            .offering(back("back", context))
    }

    fn act(&mut self, action: Action, _: &str, context: &mut Context) -> Step {
        match action {
            Action::Tab(id) => self.tab = id,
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
        let storage = context.storage.as_deref().filter(|_| context.is_offline() || context.is_in_browser);
        let journal = storage.and_then(|storage| Journal::read(storage).ok()).unwrap_or_default();
        Self { tab: MATCHES, player: 0, journal }
    }

    fn records(&self, session: &Session, context: &Context) -> Vec<Block> {
        let (look, words, history) = (&*context.look, context.words(), &session.history);
        match (&session.scores, self.tab) {
            (_, ELSEWHERE) => lists::elsewhere(&self.journal, look),
            (None, _) => vec![Tone::Muted.says(say!(words, "scores-loading"))],
            (Some(Err(why)), _) => vec![Tone::Muted.says(words.notice(why))],
            (Some(Ok(scores)), MATCHES) => {
                scores.matches.iter().map(|past| lists::past_match(past, look)).collect()
            }
            (Some(Ok(scores)), BEST) => {
                scores.high_scores.iter().flat_map(|best| lists::high_scores(best, look)).collect()
            }
            (Some(Ok(scores)), RATINGS) => lists::ratings(scores, words),
            (Some(Ok(scores)), PLAYERS) => history
                .players
                .get(self.player)
                .map(|career| career::page(career, scores, look))
                .unwrap_or_default(),
            (Some(Ok(_)), _) => history.cups.iter().flat_map(|cup| lists::past_cup(cup, look)).collect(),
        }
    }
}

fn tab(action: Action, label: String, is_open: bool) -> Offer {
    Offer { action, label, rank: if is_open { Rank::Main } else { Rank::Beside } }
}
