//! The records that are about everyone.

use arcade_protocol::evening::PastCup;
use arcade_protocol::{HighScores, PastMatch, PlayerResult, Rating, Rivalry, Scores};

use crate::description::{Block, Cell, Table, Tone};
use crate::journal::Journal;
use crate::screens::tables::cup_table;
use crate::ui::paint::Look;
use crate::words::{Words, say};

pub(super) fn past_match(past: &PastMatch, look: &Look) -> Block {
    let player = |player: &PlayerResult| {
        look.words.score(&player.name, player.score, player.left) + if player.won { " ★" } else { "" }
    };
    Block::Record {
        label: format!("{}  {}", (look.format_date)(past.finished_at), look.words.game(&past.game)),
        text: Vec::from_iter(past.players.iter().map(player)).join(", "),
    }
}

pub(super) fn past_cup(cup: &PastCup, look: &Look) -> [Block; 2] {
    let games = Vec::from_iter(cup.games.iter().map(|game| look.words.game(game))).join(", ");
    let heading = format!("{}  {games}", (look.format_date)(cup.finished_at));
    [Tone::Muted.says(heading), cup_table(&cup.table, None, true, &look.words).into()]
}

/// Server by server, the one with the latest match first.
pub(super) fn elsewhere(journal: &Journal, look: &Look) -> Vec<Block> {
    let mut servers = Vec::new();
    let of_cups = journal.cups.iter().map(|played| &played.server);
    for server in journal.matches.iter().map(|played| &played.server).chain(of_cups) {
        servers.extend((!servers.contains(&server)).then_some(server));
    }
    let mut blocks = Vec::new();
    for server in servers {
        let cups = journal.cups.iter().filter(|played| played.server == *server);
        let matches = journal.matches.iter().filter(|played| played.server == *server);
        blocks.push(Tone::Subject.says(server.clone()));
        blocks.extend(cups.flat_map(|played| past_cup(&played.what, look)));
        blocks.extend(matches.map(|played| past_match(&played.what, look)));
    }
    blocks
}

pub(super) fn high_scores(scores: &HighScores, look: &Look) -> [Block; 3] {
    let (words, mut table) = (&look.words, Table::new(&[">", "", ">", ""], &look.words));
    let game = words.game(&scores.game);
    let title = if scores.offline { say!(words, "scores-offline", game = game) } else { game };
    for (best, rank) in scores.best.iter().zip(1..) {
        let (score, date) =
            (Tone::Plain.cell(best.score), Tone::Muted.cell((look.format_date)(best.finished_at)));
        table.push(false, [Tone::Muted.cell(rank), Cell::name(&best.name, false), score, date]);
    }
    [Tone::Heading.says(title), Tone::Muted.says(words.options(&scores.options)), table.into()]
}

pub(super) fn ratings(scores: &Scores, words: &Words) -> Vec<Block> {
    let of_game = |ratings: &[Rating]| {
        let mut table = Table::new(&["", ">", ""], words);
        for &Rating { ref name, rating, change, won, lost, .. } in ratings {
            let record = Tone::Muted.cell(format!("{won}-{lost}"));
            table.push(false, [Cell::name(name, false), Cell::Rating { rating, change }, record]);
        }
        [Tone::Heading.says(words.game(&ratings[0].game)), table.into()]
    };
    let games = scores.ratings.chunk_by(|a, b| a.game == b.game).flat_map(of_game);
    games.chain(rivalries(scores.head_to_head.iter(), words)).collect()
}

pub(super) fn rivalries<'a>(all: impl Iterator<Item = &'a Rivalry>, words: &Words) -> Vec<Block> {
    let line =
        |Rivalry { names, wins, .. }: &Rivalry| format!("{} {}-{} {}", names[0], wins[0], wins[1], names[1]);
    section("scores-head-to-head", all.map(|rivalry| Tone::Plain.says(line(rivalry))), words)
}

/// Empty with nothing to go under the heading.
pub(super) fn section(heading: &str, blocks: impl Iterator<Item = Block>, words: &Words) -> Vec<Block> {
    let mut blocks = blocks.peekable();
    blocks.peek().map(|_| Tone::Heading.says(say!(words, heading))).into_iter().chain(blocks).collect()
}
