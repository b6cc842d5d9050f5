//! Help for whoever is well behind.

use serde::{Deserialize, Serialize};

/// Having less than each of these shares of the others' median, in percent, is worth a shield. Most go to whoever is
/// last, since help for everyone is help for nobody.
const SHARES: &[i64] = &[50];
const SHARES_OF_LAST: &[i64] = &[85, 70, 55, 40];
/// After a shield has taken a blow, nothing hurts for this long. It outlasts a bomb's flames.
pub(super) const SAFE_TICKS: u16 = 45;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Help {
    /// Each takes one knock-out. They are handed out afresh for each round.
    pub shields: u8,
    /// The clock when one last did.
    pub saved: Option<u16>,
    /// How many their place in a cup is worth.
    pub owed: u8,
    /// Whether they have pressed anything in this round. There is no help for doing nothing.
    pub has_tried: bool,
}

/// One for each rival player or team, so that in a duel they do not simply take turns to win.
pub(super) fn most_shields(sides: usize) -> u8 {
    sides.saturating_sub(1).min(SHARES_OF_LAST.len()) as u8
}

/// For the one at `index` of `points`.
pub(super) fn shields_due(points: &[i32], index: usize) -> u8 {
    let mut others = Vec::from_iter(points.iter().copied().map(i64::from));
    let own = if index < others.len() { others.remove(index) } else { return 0 };
    others.sort_unstable();
    // Not their mean, or one runaway leader would get help for everyone else.
    let middle = others.get(others.len() / 2).copied().unwrap_or(0);
    let shares = if others.iter().all(|&other| own <= other) { SHARES_OF_LAST } else { SHARES };
    shares.iter().filter(|&&share| 100 * own < share * middle).count() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_further_behind_the_more_shields_and_none_while_all_are_level() {
        let shields = |points: &[i32]| Vec::from_iter((0..points.len()).map(|at| shields_due(points, at)));
        assert_eq!(shields(&[0, 0, 0]), [0, 0, 0]);
        assert_eq!(shields(&[50, 45, 43]), [0, 0, 0]);
        assert_eq!(shields(&[60, 50, 25, 18, 5]), [0, 0, 0, 1, 4]);
        assert_eq!(shields(&[90, 20, 20, 20]), [0, 0, 0, 0]);
    }
}
