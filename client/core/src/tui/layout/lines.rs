//! The blocks that are only lines of text.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Layout;
use crate::description::{Block, Invite, Player, Tone};
use crate::input::Hint;
use crate::tui::hints;
use crate::ui::paint::{Theme, wrap};
use crate::ui::widgets::{hint_line, listing, pad, seat_mark, shorten, wrapped};
use crate::words::say;

/// A date and the name of a game.
const RECORD_INDENT: u16 = 33;
const CONTROLS_NAMED: usize = 4;

impl Layout<'_, '_> {
    /// Empty for any other.
    pub(super) fn lines(&self, block: &Block, width: u16) -> Vec<Line<'static>> {
        let (look, theme) = (self.page.look, self.page.look.theme);
        match block {
            Block::Passage(passage) => wrapped(passage, width, look),
            Block::Record { label, text } => {
                let mut label = label.as_str();
                let line = |text| {
                    let label = pad(std::mem::take(&mut label), RECORD_INDENT.into());
                    Line::from_iter([Span::styled(label, theme.muted.plain()), Span::raw(text)])
                };
                wrap(text, width.saturating_sub(RECORD_INDENT)).into_iter().map(line).collect()
            }
            Block::Names { count: 0, .. } => vec![Line::default()],
            Block::Names { label, names, count } => {
                let names = listing(names, *count, usize::from(width).saturating_sub(label.width() + 1));
                vec![Line::from_iter([
                    Span::styled(format!("{label} "), theme.good.bold()),
                    Span::raw(names),
                ])]
            }
            Block::Controls(controls) => {
                let keys = hints::of_controls(controls, self.screen, &self.app.context);
                vec![hint_line(keys.iter().take(CONTROLS_NAMED), theme)]
            }
            Block::LineUp(players) => vec![line_up(players, width, theme)],
            Block::Invite(invite) => self.invite_lines(invite, width),
            Block::Shortcuts => {
                let anywhere = hints::anywhere(self.screen, &self.app.context);
                let section = |id: &str, keys: &[Hint]| {
                    [
                        vec![Line::styled(say!(look.words, id), theme.good.bold())],
                        in_columns(keys, width, theme),
                    ]
                    .concat()
                };
                [section("help-here", self.help), section("help-anywhere", &anywhere)].join(&Line::default())
            }
            _ => Vec::new(),
        }
    }

    /// The invite itself has a row to itself, for copying.
    pub(super) fn invite_lines(&self, invite: &Invite, width: u16) -> Vec<Line<'static>> {
        let (look, text) = (self.page.look, invite.text.clone().map(|text| Tone::Good.passage(text)));
        let keys = hints::of_offers(&invite.offers, self.screen, &self.app.context);
        let passages = invite.notes.iter().chain(&text).flat_map(|passage| wrapped(passage, width, look));
        passages.chain((!keys.is_empty()).then(|| hint_line(&keys, look.theme))).collect()
    }
}

fn line_up(players: &[Player], width: u16, theme: &Theme) -> Line<'static> {
    let name_columns = (usize::from(width) / players.len().max(1)).saturating_sub(4);
    let spans = players.iter().flat_map(|player| {
        let style = theme.player(player.mark.hue).bold();
        [
            Span::styled(if player.is_own { " ▸" } else { "  " }, style),
            seat_mark(player.mark, theme),
            Span::styled(format!(" {}", shorten(&player.name, name_columns)), style),
        ]
    });
    spans.collect()
}

fn in_columns(keys: &[Hint], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let key_width = keys.iter().map(|hint| hint.key.width() + 1).max().unwrap_or(0);
    let label_width = keys.iter().map(|hint| hint.label.width()).max().unwrap_or(0);
    let columns = ((usize::from(width) + 3) / (key_width + label_width + 3)).max(1);
    let rows = keys.len().div_ceil(columns);
    let spans = |(place, hint): (usize, &Hint)| {
        let key = format!("{}{}", if place == 0 { "" } else { "   " }, pad(&hint.key, key_width));
        [Span::styled(key, theme.accent.bold()), Span::raw(pad(&hint.label, label_width))]
    };
    (0..rows).map(|row| keys.iter().skip(row).step_by(rows).enumerate().flat_map(spans).collect()).collect()
}
