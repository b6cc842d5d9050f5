//! How a match went, in words that suit the reader: its winner, a loser, one of a team or a spectator.

use arcade_protocol::{Contest, MatchResult, Name, Seat, Teams};

use crate::session::Party;
use crate::words::{Words, say};

pub(super) struct Verdict {
    /// For large letters.
    pub(super) banner: String,
    pub(super) headline: String,
}

/// A finished tournament's, or else its last match's.
pub(super) fn verdict(party: &Party, words: &Words) -> Option<Verdict> {
    let of_match = party.result().map(|result| match party.contest() {
        Contest::Versus if result.players.len() > 1 => of_contest(result, party, words),
        _ => of_team(result, party, words),
    });
    let Some(champion) = party.view.tournament.as_ref().and_then(|tournament| tournament.champion.as_ref())
    else {
        return of_match;
    };
    let (banner, headline) = match party.myself() {
        Some(me) if me.name == *champion => {
            (say!(words, "banner-champion"), say!(words, "headline-you-champion"))
        }
        _ => (winner_banner(champion, words), say!(words, "headline-champion", name = champion.as_str())),
    };
    let last = of_match.map(|verdict| verdict.headline);
    Some(Verdict { banner, headline: joined([Some(headline), last]) })
}

/// The large letters are Latin ones only.
pub(super) fn winner_banner(name: &Name, words: &Words) -> String {
    match name.as_str() {
        name if name.len() <= 10
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "- ".contains(letter)) =>
        {
            say!(words, "banner-winner", name = name)
        }
        _ => say!(words, "banner-result"),
    }
}

pub(super) fn place(seat: Seat, result: &MatchResult, teams: Teams) -> usize {
    teams.place(seat, &Vec::from_iter(result.players.iter().map(|it| (!it.left, it.won, it.score))))
}

fn of_contest(result: &MatchResult, party: &Party, words: &Words) -> Verdict {
    let Some(winner) = result.players.iter().find(|player| player.won) else {
        return Verdict { banner: say!(words, "banner-draw"), headline: say!(words, "headline-draw") };
    };
    let teams = party.teams_of(result);
    let sides = Vec::from_iter(result.players.iter().step_by(teams.size()));
    let winners =
        Vec::from_iter(result.players.iter().filter(|player| player.won).map(|player| player.name.as_str()));
    let scores = match sides[..] {
        _ if result.forfeit().is_some() => say!(words, "headline-by-default"),
        [one, other] if one.score.min(other.score) >= 0 => {
            format!(
                "{}-{}",
                winner.score,
                if one.won || (!other.won && one.score > other.score) { other.score } else { one.score }
            )
        }
        _ => say!(words, "headline-with", score = winner.score),
    };
    let wins = say!(words, "headline-winner", name = winners.join(" + "), scores = &scores);
    let (banner, headline) = match own_seat(result, party) {
        Some(own) if result.players.get(own.index()).is_some_and(|it| it.won) => {
            (say!(words, "banner-win"), say!(words, "headline-you-win", scores = scores))
        }
        Some(_) if sides.len() == 2 => (say!(words, "banner-lose"), wins),
        Some(own) => {
            let place = place(own, result, teams);
            let yours = say!(words, "headline-your-place", place = place, count = sides.len());
            (say!(words, "banner-place", place = place), joined([Some(wins), Some(yours)]))
        }
        None if winners.len() > 1 => (say!(words, "banner-result"), wins),
        None => (winner_banner(&winner.name, words), wins),
    };
    let forfeit = result.forfeit().map(|name| say!(words, "headline-forfeit", name = name.as_str()));
    Verdict { banner, headline: joined([Some(headline), forfeit, record(result, party, words)]) }
}

/// Someone who plays alone is a team of one.
fn of_team(result: &MatchResult, party: &Party, words: &Words) -> Verdict {
    let (play, score) =
        (party.play.as_ref(), result.players.iter().map(|player| i64::from(player.score)).sum::<i64>());
    let banner = if play.is_some_and(|play| play.is_victory()) { "banner-victory" } else { "banner-over" };
    let headline = match (&result.players[..], party.has_had_seat()) {
        ([_], true) => say!(words, "headline-your-score", score = score),
        ([player], false) => say!(words, "headline-score", name = player.name.as_str(), score = score),
        (_, true) => say!(words, "headline-your-team", score = score),
        (_, false) => say!(words, "headline-team", score = score),
    };
    let progress = play.and_then(|play| play.progress(words));
    Verdict {
        banner: say!(words, banner),
        headline: joined([Some(headline), progress, record(result, party, words)]),
    }
}

/// `None` for two at one keyboard as well, since one of them has lost.
fn own_seat(result: &MatchResult, party: &Party) -> Option<Seat> {
    let mut seats = Seat::all(Seat::MAX).zip(&result.players);
    let own = match party.play.as_ref().map(|play| &play.own[..]) {
        Some([own]) => seats.find(|(seat, _)| seat == own),
        Some(_) => None,
        None => seats.find(|(_, player)| party.myself().is_some_and(|me| me.name == player.name)),
    };
    own.map(|(seat, _)| seat)
}

/// That we have beaten it, or else for a team what it is. A private room sets none.
fn record(result: &MatchResult, party: &Party, words: &Words) -> Option<String> {
    let play = party.play.as_ref().filter(|play| !play.own.is_empty())?;
    let (record, is_together) = (play.record?, party.contest() == Contest::Together);
    let ours =
        Seat::all(Seat::MAX).zip(&result.players).filter(|(seat, _)| is_together || play.own.contains(seat));
    match ours.map(|(_, player)| i64::from(player.score)).sum::<i64>() {
        score if score > record.into() && !party.view.private => Some(say!(words, "headline-record")),
        _ => is_together.then(|| say!(words, "scores-to-beat", score = record)),
    }
}

fn joined<const N: usize>(parts: [Option<String>; N]) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}
