//! The records that are about everyone.

use arcade_protocol::evening::PastCup;
use arcade_protocol::{PastMatch, PlayerResult, Rating, Rivalry, Scores};
use ratatui::text::{Line, Span};

use crate::journal::Journal;
use crate::screens::tables::{cup_table, muted};
use crate::ui::paint::{Look, wrap};
use crate::ui::widgets::{options_text, pad};
use crate::words::say;

pub(super) fn past_match(past: &PastMatch, width: u16, look: &Look) -> Vec<Line<'static>> {
    const INDENT: u16 = 33;
    let player = |player: &PlayerResult| {
        look.words.score(&player.name, player.score, player.left) + if player.won { " ★" } else { "" }
    };
    let players = past.players.iter().map(player).collect::<Vec<_>>().join(", ");
    let mut heading = format!("{}  {}", (look.format_date)(past.finished_at), look.words.game(&past.game));
    let line = |players| {
        let heading = pad(&std::mem::take(&mut heading), INDENT.into());
        Line::from_iter([Span::styled(heading, look.theme.muted.plain()), Span::raw(players)])
    };
    wrap(&players, width.saturating_sub(INDENT)).into_iter().map(line).collect()
}

pub(super) fn past_cup(cup: &PastCup, width: u16, look: &Look) -> Vec<Line<'static>> {
    let games = Vec::from_iter(cup.games.iter().map(|game| look.words.game(game))).join(", ");
    let heading = wrap(&format!("{}  {games}", (look.format_date)(cup.finished_at)), width);
    let table = cup_table(&cup.table, None, true, look).lines(u16::MAX, look);
    heading.into_iter().map(|line| muted(line, look)).chain(table).chain([Line::default()]).collect()
}

/// Server by server, the one with the latest match first.
pub(super) fn elsewhere(journal: &Journal, width: u16, look: &Look) -> Vec<Line<'static>> {
    let mut servers = Vec::new();
    for server in journal
        .matches
        .iter()
        .map(|played| &played.server)
        .chain(journal.cups.iter().map(|played| &played.server))
    {
        servers.extend((!servers.contains(&server)).then_some(server));
    }
    let section = |server: &String| {
        let cups = journal.cups.iter().filter(|played| played.server == *server);
        let matches = journal.matches.iter().filter(|played| played.server == *server);
        let mut lines = vec![Line::styled(server.clone(), look.theme.accent.bold())];
        lines.extend(cups.flat_map(|played| past_cup(&played.what, width, look)));
        lines.extend(matches.flat_map(|played| past_match(&played.what, width, look)));
        lines
    };
    Vec::from_iter(servers.into_iter().map(section)).join(&Line::default())
}

pub(super) fn high_scores(scores: &Scores, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, words, mut lines) = (look.theme, &look.words, Vec::new());
    for table in &scores.high_scores {
        let game = words.game(&table.game);
        let title = if table.offline { say!(words, "scores-offline", game = game) } else { game };
        lines.push(Line::styled(title, theme.good.bold()));
        lines.extend(
            wrap(&options_text(&table.options, words), width)
                .into_iter()
                .map(|line| Line::styled(line, theme.muted.plain())),
        );
        lines.extend(table.best.iter().zip(1..).map(|(best, rank)| {
            Line::raw(format!(
                "{rank:>2} {}{:>8}  {}",
                pad(best.name.as_str(), 17),
                best.score,
                (look.format_date)(best.finished_at)
            ))
        }));
        lines.push(Line::default());
    }
    lines
}

pub(super) fn ratings(scores: &Scores, look: &Look) -> Vec<Line<'static>> {
    let heading = |text| Line::styled(text, look.theme.good.bold());
    let mut lines = Vec::new();
    for ratings in scores.ratings.chunk_by(|a, b| a.game == b.game) {
        lines.push(heading(look.words.game(&ratings[0].game)));
        lines.extend(ratings.iter().map(|rating| rating_line(rating, look)).chain([Line::default()]));
    }
    if !scores.head_to_head.is_empty() {
        lines.push(heading(say!(look.words, "scores-head-to-head")));
        lines.extend(scores.head_to_head.iter().map(rivalry_line));
    }
    lines
}

fn rating_line(rating: &Rating, look: &Look) -> Line<'static> {
    let color = if rating.change < 0 { look.theme.danger } else { look.theme.good };
    Line::from_iter([
        Span::raw(format!("{}{:>6}", pad(rating.name.as_str(), 19), rating.rating)),
        Span::styled(format!(" {:<+5}", rating.change), color.plain()),
        Span::styled(format!("{}-{}", rating.won, rating.lost), look.theme.muted.plain()),
    ])
}

pub(super) fn rivalry_line(Rivalry { names, wins, .. }: &Rivalry) -> Line<'static> {
    Line::raw(format!("{} {}-{} {}", names[0], wins[0], wins[1], names[1]))
}
