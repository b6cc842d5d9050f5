//! The questions that Life asks: a rule, a number of turns, a new board, a file.

use arcade_protocol::games::life::{Command, Density, Life, MAX_TURNS, Pace, ROOM_SIZES, Rule};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::files::{self, Unsaved};
use super::form::{Blank, Form};
use super::rule;
use crate::events::{Gesture, Key};
use crate::games::InputContext;
use crate::input::Input;
use crate::ui::paint::{Hint, Page, panel_inside, wrap};
use crate::words::{Words, say};

const WIDTH: u16 = 62;
/// The note keeps at least this many rows, so that the box does not jump about as one types.
const NOTE_ROWS: usize = 2;
const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B3678/S34678", "B3/S12345", "B36/S125", "B2/S"];
const SIZES: [&str; 6] = ["20", "40", "64", "80", "100", "128"];
const PACES: [(&str, Pace); 3] = [
    ("life-show-each", Pace::Running),
    ("life-show-by-key", Pace::Paused),
    ("life-show-last", Pace::Skipping),
];
const BUTTONS: [(Key, &str); 2] = [(Key::Enter, "life-ok"), (Key::Esc, "life-cancel")];

pub(super) struct Dialog {
    topic: Topic,
    form: Form,
    /// Why the last answer would not do.
    fault: Option<String>,
    /// A message's id.
    title: &'static str,
    /// The fault or the topic's advice, in lines.
    note: Vec<String>,
    places: Places,
}

#[derive(Default)]
struct Places {
    height: u16,
    switches: Rect,
    note: Rect,
    buttons: [Rect; BUTTONS.len()],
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

impl Dialog {
    pub(super) fn rule(rule: Rule) -> Self {
        Self::new(Topic::Rule(rule), vec![Blank::typed("option-rule", rule, &RULES)])
    }

    pub(super) fn turns(words: &Words) -> Self {
        let turns = Blank::typed("life-turns-count", 100, &["10", "100", "1000", "10000"]);
        let paces = PACES.map(|(id, _)| say!(words, id));
        Self::new(Topic::Turns, vec![turns, Blank::choice("life-show", paces.into())])
    }

    pub(super) fn board(size: u8, density: &str) -> Self {
        let density = Blank::typed("option-density", density, &["0", "0.1", "0.2", "0.35", "0.5"]);
        Self::new(Topic::Board, vec![density, Blank::typed("option-size", size, &SIZES)])
    }

    pub(super) fn load() -> Self {
        Self::new(
            Topic::Load,
            vec![Blank::typed("option-file", "", &[]), Blank::typed("option-size", "", &SIZES)],
        )
    }

    pub(super) fn save(life: &Life) -> Self {
        let name = format!("life-{}.rle", life.colony.generation());
        Self::new(Topic::Save, vec![Blank::typed("option-file", name, &[])])
    }

    /// Returns the dialog that is open afterwards, if any.
    pub(super) fn handle(mut self, input: &Input, context: &mut InputContext<'_, Life>) -> Option<Self> {
        match input {
            Input::Key(Key::Esc) => return None,
            Input::Key(Key::Enter) => {
                return self
                    .answer(context)
                    .unwrap_or_else(|fault| Some(Self { fault: Some(fault), ..self }));
            }
            Input::Mouse(Gesture::Click, at) => {
                let mut buttons = self.places.buttons.into_iter().zip(BUTTONS);
                if let Some((_, (key, _))) = buttons.find(|(area, _)| area.contains(*at)) {
                    return self.handle(&Input::Key(key), context);
                } else if let Topic::Rule(rule) = self.topic
                    && let Some((_, flipped)) =
                        rule::switches(rule, self.places.switches).find(|(area, _)| area.contains(*at))
                {
                    return Some(Self::rule(flipped));
                }
            }
            Input::Mouse(..) => return Some(self),
            Input::Key(_) | Input::Paste(_) | Input::Retyped(_) => {}
        }
        self.form.handle(input);
        self.fault = None;
        if let (Ok(typed), Topic::Rule(rule)) = (self.text(0).parse(), &mut self.topic) {
            *rule = typed;
        }
        Some(self)
    }

