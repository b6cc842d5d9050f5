//! One player's page.

use arcade_protocol::Scores;
use arcade_protocol::evening::Career;

use super::lists::{rivalries, section};
use crate::description::{Block, Table, Tone};
use crate::ui::paint::Look;
use crate::words::say;

pub(super) fn page(career: &Career, scores: &Scores, look: &Look) -> Vec<Block> {
    let (words, name) = (&look.words, career.name.as_str());
    let title = if career.offline { say!(words, "scores-offline", game = name) } else { name.to_owned() };
    let mut games = Table::new(
        &["setup-game", ">evening-played", ">evening-won", ">scores-own-best", ">result-rating"],
        words,
    );
    for record in &career.games {
        let mut ratings = scores.ratings.iter().filter(|_| !career.offline);
        let rating = ratings.find(|rating| rating.game == record.game && rating.name == career.name);
        let rating = rating.map(|rating| rating.rating.to_string()).unwrap_or_default();
        let (played, won, best) =
            (record.played.to_string(), record.won.to_string(), record.best.to_string());
        games.push(
            false,
            [words.game(&record.game), played, won, best, rating].map(|text| Tone::Plain.cell(text)),
        );
    }
    let cups = career.cups.iter().filter_map(|cup| Some((cup, cup.table.first()?))).flat_map(|(cup, row)| {
        let place = say!(words, "scores-cup-place", place = row.place, points = row.points);
        let award = row.award.as_ref().map(|award| Tone::Muted.says(format!("  {}", words.award(award))));
        [Tone::Plain.says(format!("{}  {place}", (look.format_date)(cup.finished_at)))]
            .into_iter()
            .chain(award)
    });
    let rivals =
        scores.head_to_head.iter().filter(|rivalry| !career.offline && rivalry.names.contains(&career.name));
    let games = Vec::from_iter((!games.rows.is_empty()).then(|| games.into()));
    [vec![Tone::Subject.says(title)], games, section("scores-cups", cups, words), rivalries(rivals, words)]
        .concat()
}
