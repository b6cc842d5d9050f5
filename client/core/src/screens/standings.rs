//! The standings in full.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::hints::hints;
use super::next_up::fixture;
use super::screen::{Screen, Step};
use super::tables::{cup_table, evening_table, muted, tournament_table};
use crate::context::Context;
use crate::input::Input;
use crate::session::Party;
use crate::ui::paint::{Hint, Look, Page};
use crate::ui::widgets::{Sheet, below_title, column, title_bar};
use crate::words::say;

pub(super) fn standings() -> Box<dyn Screen> {
    Box::new(Standings(Sheet::default()))
}

struct Standings(Sheet);

impl Screen for Standings {
    fn handle(&mut self, input: &Input, _: &mut Context) -> Step {
        if self.0.handle(input) { Step::Stay } else { Step::Ignored }
    }

    fn arrange(&mut self, area: Rect, context: &mut Context) {
        let (look, Some(party)) = (&context.look, context.party()) else { return };
        let cup = party.view.cup.as_ref().map(|cup| cup_table(&cup.table, Some(party.me), true, look));
        let tournament =
            party.view.tournament.as_ref().map(|tournament| tournament_table(tournament, party, look));
        let mut lines = vec![Line::default()];
        for table in cup.into_iter().chain(tournament) {
            lines.extend(table.lines(u16::MAX, look).into_iter().chain([Line::default()]));
        }
        lines.extend(fixture_lines(party, look));
        lines.extend(evening_table(party, look).lines(u16::MAX, look));
        self.0.arrange(lines, column(below_title(area), 78));
    }

    fn draw(&self, area: Rect, page: &mut Page<'_>, context: &Context) {
        title_bar(area, &say!(context.words(), "standings-title"), "", page);
        self.0.draw(page);
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        hints(context, [("↑↓", "scroll"), ("Esc", "back")])
    }

    fn about(&self, context: &Context) -> String {
        say!(context.words(), "evening-about")
    }
}

fn fixture_lines(party: &Party, look: &Look) -> Vec<Line<'static>> {
    let Some(tournament) = party.view.tournament.as_ref().filter(|_| party.is_in_tournament()) else {
        return Vec::new();
    };
    let heading = Line::styled(
        say!(look.words, "tournament-left", count = tournament.matches_left),
        look.theme.good.bold(),
    );
    let fixtures = party.view.agenda.fixtures.iter().map(|pair| Line::raw(fixture(pair, &look.words)));
    let bye = tournament
        .bye
        .as_ref()
        .map(|name| muted(say!(look.words, "tournament-bye", name = name.as_str()), look));
    std::iter::once(heading).chain(fixtures).chain(bye).chain([Line::default()]).collect()
}
