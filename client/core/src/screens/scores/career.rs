//! One player's page.

use arcade_protocol::Scores;
use arcade_protocol::evening::Career;
use ratatui::text::Line;

use super::lists::rivalry_line;
use crate::screens::tables::muted;
use crate::ui::paint::Look;
use crate::ui::widgets::Table;
use crate::words::say;

pub(super) fn page(career: &Career, scores: &Scores, look: &Look) -> Vec<Line<'static>> {
    let (words, name) = (&look.words, career.name.as_str());
    let title = if career.offline { say!(words, "scores-offline", game = name) } else { name.to_owned() };
    let mut sections = vec![vec![Line::styled(title, look.theme.accent.bold())]];

    let mut games = Table::new(
        &["setup-game", ">evening-played", ">evening-won", ">scores-own-best", ">result-rating"],
        look,
    );
    for record in &career.games {
        let rating = scores
            .ratings
            .iter()
            .find(|rating| !career.offline && rating.game == record.game && rating.name == career.name);
        let rating = rating.map(|rating| rating.rating.to_string()).unwrap_or_default();
        games.push(
            false,
            [
                words.game(&record.game),
                record.played.to_string(),
                record.won.to_string(),
                record.best.to_string(),
                rating,
            ],
        );
    }
    sections.extend((games.height() > 1).then(|| games.lines(u16::MAX, look)));

    let cups = career.cups.iter().filter_map(|cup| Some((cup, cup.table.first()?))).flat_map(|(cup, row)| {
        let place = say!(words, "scores-cup-place", place = row.place, points = row.points);
        let award = row.award.as_ref().map(|award| muted(format!("  {}", words.award(award)), look));
        [Line::raw(format!("{}  {place}", (look.format_date)(cup.finished_at)))].into_iter().chain(award)
    });
    sections.extend(section("scores-cups", cups, look));

    let rivalries =
        scores.head_to_head.iter().filter(|rivalry| !career.offline && rivalry.names.contains(&career.name));
    sections.extend(section("scores-head-to-head", rivalries.map(rivalry_line), look));
    sections.join(&Line::default())
}

/// `None` with nothing to go under the heading.
fn section(
    heading: &str,
    lines: impl Iterator<Item = Line<'static>>,
    look: &Look,
) -> Option<Vec<Line<'static>>> {
    let heading = Line::styled(say!(look.words, heading), look.theme.good.bold());
    Some(Vec::from_iter([heading].into_iter().chain(lines))).filter(|lines| lines.len() > 1)
}
