//! One line of a list or a form.

use serde::Serialize;

use super::action::{Action, Offer};
use super::passage::Passage;
use crate::words::{Words, say};

#[derive(Clone, Debug, Serialize)]
pub struct Item {
    pub action: Action,
    /// What it is known by, such as a code or a date.
    pub tag: String,
    pub label: String,
    pub about: String,
    /// The heading of the items next to each other that share it.
    pub group: String,
    pub details: Vec<String>,
    /// People, of whom some may be left out for want of room.
    pub names: Vec<String>,
    /// To be read in full.
    pub passages: Vec<Passage>,
    pub control: Control,
    /// As the action takes it.
    pub value: String,
    /// As people read it.
    pub shown: Option<String>,
    /// Where a reader starts, if not at the top.
    pub is_current: bool,
    /// What can be done with it, in words.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Control {
    Button,
    /// `true` or `false`.
    Switch,
    Choice {
        choices: Vec<Choice>,
    },
    Number {
        min: i32,
        max: i32,
        step: i32,
    },
    /// `file` is for text that may name one: the kinds that would do, as HTML's `accept` has them.
    Text {
        choices: Vec<Choice>,
        file: Option<&'static str>,
    },
    /// The name of a key, which the user presses.
    Key,
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Item {
    pub(crate) fn new(action: Action, label: String) -> Self {
        Self {
            action,
            tag: String::new(),
            label,
            about: String::new(),
            group: String::new(),
            details: Vec::new(),
            names: Vec::new(),
            passages: Vec::new(),
            control: Control::Button,
            value: String::new(),
            shown: None,
            is_current: false,
            offers: Vec::new(),
        }
    }

    /// From the messages `id` and `id-about`.
    pub(crate) fn worded(action: Action, id: &str, words: &Words) -> Self {
        Self { about: say!(words, format!("{id}-about")), ..Self::new(action, say!(words, id)) }
    }

    pub(crate) fn showing(self, shown: String) -> Self {
        Self { shown: Some(shown), ..self }
    }

    pub(crate) fn set_by(self, control: Control, value: impl ToString, words: &Words) -> Self {
        let value = value.to_string();
        let chosen = control.choices().iter().find(|choice| choice.value == value);
        let shown = match (chosen, &control) {
            (Some(choice), _) => choice.label.clone(),
            (None, Control::Text { file: Some(_), .. }) => {
                words.value(value.rsplit(['/', '\\']).next().unwrap_or_default())
            }
            (None, _) => words.value(&value),
        };
        Self { control, value, ..self.showing(shown) }
    }

    /// The value that is one before or after the present one, if they come in any order.
    pub(crate) fn stepped(&self, by: i32) -> Option<String> {
        match self.control {
            Control::Switch => Some((self.value != "true").to_string()),
            Control::Number { min, max, step } => {
                Some((self.value.parse().unwrap_or(min) + by * step).clamp(min, max).to_string())
            }
            _ => {
                let choices = self.control.choices();
                let place = choices.iter().position(|choice| choice.value == self.value);
                let next = place.map_or(by.min(0), |place| place as i32 + by);
                Some(choices.get(next.checked_rem_euclid(choices.len() as i32)? as usize)?.value.clone())
            }
        }
    }
}

impl Control {
    pub(crate) fn choices(&self) -> &[Choice] {
        match self {
            Self::Choice { choices } | Self::Text { choices, .. } => choices,
            _ => &[],
        }
    }
}

impl Choice {
    pub(crate) fn all(values: &[&str], words: &Words) -> Vec<Self> {
        values.iter().map(|&value| Self { value: value.to_owned(), label: words.value(value) }).collect()
    }
}
