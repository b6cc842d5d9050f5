//! What there is to hear.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Cue {
    Wall,
    Paddle,
    Goal,
    Shot,
    Hit,
    Explosion,
    Crash,
    Pickup,
    LevelUp,
    Place,
    Count,
    Go,
    Win,
    GameOver,
    YourTurn,
    Chat,
    Smash,
    Boost,
    Alarm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Tune {
    Bounce,
    Chase,
    Starfield,
    March,
    Drift,
    Brawl,
    Circuit,
    Fuse,
    Sortie,
}
