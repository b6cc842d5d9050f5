//! Which of the last 64 numbers in a rising series have been seen.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recent {
    newest: u32,
    /// Bit N stands for `newest - N`.
    seen: u64,
}

impl Recent {
    /// Says whether the number is certainly new: neither seen, nor too old to tell.
    pub fn add(&mut self, number: u32) -> bool {
        if let Some(ahead) = number.checked_sub(self.newest) {
            (self.newest, self.seen) = (number, self.seen.checked_shl(ahead).unwrap_or(0));
        }
        let before = self.seen;
        self.seen |= self.bit(number);
        self.seen != before
    }

    pub fn newest(self) -> u32 {
        self.newest
    }

    pub fn has(self, number: u32) -> bool {
        self.seen & self.bit(number) != 0
    }

    fn bit(self, number: u32) -> u64 {
        self.newest.checked_sub(number).and_then(|behind| 1u64.checked_shl(behind)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_new_once_in_any_order_and_never_when_64_behind() {
        let mut recent = Recent::default();
        let had = |recent: Recent| Vec::from_iter((0..200).filter(|&number| recent.has(number)));
        assert_eq!([0, 16, 12, 16, 0].map(|number| recent.add(number)), [true, true, true, false, false]);
        assert_eq!(had(recent), [0, 12, 16]);
        assert_eq!([75, 11, u32::MAX].map(|number| recent.add(number)), [true, false, true]);
        assert!(had(recent).is_empty());
    }
}
