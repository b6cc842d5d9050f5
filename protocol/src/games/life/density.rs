//! How full a random board is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Dice;

const DECIMALS: usize = 9;
const CERTAIN: i32 = 10_i32.pow(DECIMALS as u32);

/// The chance that a cell starts alive, in billionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Density(i32);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a density is a number from 0 to 1, such as 0.35")]
pub struct BadDensity;

impl Density {
    pub(super) fn roll(self, dice: &mut Dice) -> bool {
        dice.roll(0..CERTAIN) < self.0
    }
}

impl Default for Density {
    fn default() -> Self {
        Self(CERTAIN / 100 * 35)
    }
}

impl FromStr for Density {
    type Err = BadDensity;

    /// Takes `0.35`, `.35`, `0,35` and `35%`.
    fn from_str(text: &str) -> Result<Self, BadDensity> {
        let (number, decimals) = match text.trim().strip_suffix('%') {
            Some(percent) => (percent.trim_end(), DECIMALS - 2),
            None => (text.trim(), DECIMALS),
        };
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(BadDensity);
        }
        match format!("{whole}{fraction:0<decimals$.decimals$}").parse() {
            Ok(billionths @ ..=CERTAIN) => Ok(Self(billionths)),
            _ => Err(BadDensity),
        }
    }
}

impl fmt::Display for Density {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let padded = format!("{}.{:0DECIMALS$}", self.0 / CERTAIN, self.0 % CERTAIN);
        f.write_str(padded.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl TryFrom<String> for Density {
    type Error = BadDensity;

    fn try_from(text: String) -> Result<Self, BadDensity> {
        text.parse()
    }
}

impl From<Density> for String {
    fn from(density: Density) -> Self {
        density.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_density_is_read_as_people_type_it() {
        for text in ["0.35", " .350 ", "0,35", "35%", "35.0 %", "0.35000000000000003"] {
            assert_eq!(text.parse(), Ok(Density::default()), "{text}");
        }
        assert_eq!(
            ["0.", "1.00", ".05"].map(|text| text.parse::<Density>().unwrap().to_string()),
            ["0", "1", "0.05"]
        );
    }

    #[test]
    fn anything_outside_0_to_1_is_refused() {
        for text in ["", ".", "%", "-0.1", "1.01", "35", "101%", "NaN", "0.1.2", "99999999999999999999"] {
            assert_eq!(text.parse::<Density>(), Err(BadDensity), "{text}");
        }
    }
}
