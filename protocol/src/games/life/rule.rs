//! Which cells are born and which survive, and the ways in which people spell that.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Area, MAX_SIZE};

const NEIGHBOURS: usize = 8;
/// Names without their spaces and punctuation.
const NAMED: [(&str, &str); 9] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("seeds", "b2/s"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("maze", "b3/s12345"),
    ("2x2", "b36/s125"),
];
const MULTI_STATE_NAMES: [&str; 6] = ["history", "super", "wireworld", "brain", "starwars", "immigration"];
/// The letters that pick out arrangements of neighbours in a non-totalistic rule.
const ARRANGEMENTS: &str = "-cekainyqjrtwz";

/// Two sets of neighbour counts, a bit for each count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rule {
    birth: u16,
    survival: u16,
}

/// A rule with the area that its `:Pw,h` or `:Tw,h` suffix names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleOnArea {
    pub rule: Rule,
    pub area: Option<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum RuleError {
    #[error("a rule is three numbers from 0 to 8, such as 3,2,3, or is written like B3/S23")]
    Unreadable,
    #[error("a number of neighbours is from 0 to 8")]
    Count,
    #[error("in a,b,c a cell survives with b to c neighbours, from 0 to 8, so b cannot be above c")]
    Backwards,
    #[error("multi-state rules are not supported")]
    MultiState,
    #[error("non-totalistic rules are not supported")]
    NonTotalistic,
    #[error("hexagonal grids are not supported")]
    Hexagonal,
    #[error("triangular grids are not supported")]
    Triangular,
    #[error("the von Neumann neighbourhood is not supported")]
    VonNeumann,
    #[error("Larger than Life rules are not supported")]
    LargerThanLife,
    #[error("one-dimensional rules are not supported")]
    OneDimensional,
    #[error("Klein bottle grids are not supported")]
    KleinBottle,
    #[error("cross-surface grids are not supported")]
    CrossSurface,
    #[error("sphere grids are not supported")]
    Sphere,
    #[error("grids with shifted edges are not supported")]
    Shifted,
    #[error("a grid is :Pw,h or :Tw,h, with w and h from 1 to {}", MAX_SIZE - 2)]
    Grid,
}

impl Rule {
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn new(is_born: impl Fn(usize) -> bool, survives: impl Fn(usize) -> bool) -> Self {
        let bits = |holds: &dyn Fn(usize) -> bool| (0..=NEIGHBOURS).map(|n| u16::from(holds(n)) << n).sum();
        Self { birth: bits(&is_born), survival: bits(&survives) }
    }

    pub fn is_born(self, neighbours: usize) -> bool {
        neighbours <= NEIGHBOURS && self.birth >> neighbours & 1 == 1
    }

    pub fn survives(self, neighbours: usize) -> bool {
        neighbours <= NEIGHBOURS && self.survival >> neighbours & 1 == 1
    }

    fn from_three_numbers(numbers: [&str; 3]) -> Result<Self, RuleError> {
        let [born, fewest, most] =
            numbers.map(|number| number.parse().ok().filter(|&n| n <= NEIGHBOURS).ok_or(RuleError::Count));
        let (born, survives) = (born?, fewest?..=most?);
        if survives.is_empty() {
            return Err(RuleError::Backwards);
        }
        Ok(Self::new(|n| n == born, |n| survives.contains(&n)))
    }

    /// `b3/s23`, `s23/b3`, `b3s23`, `23/3`, which has survival first, or `b234`, in which nothing survives.
    fn from_two_lists(text: &str) -> Result<Self, RuleError> {
        let halves = text.split_once(['/', '\\', '_']);
        let (first, second) = halves
            .or_else(|| text.rfind(['b', 's']).filter(|&at| at > 0).map(|at| text.split_at(at)))
            .or_else(|| text.strip_prefix('b').is_some_and(is_number).then_some((text, "")))
            .ok_or(RuleError::Unreadable)?;
        let birth_first = first.starts_with('b') || second.starts_with('s');
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        Ok(Self { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim().trim_matches(['"', '\'', '(', ')']).to_ascii_lowercase();
        let mut words = text.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        if let [Some(a), Some(b), Some(c), None] = [(); 4].map(|()| words.next())
            && [a, b, c].iter().all(|word| is_number(word.trim_start_matches('-')))
        {
            return Self::from_three_numbers([a, b, c]);
        }
        let name: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        if let Some((_, spelling)) = NAMED.iter().find(|(known, _)| *known == name) {
            return Self::from_two_lists(spelling);
        }
        let compact: String = text.split_whitespace().collect();
        // A third part is the number of states, and two is what Life has.
        let ends = ["/2", "/c2", "/g2"].iter().filter_map(|states| compact.strip_suffix(states));
        let lists = ends.into_iter().find(|lists| lists.contains('/')).unwrap_or(&compact);
        Self::from_two_lists(lists).map_err(|error| other_family(lists).unwrap_or(error))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |bits: u16| ('0'..='8').zip(0..).filter(move |(_, n)| bits >> n & 1 == 1).map(|(digit, _)| digit);
        write!(f, "B{}/S{}", String::from_iter(list(self.birth)), String::from_iter(list(self.survival)))
    }
}

impl TryFrom<String> for Rule {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        text.parse()
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.to_string()
    }
}

impl FromStr for RuleOnArea {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
        Ok(Self { rule: rule.parse()?, area: area(suffix)? })
    }
}

impl fmt::Display for RuleOnArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        self.area.map_or(Ok(()), |Area { width, height, wraps }| {
            write!(f, ":{}{width},{height}", if wraps { 'T' } else { 'P' })
        })
    }
}

