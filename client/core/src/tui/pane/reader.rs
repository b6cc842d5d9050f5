//! Moving through something to read, and from tab to tab.

use super::{Reply, act};
use crate::description::{Description, Offer, Rank};
use crate::events::{Gesture, Key};
use crate::tui::input::Input;

#[derive(Default)]
pub(in crate::tui) struct Reader {
    /// The rows above what is in sight, and those in sight.
    above: u16,
    page: u16,
}

impl Reader {
    /// For a window of `page` rows, in which all but `hidden` fit. Says how many are above it.
    pub(in crate::tui) fn settle(&mut self, page: u16, hidden: u16) -> u16 {
        *self = Self { above: self.above.min(hidden), page };
        self.above
    }

    pub(super) fn handle(&mut self, input: &Input, screen: &Description) -> Reply {
        let key = match *input {
            Input::Key(key) => key,
            Input::Mouse(Gesture::ScrollUp, _) => Key::Up,
            Input::Mouse(Gesture::ScrollDown, _) => Key::Down,
            _ => return Reply::Ignored,
        };
        if let Some(tab) = tab_for(key, screen) {
            self.above = 0;
            return act(tab.action);
        }
        self.above = match key {
            Key::Up => self.above.saturating_sub(1),
            Key::Down => self.above.saturating_add(1),
            Key::PageUp => self.above.saturating_sub(self.page),
            Key::PageDown => self.above.saturating_add(self.page),
            Key::Home => 0,
            _ => return Reply::Ignored,
        };
        Reply::Done
    }
}

pub(in crate::tui) fn open_tab(tabs: &[Offer]) -> usize {
    tabs.iter().position(|tab| tab.rank == Rank::Main).unwrap_or(0)
}

fn tab_for(key: Key, screen: &Description) -> Option<&Offer> {
    let (tabs, by) = match key {
        Key::Left | Key::BackTab => (screen.tabs()?, -1),
        Key::Right | Key::Tab => (screen.tabs()?, 1),
        Key::Up => (screen.index()?, -1),
        Key::Down => (screen.index()?, 1),
        Key::Home => return screen.index()?.first(),
        Key::End => return screen.index()?.last(),
        _ => return None,
    };
    tabs.get((open_tab(tabs) as isize + by).checked_rem_euclid(tabs.len() as isize)? as usize)
}
