//! The questions that Life asks: a rule, a number of turns, a new board, a file.

use arcade_protocol::games::life::{Command, Density, Life, MAX_TURNS, Pace, ROOM_SIZES, Rule};

use super::files::{self, Unsaved};
use super::rule;
use crate::description::{Action, Block, Choice, Control, Description, Item, Offer, Rank, Tone};
use crate::games::InputContext;
use crate::words::{Words, say};

const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B3678/S34678", "B3/S12345", "B36/S125", "B2/S"];
const TURNS: [&str; 4] = ["10", "100", "1000", "10000"];
const DENSITIES: [&str; 5] = ["0", "0.1", "0.2", "0.35", "0.5"];
const SIZES: [&str; 6] = ["20", "40", "64", "80", "100", "128"];
const PACES: [(&str, Pace); 3] = [
    ("life-show-each", Pace::Running),
    ("life-show-by-key", Pace::Paused),
    ("life-show-last", Pace::Skipping),
];
/// Keeping comes first, so that a held Enter loses nothing.
const FATES: [&str; 2] = ["life-keep", "life-replace"];

pub(super) struct Question {
    topic: Topic,
    answers: [String; 2],
    /// Why they would not do.
    fault: Option<String>,
}

enum Topic {
    /// Holds the last rule typed that made sense.
    Rule(Rule),
    Turns,
    Board,
    Load,
    Save,
    /// Holds the path, as it was typed.
    Replace(String),
}

impl Question {
    pub(super) fn rule(rule: Rule) -> Self {
        Self::new(Topic::Rule(rule), [&rule.to_string(), ""])
    }

    pub(super) fn turns() -> Self {
        Self::new(Topic::Turns, [TURNS[1], PACES[0].0])
    }

    pub(super) fn board(size: u8, density: &str) -> Self {
        Self::new(Topic::Board, [density, &size.to_string()])
    }

    pub(super) fn load() -> Self {
        Self::new(Topic::Load, ["", ""])
    }

    pub(super) fn save(life: &Life) -> Self {
        Self::new(Topic::Save, [&format!("life-{}.rle", life.colony.generation()), ""])
    }

    pub(super) fn describe(&self, words: &Words) -> Description {
        let typed = |examples: &[&str]| Control::Text { choices: Choice::all(examples, words), file: None };
        let chosen = |ids: &[&str]| {
            let choice = |&id: &&str| Choice { value: id.to_owned(), label: say!(words, id) };
            Control::Choice { choices: ids.iter().map(choice).collect() }
        };
        let size = ("option-size", typed(&SIZES));
        let (name, blanks) = match self.topic {
            Topic::Rule(_) => ("option-rule", vec![("option-rule", typed(&RULES))]),
            Topic::Turns => (
                "life-turns",
                vec![("life-turns-count", typed(&TURNS)), ("life-show", chosen(&PACES.map(|(id, _)| id)))],
            ),
            Topic::Board => ("life-new", vec![("option-density", typed(&DENSITIES)), size]),
            Topic::Load => (
                "life-load",
                vec![("option-file", Control::Text { choices: Vec::new(), file: Some("") }), size],
            ),
            Topic::Save => ("life-save", vec![("option-file", typed(&[]))]),
            Topic::Replace(_) => ("life-old-file", vec![("life-old-file", chosen(&FATES))]),
        };
        let blank = |(index, (id, control)): (usize, (&str, _))| {
            Item::new(Action::Blank(index), say!(words, id)).set_by(control, &self.answers[index], words)
        };
        let (title, advice, toggles) = match &self.topic {
            Topic::Rule(rule) => {
                let advice = rule::explain(*rule, words) + "\n" + &say!(words, "life-rule-note");
                (name, advice, rule::toggles(*rule, words).into())
            }
            Topic::Replace(path) => {
                ("life-save", say!(words, "life-exists", file = path.as_str()), Vec::new())
            }
            _ => (name, say!(words, format!("{name}-note")), Vec::new()),
        };
        let offer = |action, id: &str, rank| Offer { action, label: say!(words, id), rank };
        Description::new(name, say!(words, title))
            .with([Block::Form(blanks.into_iter().enumerate().map(blank).collect())])
            .with(toggles)
            .with([self.fault.clone().map_or(Tone::Muted.says(advice), |fault| Tone::Trouble.says(fault))])
            .offering([
                offer(Action::Confirm, "life-ok", Rank::Main),
                offer(Action::Back, "life-cancel", Rank::Beside),
            ])
    }

