//! After a match, and all through a tournament: a verdict, one table, and what happens next.

use arcade_protocol::{Contest, MatchResult, Name, Receipt, Saving, Seat};

use crate::context::Context;
use crate::description::{Block, Cell, Table, Tone};
use crate::screens::next_up::{call, next_match};
use crate::screens::tables::{by_points, status, tournament_table};
use crate::screens::verdict::{Verdict, place, verdict};
use crate::session::Party;
use crate::words::{Words, say};

const HIGH_SCORES_NAMED: usize = 3;

pub(super) fn is_due(party: &Party) -> bool {
    party.result().is_some() || party.view.tournament.is_some()
}

pub(super) fn describe(party: &Party, context: &Context) -> Vec<Block> {
    let words = context.words();
    let table = match (&party.view.tournament, party.result()) {
        (Some(tournament), _) => tournament_table(tournament, party, words),
        (None, Some(result)) => match_table(result, party, context),
        (None, None) => return Vec::new(),
    };
    let Verdict { banner, headline } = verdict(party, words)
        .unwrap_or_else(|| Verdict { banner: say!(words, "tournament-title"), headline: String::new() });
    let saving = party.result().map(|result| match &result.saving {
        Saving::Pending => Tone::Muted.says(say!(words, "result-saving")),
        Saving::Saved(receipt) => Tone::Muted.says(records(receipt, words)),
        Saving::Failed(why) => Tone::Trouble.says(words.notice(why)),
    });
    let next = (!context.is_offline()).then(|| Tone::Plain.says(next_match(party, words)));
    let first = [Block::Verdict(banner), Tone::Strong.says(headline), table.into()];
    first.into_iter().chain(saving).chain(next).chain([Tone::Call.says(call(party, context))]).collect()
}

/// Those who played, best first and with the marks that they had. Then everyone else, by the evening's points.
fn match_table(result: &MatchResult, party: &Party, context: &Context) -> Table {
    let (words, is_online) = (context.words(), !context.is_offline());
    let mut table = Table::new(
        &[">", "", "people-title", ">result-score", ">result-rating", ">result-evening", ""],
        words,
    );
    let evening = |name: &Name| match party.member_named(name).filter(|_| is_online) {
        Some(member) => [Tone::Plain.cell(member.points), status(member, party, words)],
        None => Default::default(),
    };
    let mut players: Vec<_> = Seat::all(Seat::MAX).zip(&result.players).collect();
    players.sort_by_key(|(_, player)| place(player, result));
    for (seat, player) in players {
        let is_own = party.myself().is_some_and(|me| me.name == player.name);
        let is_ranked = party.contest() == Contest::Versus && result.players.len() > 1;
        let cells = [
            if is_ranked { Tone::Muted.cell(place(player, result)) } else { Cell::Empty },
            Cell::Seat(seat),
            Cell::name(&player.name, player.won),
            Tone::Strong.cell(player.score),
            rating(&player.name, &result.saving),
        ];
        let [points, status] = evening(&player.name);
        let status = if player.left { Tone::Muted.cell(say!(words, "forfeit")) } else { status };
        table.push(is_own, cells.into_iter().chain([points, status]));
    }
    for member in by_points(party) {
        if is_online && result.players.iter().all(|player| player.name != member.name) {
            let (is_own, none) = (member.id == party.me, Cell::default);
            let cells = [none(), none(), Cell::name(&member.name, false), none(), none()];
            table.push(is_own, cells.into_iter().chain(evening(&member.name)));
        }
    }
    table
}

fn rating(name: &Name, saving: &Saving) -> Cell {
    let Saving::Saved(receipt) = saving else { return Cell::Empty };
    let own = receipt.ratings.iter().find(|rating| rating.name == *name);
    own.map_or(Cell::Empty, |own| Cell::Rating { rating: own.rating, change: own.change })
}

fn records(receipt: &Receipt, words: &Words) -> String {
    let rivalry = receipt.head_to_head.as_ref().map(|rivalry| {
        let ([one, other], [won, lost]) = (&rivalry.names, rivalry.wins);
        format!(" {}: {one} {won}-{lost} {other}", say!(words, "scores-head-to-head"))
    });
    let best = receipt
        .high_scores
        .iter()
        .take(HIGH_SCORES_NAMED)
        .map(|best| format!("{} {}", best.name, best.score));
    let best = (!receipt.high_scores.is_empty())
        .then(|| format!(" {}: {}", say!(words, "scores-best"), Vec::from_iter(best).join(", ")));
    say!(words, "result-saved") + &rivalry.or(best).unwrap_or_default()
}
