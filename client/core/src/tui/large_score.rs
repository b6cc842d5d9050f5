//! The score of the match that is on, in large figures.

use arcade_protocol::Seat;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::description::{Live, Mark, Player};
use crate::picture::{Form, Hue, LETTER_HEIGHT, Picture, lettering_width, point};
use crate::ui::paint::Page;
use crate::ui::widgets::{seat_mark, take_rows};
use crate::words::say;

pub(super) const ROWS: u16 = LETTER_HEIGHT.div_ceil(2);
/// For one score, when they stand side by side.
const MOST_COLUMNS: u16 = 34;
/// What larger figures must leave beside them, and below.
const NAME_COLUMNS: u16 = 11;
const CHAT_ROWS: u16 = 9;

struct Score {
    /// `None` for the team's.
    mark: Option<Mark>,
    name: String,
    figure: i64,
    is_out: bool,
}

/// Side by side, for a strip above the field.
pub(super) fn draw_across(area: Rect, live: &Live, page: &mut Page<'_>) {
    let mut scores = scores(live, page);
    scores.truncate(if scores.first().is_some_and(|first| first.mark.is_none()) { 1 } else { Seat::MAX });
    page.bar(area);
    let widths = vec![Constraint::Max(MOST_COLUMNS); scores.len()];
    let places = Layout::horizontal(widths)
        .flex(ratatui::layout::Flex::Center)
        .spacing(2)
        .split(area.inner(Margin::new(1, 0)));
    scores.iter().zip(places.iter()).for_each(|(score, &place)| score.draw(place, score.columns(), page));
}

/// One under another, the leader first. Returns the part of `area` below them.
pub(super) fn draw_down(mut area: Rect, live: &Live, page: &mut Page<'_>) -> Rect {
    let mut scores = scores(live, page);
    scores.sort_by_key(|score| (score.mark.is_some(), std::cmp::Reverse(score.figure)));
    let is_team = scores.first().is_some_and(|first| first.mark.is_none());
    let large = &scores[..if is_team { 1 } else { scores.len() }];
    let columns = large.iter().map(Score::columns).max().unwrap_or(0);
    let fits = |rows: u16| area.height >= rows * large.len() as u16 + CHAT_ROWS;
    let is_double = fits(LETTER_HEIGHT + 1) && 2 * columns + NAME_COLUMNS <= area.width;
    let (rows, columns) = if is_double { (LETTER_HEIGHT, 2 * columns) } else { (ROWS, columns) };
    let gap = u16::from(fits(rows + 1));
    for score in &scores {
        if is_team && score.mark.is_some() {
            let row = take_rows(&mut area, 1);
            page.quick_line(row, &score.title(page));
            page.quick_line(
                row,
                &Line::styled(format!(" {}", score.figure), page.look.theme.text.bold()).right_aligned(),
            );
        } else {
            score.draw(take_rows(&mut area, rows), columns, page);
            take_rows(&mut area, gap);
        }
    }
    take_rows(&mut area, u16::from(is_team || gap == 0));
    area
}

/// A team's comes first.
fn scores(live: &Live, page: &Page<'_>) -> Vec<Score> {
    let name = || say!(page.look.words, "large-score-team");
    let team = live.team.map(|figure| Score { mark: None, name: name(), figure, is_out: false });
    let score = |side: &[Player]| {
        let (name, is_out) = (
            Vec::from_iter(side.iter().map(|it| it.name.as_str())).join("+"),
            side.iter().all(|it| it.is_out),
        );
        Some(Score { mark: Some(side.first()?.mark), name, figure: side.last()?.score?.into(), is_out })
    };
    let sides = live.players.chunk_by(|one, next| one.mark.hue == next.mark.hue);
    team.into_iter().chain(sides.filter_map(score)).collect()
}

impl Score {
    /// Of its figures, at their smallest.
    fn columns(&self) -> u16 {
        lettering_width(&self.figure.to_string())
    }

    /// The figures are as high as `area` allows and end after `columns`, and the name has what is left. With no
    /// room for them they are text, as a part would read as another number.
    fn draw(&self, area: Rect, columns: u16, page: &mut Page<'_>) {
        if columns > area.width {
            return page.quick_line(area, &self.title_with(self.figure.to_string(), page));
        }
        let [figures, rest] =
            Layout::horizontal([Constraint::Length(columns), Constraint::Fill(1)]).areas(area);
        let [_, words] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(rest);
        let (stroke, mut picture) = (
            f32::from(2 * area.height / LETTER_HEIGHT),
            Picture::new(point(figures.width.into(), (2 * area.height).into())),
        );
        let size = point(self.columns().into(), LETTER_HEIGHT.into()) * stroke;
        let hue = self.mark.map_or(Hue::TEXT, |mark| Hue::of(mark.hue)).dim(if self.is_out { 5 } else { 0 });
        let lettering = Form::Lettering { text: self.figure.to_string(), stroke };
        picture.add(picture.size - size * 0.5, lettering, hue.solid('*'));
        page.picture(figures, picture);
        let out = self
            .is_out
            .then(|| Line::styled(say!(page.look.words, "large-score-out"), page.look.theme.muted.plain()));
        let lines = [self.title(page)].into_iter().chain(out);
        let rows = words.centered_vertically(Constraint::Length(2)).rows();
        rows.zip(lines).for_each(|(row, line)| page.quick_line(row, &line));
    }

    fn title(&self, page: &Page<'_>) -> Line<'static> {
        self.title_with(self.name.clone(), page)
    }

    fn title_with(&self, text: String, page: &Page<'_>) -> Line<'static> {
        let theme = page.look.theme;
        let Some(mark) = self.mark else { return Line::styled(text, theme.text.bold()) };
        let style = theme.player(mark.hue).bold();
        Line::from_iter([seat_mark(mark, theme), Span::styled(format!(" {text}"), style)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abilities::Blocks;
    use crate::color::Depth;
    use crate::ui::paint::{Buffer, Look, Pixels, text_of};

    #[test]
    fn a_score_is_drawn_whole_or_else_written() {
        let look = Look {
            pixels: Some(Pixels::Placed((5, 10).into())),
            ..Look::for_tests(Blocks::Halves, Depth::True)
        };
        for (figure, widths, text) in [(120, vec![11], ""), (1200, vec![], "A 1200")] {
            let (mut buffer, area) = (Buffer::default(), Rect::new(0, 0, 11, ROWS));
            let score =
                Score { mark: Some(Mark::new(Seat(0), None)), name: "ana".into(), figure, is_out: false };
            let mut page = Page::blank(&mut buffer, area, &look);
            score.draw(area, score.columns(), &mut page);
            let cell = (1, 2).into();
            let drawn: Vec<_> =
                page.insets.iter().map(|inset| inset.edges(cell)[2] - inset.edges(cell)[0]).collect();
            assert_eq!((drawn, text_of(&buffer).trim()), (widths, text));
        }
    }
}
