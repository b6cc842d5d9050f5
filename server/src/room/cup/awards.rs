//! Something true and worth saying of each player at the end of a cup.

use arcade_protocol::evening::Award;
use serde::{Deserialize, Serialize};

use crate::room::exploits::Exploit;

/// One round that someone played.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Deed {
    pub(super) game: String,
    pub(super) is_together: bool,
    pub(super) place: u32,
    pub(super) has_won: bool,
    /// Whether they did better than someone, in a round that is worth remembering.
    #[serde(default)]
    pub(super) has_shone: bool,
    /// Before any doubling.
    pub(super) points: u32,
    pub(super) exploit: Exploit,
    /// In the cup's table, unless this was their first round.
    pub(super) place_before: Option<u32>,
}

/// A final place and the rounds that led to it.
type Record<'a> = (u32, &'a [Deed]);
/// How much of something a record has, and in which game if in one.
type Measure = for<'a> fn(Record<'a>) -> Option<(i32, Option<&'a str>)>;

/// Each goes to whoever has the most, if that is enough and they have no award yet. The rarest come first.
const AWARDS: [(&str, i32, Measure); 6] = [
    ("comeback", 2, |(_, deeds)| {
        let wins = deeds.iter().filter(|deed| deed.has_won);
        wins.map(|deed| (deed.exploit.deficit, Some(deed.game.as_str()))).max()
    }),
    ("knock-outs", 2, |(_, deeds)| total(deeds, |deed| deed.exploit.knock_outs)),
    ("wins", 2, |(_, deeds)| total(deeds, |deed| deed.has_won.into())),
    ("climb", 1, |(place, deeds)| {
        let lowest = deeds.iter().filter_map(|deed| deed.place_before).max()?;
        Some((lowest.saturating_sub(place) as i32, None))
    }),
    ("team", 1, |(_, deeds)| {
        let led = deeds.iter().find(|deed| deed.is_together && deed.has_shone && deed.place == 1)?;
        Some((1, Some(&led.game)))
    }),
    ("falls", 3, |(_, deeds)| total(deeds, |deed| deed.exploit.falls)),
];

pub(super) fn hand_out(records: &[Record<'_>]) -> Vec<Option<Award>> {
    let mut awards = vec![None; records.len()];
    for (code, enough, measure) in AWARDS {
        let measures: Vec<_> = records.iter().map(|&record| measure(record)).collect();
        let most = measures.iter().flatten().map(|(count, _)| *count).fold(enough, i32::max);
        let mut free = awards.iter_mut().zip(measures).filter(|(award, _)| award.is_none());
        if let Some((award, Some((count, game)))) =
            free.find(|(_, measure)| measure.is_some_and(|(count, _)| count == most))
        {
            *award = Some(Award { code: code.to_owned(), count, game: game.map(str::to_owned) });
        }
    }
    awards
        .into_iter()
        .zip(records)
        .map(|(award, (_, deeds))| award.or_else(|| best_round(deeds).or_else(|| turnout(deeds))))
        .collect()
}

fn best_round(deeds: &[Deed]) -> Option<Award> {
    let good = deeds.iter().filter(|deed| !deed.is_together && (deed.has_won || deed.has_shone));
    let best = good.min_by_key(|deed| deed.place)?;
    Some(Award { code: "best-round".to_owned(), count: best.place as i32, game: Some(best.game.clone()) })
}

fn turnout(deeds: &[Deed]) -> Option<Award> {
    (deeds.len() > 1).then(|| Award { code: "rounds".to_owned(), count: deeds.len() as i32, game: None })
}

fn total(deeds: &[Deed], count: fn(&Deed) -> u16) -> Option<(i32, Option<&str>)> {
    Some((deeds.iter().map(|deed| i32::from(count(deed))).sum(), None))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deed(game: &str, place: u32, [knock_outs, falls, deficit]: [u16; 3], place_before: u32) -> Deed {
        Deed {
            game: game.into(),
            is_together: game == "raid",
            place,
            has_won: place == 1 && game != "raid",
            has_shone: place < 5,
            points: 0,
            exploit: Exploit { knock_outs, falls, deficit: deficit.into() },
            place_before: Some(place_before),
        }
    }

    #[test]
    fn everyone_gets_one_award_and_a_superlative_goes_only_to_whoever_has_the_most() {
        let deeds = [
            vec![deed("bombs", 1, [9, 0, 20], 1), deed("maze", 2, [0, 0, 90], 1)],
            vec![deed("bombs", 2, [8, 1, 0], 4), deed("maze", 1, [0, 0, 5], 5)],
            vec![deed("bombs", 3, [0, 2, 0], 2), deed("raid", 1, [0, 0, 0], 2)],
            vec![deed("bombs", 5, [0, 4, 0], 3), deed("maze", 4, [0, 3, 0], 3)],
            vec![deed("bombs", 4, [0, 4, 0], 4), deed("maze", 3, [0, 1, 0], 4)],
            vec![],
        ];
        let records: Vec<_> = (1..).zip(deeds.iter().map(Vec::as_slice)).collect();
        let tell =
            |award: Award| format!("{} {} {}", award.code, award.count, award.game.unwrap_or_default());
        assert_eq!(
            Vec::from_iter(hand_out(&records).into_iter().map(|award| award.map(tell).unwrap_or_default())),
            ["comeback 20 bombs", "climb 3 ", "team 1 raid", "falls 7 ", "best-round 3 maze", ""]
        );
    }
}
