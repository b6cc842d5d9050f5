//! The line above the field.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::text::{seat_mark, shorten};
use crate::description::{Live, Player};
use crate::settings::ThemeName;
use crate::ui::paint::{Memo, Page, Theme};

/// Names give way down to this many columns before anything else does.
const SHORTEST_NAME: usize = 3;

/// Each player's mark, name and score, and then as many asides as there is room for. Finding what fits takes longer
/// than drawing a field, so it is done only when something changes.
#[derive(Default)]
pub(crate) struct Scoreline(Memo<Contents, [Line<'static>; 2]>);

#[derive(PartialEq)]
struct Contents {
    players: Vec<Player>,
    asides: Vec<String>,
    room: usize,
    theme: ThemeName,
}

impl Scoreline {
    pub(crate) fn draw(&self, live: &Live, row: Rect, page: &mut Page<'_>) {
        let inside = row.inner(Margin::new(1, 0));
        let asides = live.asides.iter().filter(|text| !text.is_empty()).cloned().collect();
        let (room, theme) = (inside.width.into(), page.look.theme.name);
        let contents = Contents { players: live.players.clone(), asides, room, theme };
        page.bar(row);
        self.0.get(contents, fit).iter().for_each(|line| page.quick_line(inside, line));
    }
}

/// What goes on the left, and on the right.
fn fit(Contents { players, asides, room, theme }: &Contents) -> [Line<'static>; 2] {
    let (room, theme) = (*room, Theme::named(*theme));
    let names: Vec<_> = players.iter().map(|player| player.name.as_str()).collect();
    let players = |name_width: usize, has_scores: bool| {
        let spans = players.iter().zip(distinct(&names, name_width)).flat_map(|(player, name)| {
            let (mark, name) = (player.mark, format!(" {name}"));
            let pointer = match player {
                Player { is_own: true, .. } => "▸",
                Player { is_favourite: true, .. } => "★",
                _ => "",
            };
            let style = theme.player(mark.hue).bold();
            let score = player.score.filter(|_| has_scores).map_or(" ".into(), |score| format!(" {score}  "));
            [
                Span::styled(pointer, style),
                seat_mark(mark, theme),
                Span::styled(name.trim_end().to_owned(), style),
                Span::styled(score, theme.text.bold()),
            ]
        });
        Line::from_iter(spans)
    };
    let fitting = |&(shortest, count, scores): &(usize, usize, bool)| {
        let aside = asides[..count.min(asides.len())].join(" · ");
        let mut lines = (shortest..=16).rev().map(|width| players(width, scores));
        Some((lines.find(|line| line.width() + aside.width() <= room)?, aside))
    };
    // Only a team's scores are ever so long that they must all give way, and then to its total.
    let attempts = [
        (SHORTEST_NAME, 3, true),
        (SHORTEST_NAME, 2, true),
        (SHORTEST_NAME, 1, true),
        (0, 1, true),
        (0, 1, false),
    ];
    let (line, aside) =
        attempts.iter().find_map(fitting).unwrap_or_else(|| (players(0, true), String::new()));
    [line, Line::styled(aside, theme.muted.plain()).right_aligned()]
}

/// Each within `columns`. One that would read like another ends in the letter that sets it apart, and one for
/// which even that fails is left to its mark.
fn distinct(names: &[&str], columns: usize) -> Vec<String> {
    let abbreviate = |name: &&str| {
        let start = shorten(name, columns);
        let alike = names.iter().filter(|other| *other != name && shorten(other, columns) == start);
        let shared = |other: &&str| {
            name.graphemes(true).zip(other.graphemes(true)).take_while(|(a, b)| a == b).count()
        };
        let tail = alike
            .map(shared)
            .max()
            .and_then(|shared| name.graphemes(true).skip(shared).find(|letter| ![" ", "-"].contains(letter)));
        match tail.and_then(|tail| Some((columns.checked_sub(tail.width())?, tail))) {
            Some((room, tail)) => format!("{}{tail}", shorten(name, room)),
            None => start.to_owned(),
        }
    };
    let short: Vec<_> = names.iter().map(abbreviate).collect();
    let is_alone = |name: &&String| short.iter().filter(|other| other == name).count() == 1;
    short
        .iter()
        .zip(names)
        .map(|(short, name)| if is_alone(&short) || short == name { short.clone() } else { String::new() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortened_names_never_read_alike() {
        let check = |names: &str, columns| distinct(&Vec::from_iter(names.split(',')), columns).join(",");
        assert_eq!(check("ana,bot-2,bot-3,bot-4", 4), "ana,bot2,bot3,bot4");
        assert_eq!(check("ana,bot-2,bot-3,bot-4", 5), "ana,bot-2,bot-3,bot-4");
        assert_eq!(check("dan,dan-2,Daniela,Danielle", 3), "dan,da2,Daa,Dal");
        assert_eq!(check("小明一,小明二,bo", 4), "小一,小二,bo");
        assert_eq!(check("abc1x,abc1y,abc2x,abc2y", 3), ",,,");
        assert_eq!(check("ana,bo", 0), ",");
    }
}
