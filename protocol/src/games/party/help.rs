//! Help for whoever is well behind.

use serde::{Deserialize, Serialize};

/// Having less than each of these shares of the others' median, in percent, is worth a shield.
const SHARES: [i64; 3] = [80, 60, 40];
pub(super) const MAX_SHIELDS: u8 = 4;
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

/// For the one at `index` of `points`.
pub(super) fn shields_due(points: &[i32], index: usize) -> u8 {
    let mut others = Vec::from_iter(points.iter().copied().map(i64::from));
    let own = if index < others.len() { others.remove(index) } else { return 0 };
    others.sort_unstable();
    // Not their mean, or one runaway leader would get help for everyone else.
    let middle = others.get(others.len() / 2).copied().unwrap_or(0);
    SHARES.iter().filter(|&&share| 100 * own < share * middle).count() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_further_behind_the_more_shields_and_none_while_all_are_level() {
        let shields = |points: &[i32]| Vec::from_iter((0..points.len()).map(|at| shields_due(points, at)));
        assert_eq!(shields(&[0, 0, 0]), [0, 0, 0]);
        assert_eq!(shields(&[50, 45, 40]), [0, 0, 0]);
        assert_eq!(shields(&[60, 50, 25, 18, 5]), [0, 0, 2, 3, 3]);
        assert_eq!(shields(&[90, 20, 20, 20]), [0, 0, 0, 0]);
    }
}