    pub(super) fn arrange(&mut self, around: Rect, words: &Words) {
        let (title, advice) = self.wording(words);
        (self.title, self.note) = (title, wrap(self.fault.as_ref().unwrap_or(&advice), WIDTH));
        let switch_rows = if matches!(self.topic, Topic::Rule(_)) { 2 } else { 0 };
        let heights = [self.form.blanks.len(), switch_rows, 1, self.note.len().max(NOTE_ROWS), 1, 1]
            .map(|rows| rows as u16);
        let height = heights.iter().sum();
        let [blanks, switches, _, note, _, foot] =
            Layout::vertical(heights.map(Constraint::Length)).areas(panel_inside(around, WIDTH, height));
        self.form.arrange(blanks);
        let buttons = Layout::horizontal([Constraint::Length(18); 2]).areas(foot);
        self.places = Places { height, switches, note, buttons };
    }

    pub(super) fn draw(&self, around: Rect, page: &mut Page<'_>) {
        let (theme, words) = (page.look.theme, &page.look.words);
        page.panel(around, WIDTH, self.places.height, &say!(words, self.title));
        self.form.draw(page);
        if let Topic::Rule(rule) = self.topic {
            rule::draw_switches(rule, self.places.switches, page);
        }
        let style = if self.fault.is_some() { theme.danger.bold() } else { theme.muted.plain() };
        page.lines(self.places.note, self.note.iter().map(|line| Line::styled(line, style)));
        for (place, (key, id)) in self.places.buttons.into_iter().zip(BUTTONS) {
            page.hints(place, &[Hint::new(key.to_string(), say!(words, id))]);
        }
    }

    pub(super) fn hints(&self, words: &Words) -> Vec<Hint> {
        let moves = [("↑↓", "life-hint-line")].into_iter().filter(|_| self.form.blanks.len() > 1);
        let all = moves.chain([("←→", "life-hint-change"), ("Enter", "life-ok"), ("Esc", "life-cancel")]);
        all.map(|(keys, id)| Hint::new(keys, say!(words, id))).collect()
    }

    fn new(topic: Topic, blanks: Vec<Blank>) -> Self {
        Self {
            topic,
            form: Form::new(blanks),
            fault: None,
            title: "",
            note: Vec::new(),
            places: Places::default(),
        }
    }

    /// The id of the title, and the note under the blanks.
    fn wording(&self, words: &Words) -> (&'static str, String) {
        match &self.topic {
            Topic::Rule(rule) => {
                ("option-rule", rule::explain(*rule, words) + "\n" + &say!(words, "life-rule-note"))
            }
            Topic::Turns => ("life-turns", say!(words, "life-turns-note")),
            Topic::Board => ("life-new", say!(words, "life-new-note")),
            Topic::Load => ("life-load", say!(words, "life-load-note")),
            Topic::Save => ("life-save", say!(words, "life-save-note")),
            Topic::Replace(path) => ("life-save", say!(words, "life-exists", file = path.as_str())),
        }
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
                Command::Run { pace: PACES[self.form.blanks[1].chosen().unwrap_or(0)].1, turns: Some(turns) }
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
            Topic::Replace(path) if self.form.blanks[0].chosen() == Some(0) => {
                return Ok(Some(Self::new(Topic::Save, vec![Blank::typed("option-file", path, &[])])));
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
                // Keeping comes first, so that a held Enter loses nothing.
                let answers = ["life-keep", "life-replace"].map(|id| say!(words, id));
                let blanks = vec![Blank::choice("life-old-file", answers.into())];
                return Ok(Some(Self::new(Topic::Replace(path.to_owned()), blanks)));
            }
        }
        Ok(None)
    }

    fn text(&self, blank: usize) -> String {
        self.form.blanks[blank].text().trim().to_owned()
    }

    /// The size is always the second blank.
    fn size(&self, words: &Words) -> Result<usize, String> {
        let size = self.text(1).parse().ok().filter(|size| ROOM_SIZES.contains(size));
        size.ok_or_else(|| {
            say!(words, "life-bad-size", least = *ROOM_SIZES.start(), most = *ROOM_SIZES.end())
        })
    }
}