/// Reads what follows the colon of a rule. `None` is a plane with no bounds.
pub(super) fn area(suffix: &str) -> Result<Option<Area>, RuleError> {
    let suffix = suffix.split_whitespace().collect::<String>().to_ascii_lowercase();
    let mut letters = suffix.chars();
    let wraps = match letters.next() {
        None => return Ok(None),
        Some('k') => return Err(RuleError::KleinBottle),
        Some('c') => return Err(RuleError::CrossSurface),
        Some('s') => return Err(RuleError::Sphere),
        Some('t') if suffix.contains(['+', '-']) => return Err(RuleError::Shifted),
        Some('t') => true,
        Some('p') => false,
        Some(_) => return Err(RuleError::Grid),
    };
    let sides = letters.as_str();
    let (width, height) = sides.split_once([',', 'x']).unwrap_or((sides, sides));
    match (width.parse(), height.parse()) {
        (Ok(0), Ok(0)) => Ok(None),
        (Ok(width @ 1..), Ok(height @ 1..)) if MAX_SIZE - 2 >= usize::max(width, height) => {
            Ok(Some(Area { width, height, wraps }))
        }
        _ => Err(RuleError::Grid),
    }
}

fn counts(list: &str, letter: char) -> Result<u16, RuleError> {
    let mut digits = list.strip_prefix(letter).unwrap_or(list).chars().filter(|&c| c != ',');
    digits.try_fold(0, |bits, digit| match digit.to_digit(10) {
        Some(9) => Err(RuleError::Count),
        Some(count) => Ok(bits | 1 << count),
        None => Err(RuleError::Unreadable),
    })
}

/// Names the kind of rule that `text` is, if it is a known kind other than Life's.
fn other_family(text: &str) -> Option<RuleError> {
    let numbered = |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_lists = |text: &str| {
        let fits = |c: char| c.is_ascii_digit() || "bs/_".contains(c) || ARRANGEMENTS.contains(c);
        text.contains(char::is_numeric) && text.contains(['/', 's']) && text.chars().all(fits)
    };
    let ends_in = |suffixes: &[&str]| suffixes.iter().filter_map(|end| text.strip_suffix(end)).any(is_lists);
    let has_states = text.matches('/').count() == 2 && text.ends_with(char::is_numeric);
    let picks_arrangement =
        |pair: &[u8]| pair[0].is_ascii_digit() && ARRANGEMENTS.contains(char::from(pair[1]));
    Some(if has_states || numbered('g') || MULTI_STATE_NAMES.iter().any(|name| text.contains(name)) {
        RuleError::MultiState
    } else if numbered('r') && text.contains(',') {
        RuleError::LargerThanLife
    } else if numbered('w') {
        RuleError::OneDimensional
    } else if text.ends_with('h') && is_lists(&text.replace(['h', 'o', 'm', 'p'], "")) {
        RuleError::Hexagonal
    } else if ends_in(&["v"]) {
        RuleError::VonNeumann
    } else if ends_in(&["l", "le", "lv"]) {
        RuleError::Triangular
    } else if text.starts_with("map") || is_lists(text) && text.as_bytes().windows(2).any(picks_arrangement) {
        RuleError::NonTotalistic
    } else {
        return None;
    })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|digit| digit.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::RuleError::*;
    use super::*;

    fn respell(text: &str) -> Result<String, RuleError> {
        text.parse::<RuleOnArea>().map(|rule| rule.to_string())
    }

    #[test]
    fn every_common_spelling_is_read() {
        let conway = "3,2,3|3 2 3|(3, 2, 3)|B3/S23|s23/b3|23/3|b3s23|S23B3| B3 / S32 |B3/23|B3_S23|B3,S2,3|23/3/2|Life";
        for text in conway.split('|').chain(["Conway's Life", "B3/S23:P0,0"]) {
            assert_eq!(respell(text).as_deref(), Ok("B3/S23"), "{text}");
        }
        for (text, usual) in [
            ("B2/S", "B2/S"),
            ("B234", "B234/S"),
            ("b2:T9", "B2/S:T9,9"),
            ("/2", "B2/S"),
            ("23/2", "B2/S23"),
            ("0,0,8", "B0/S012345678"),
            ("Day & Night", "B3678/S34678"),
            ("23/36:t20", "B36/S23:T20,20"),
            ("3,2,3:P30, 20", "B3/S23:P30,20"),
        ] {
            assert_eq!(respell(text).as_deref(), Ok(usual), "{text}");
        }
    }

    #[test]
    fn what_is_not_life_is_refused_by_name() {
        for (texts, error) in [
            ("|3|3,2|3,2,3,4|B|B3/B3|banana|é/é", Unreadable),
            ("9,2,3|3,-1,3|3,2,99999999999999999999|B39/S23", Count),
            ("3,3,2", Backwards),
            ("345/2/4|B2/S/C3|g3b2s|LifeHistory|WireWorld", MultiState),
            ("B2-a/S12|B3/S2ek3|MAPARYXfhZofugWaH7oaIDogBZofuhogOiA", NonTotalistic),
            ("B2/S34H|B2o/S2m34H", Hexagonal),
            ("B4/S34L", Triangular),
            ("B2/S013V", VonNeumann),
            ("R2,C0,M1,S5..9,B6..7,NM", LargerThanLife),
            ("W30", OneDimensional),
            ("B3/S23:K9*,9", KleinBottle),
            ("B3/S23:C9,9", CrossSurface),
            ("B3/S23:S9", Sphere),
            ("B3/S23:T9+1,9", Shifted),
            ("B3/S23:T0,9|B3/S23:P4095,1|B3/S23:Q4", Grid),
        ] {
            texts.split('|').for_each(|text| assert_eq!(respell(text), Err(error), "{text}"));
        }
    }
}
