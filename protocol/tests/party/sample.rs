//! A promise is made about a number of cases. With `FULL_SIZE` set, as in `.ci/run`, a test plays them all and is held
//! to the promise itself. Otherwise it plays the first few, and is allowed what chance can add to so few.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) size: u32,
    full: u32,
}

impl Sample {
    pub(crate) fn new(quick: u32, full: u32) -> Self {
        Self { size: if std::env::var_os("FULL_SIZE").is_some() { full } else { quick }, full }
    }

    /// For one of many twists or kinds of team. All of them in full take too long for every change, so they wait for
    /// `FULL_SIZE=variants`.
    pub(crate) fn of_variant(quick: u32, full: u32) -> Self {
        let is_full = std::env::var_os("FULL_SIZE").is_some_and(|which| which == "variants");
        Self { size: if is_full { full } else { quick }, full }
    }

    /// How far this sample's share may be from the full one's `share`: two standard errors of a draw without
    /// replacement. That is nothing at full size, or for a promise of "never".
    pub(crate) fn margin(self, share: f64) -> f64 {
        let (size, full) = (f64::from(self.size), f64::from(self.full));
        2.0 * (share * (1.0 - share) / size * (full - size) / (full - 1.0)).sqrt()
    }

    /// Whether `count` of this sample's cases fit a promise of at most `share` of them all.
    pub(crate) fn allows(self, count: u32, share: f64) -> bool {
        f64::from(count) / f64::from(self.size) <= share + self.margin(share)
    }
}
