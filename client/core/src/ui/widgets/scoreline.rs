//! The line above the field.

use arcade_protocol::{Seat, SeatView};
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::text::shorten;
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
    seats: Vec<SeatView>,
    own: Vec<Seat>,
    scores: Vec<i32>,
    asides: Vec<String>,
    room: usize,
    theme: ThemeName,
}

impl Scoreline {
    /// The last of `asides` is the first to go.
    pub(crate) fn draw(
        &self,
        seats: &[SeatView],
        own: &[Seat],
        scores: Vec<i32>,
        mut asides: Vec<String>,
        row: Rect,
        page: &mut Page<'_>,
    ) {
        let inside = row.inner(Margin::new(1, 0));
        asides.retain(|text| !text.is_empty());
        let (room, theme) = (inside.width.into(), page.look.theme.name);
        let contents = Contents { seats: seats.to_vec(), own: own.to_vec(), scores, asides, room, theme };
        page.bar(row);
        self.0.get(contents, fit).iter().for_each(|line| page.borrowed_line(inside, line));
    }
}

/// What goes on the left, and on the right.
fn fit(Contents { seats, own, scores, asides, room, theme }: &Contents) -> [Line<'static>; 2] {
    let (scores, room, theme) = (scores.as_slice(), *room, Theme::named(*theme));
    let named =
        Seat::all(Seat::MAX).zip(seats).filter_map(|(seat, view)| Some((seat, view.name.as_ref()?.as_str())));
    let named: Vec<_> = named.collect();
    let names: Vec<_> = named.iter().map(|(_, name)| *name).collect();
    let players = |name_width: usize, scores: &[i32]| {
        let spans = named.iter().zip(distinct(&names, name_width)).flat_map(|(&(seat, _), name)| {
            let (style, pointer) = (theme.player(seat).bold(), if own.contains(&seat) { "▸" } else { "" });
            let name = format!(" {name}");
            let score = scores.get(seat.index()).map_or(" ".into(), |score| format!(" {score}  "));
            [
                Span::styled(pointer, style),
                Span::styled(Theme::mark(seat).to_string(), style.reversed()),
                Span::styled(name.trim_end().to_owned(), style),
                Span::styled(score, theme.text.bold()),
            ]
        });
        Line::from_iter(spans)
    };
    let fitting = |&(shortest, count, scores): &(usize, usize, &[i32])| {
        let aside = asides[..count.min(asides.len())].join(" · ");
        let mut lines = (shortest..=16).rev().map(|width| players(width, scores));
        Some((lines.find(|line| line.width() + aside.width() <= room)?, aside))
    };
    // Only a team's scores are ever so long that they must all give way, and then to its total.
    let attempts = [
        (SHORTEST_NAME, 3, scores),
        (SHORTEST_NAME, 2, scores),
        (SHORTEST_NAME, 1, scores),
        (0, 1, scores),
        (0, 1, &[]),
    ];
    let (line, aside) =
        attempts.iter().find_map(fitting).unwrap_or_else(|| (players(0, scores), String::new()));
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
