//! A server's records, as pages.

use arcade_protocol::evening::History;
use arcade_protocol::group::Season;
use arcade_protocol::{HighScores, Scores};

use super::lists::{high_scores, past_cup, past_match, ratings, section};
use crate::context::Context;
use crate::description::{Block, Cell, Table, Tone};
use crate::games;
use crate::words::say;

#[derive(Clone, Copy)]
pub(super) struct Records<'a> {
    pub(super) scores: &'a Scores,
    pub(super) history: &'a History,
}

impl Records<'_> {
    /// This season first.
    pub(super) fn seasons(self, context: &Context) -> Vec<Block> {
        self.history.seasons.iter().flat_map(|it| season(it, context)).collect()
    }

    /// Those that were set with a game's usual options, or else all the others.
    pub(super) fn bests(self, are_usual: bool, context: &Context) -> Vec<Block> {
        let mut boards =
            Vec::from_iter(self.scores.high_scores.iter().filter(|board| is_usual(board) == are_usual));
        boards.sort_by_key(|board| games::all().iter().position(|game| game.name() == board.game));
        let ratings = if are_usual { ratings(self.scores, context.words()) } else { Vec::new() };
        boards.into_iter().flat_map(|board| high_scores(board, &context.look)).chain(ratings).collect()
    }

    /// Everyone's.
    pub(super) fn latest(self, context: &Context) -> Vec<Block> {
        let look = &*context.look;
        let matches = self.scores.matches.iter().map(|past| past_match(past, None, look));
        let cups = self.history.cups.iter().flat_map(|cup| past_cup(cup, None, look));
        [section("scores-matches", matches, &look.words), section("scores-cups", cups, &look.words)].concat()
    }
}

fn season(season: &Season, context: &Context) -> [Block; 2] {
    let (words, me) = (context.words(), context.name_here());
    let since = (context.look.format_date)(season.began_at);
    let title = say!(
        words,
        "season-title",
        number = season.number,
        date = since.split(' ').next().unwrap_or_default()
    );
    let mut table =
        Table::new(&[">", "people-title", ">scores-cups", ">evening-won", ">people-points"], words);
    for row in &season.table {
        let ahead =
            season.table.iter().filter(|other| (other.won, other.points) > (row.won, row.points)).count();
        let name = Cell::Name {
            name: row.name.to_string(),
            has_won: false,
            has_crown: season.champion.as_ref() == Some(&row.name),
        };
        let figures = [row.cups, row.won, row.points].map(|figure| Tone::Plain.cell(figure));
        table.push(row.name.as_str() == me, [Tone::Muted.cell(ahead + 1), name].into_iter().chain(figures));
    }
    let rows =
        if season.table.is_empty() { Tone::Muted.says(say!(words, "season-empty")) } else { table.into() };
    [Tone::Heading.says(title), rows]
}

/// The number of seats follows who is there, and a team's table is marked as one, so neither is unusual.
fn is_usual(board: &HighScores) -> bool {
    let info = games::find(&board.game).map(|game| &game.rules.info);
    let is_default =
        |name, value| info.and_then(|info| info.option(name)).is_some_and(|spec| spec.default == value);
    board.options.iter().all(|(name, value)| ["seats", "team"].contains(&name) || is_default(name, value))
}