    /// Returns the question that is open afterwards, if any.
    pub(super) fn act(
        mut self,
        action: Action,
        text: &str,
        context: &mut InputContext<'_, Life>,
    ) -> Option<Self> {
        match (action, &mut self.topic) {
            (Action::Back, _) => None,
            (Action::Confirm, _) => {
                self.answer(context).unwrap_or_else(|fault| Some(Self { fault: Some(fault), ..self }))
            }
            (Action::Toggle(which), Topic::Rule(rule)) => Some(Self::rule(rule::toggled(*rule, which))),
            (Action::Blank(index), topic) => {
                if let (Ok(typed), Topic::Rule(rule)) = (text.trim().parse(), topic) {
                    *rule = typed;
                }
                self.answers.get_mut(index).into_iter().for_each(|answer| text.clone_into(answer));
                Some(Self { fault: None, ..self })
            }
            _ => Some(self),
        }
    }

    fn new(topic: Topic, answers: [&str; 2]) -> Self {
        Self { topic, answers: answers.map(str::to_owned), fault: None }
    }

    /// Acts on what has been filled in. Returns the next question, if there is one.
    fn answer(&self, context: &mut InputContext<'_, Life>) -> Result<Option<Self>, String> {
        let words = context.viewer.words;
        let storage = || context.viewer.storage.ok_or_else(|| say!(words, "life-no-files"));
        let command = match &self.topic {
            Topic::Rule(_) => Command::Rule(self.text(0).parse().map_err(|error| rule::fault(error, words))?),
            Topic::Turns => {
                let turns = self.text(0).parse().ok().filter(|turns| (1..=MAX_TURNS).contains(turns));
                let turns = turns.ok_or_else(|| say!(words, "life-bad-turns", most = MAX_TURNS))?;
                let (_, pace) = PACES.into_iter().find(|(id, _)| *id == self.answers[1]).unwrap_or(PACES[0]);
                Command::Run { pace, turns: Some(turns) }
            }
            Topic::Board => {
                let density = self.text(0).parse::<Density>().map_err(|_| say!(words, "life-bad-density"))?;
                Command::Fill { size: self.size(words)? as u8, density }
            }
            Topic::Load | Topic::Save if self.text(0).is_empty() => return Err(say!(words, "life-no-path")),
            Topic::Load => {
                let size = (!self.text(1).is_empty()).then(|| self.size(words)).transpose()?;
                let (board, rule) = files::load(&self.text(0), size, None, storage()?, words)?;
                files::upload(board, rule)
            }
            Topic::Replace(path) if self.answers[0] != FATES[1] => {
                return Ok(Some(Self::new(Topic::Save, [path, ""])));
            }
            Topic::Replace(path) => return Self::write(path, true, context),
            Topic::Save => return Self::write(&self.text(0), false, context),
        };
        context.commands.push(command);
        Ok(None)
    }

    fn write(
        path: &str,
        replaces: bool,
        context: &mut InputContext<'_, Life>,
    ) -> Result<Option<Self>, String> {
        let words = context.viewer.words;
        let storage = context.viewer.storage.ok_or_else(|| say!(words, "life-no-files"))?;
        match files::save(path, context.game, replaces, storage, words) {
            Ok(message) => context.message = Some(message),
            Err(Unsaved::Failed(fault)) => return Err(fault),
            Err(Unsaved::Exists) => {
                return Ok(Some(Self::new(Topic::Replace(path.to_owned()), [FATES[0], ""])));
            }
        }
        Ok(None)
    }

    fn text(&self, blank: usize) -> String {
        self.answers[blank].trim().to_owned()
    }

    /// The size is always the second blank.
    fn size(&self, words: &Words) -> Result<usize, String> {
        let size = self.text(1).parse().ok().filter(|size| ROOM_SIZES.contains(size));
        size.ok_or_else(|| {
            say!(words, "life-bad-size", least = *ROOM_SIZES.start(), most = *ROOM_SIZES.end())
        })
    }
}
