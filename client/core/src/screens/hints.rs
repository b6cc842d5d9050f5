//! Saying what a screen's keys do.

use crate::context::Context;
use crate::ui::paint::Hint;
use crate::words::say;

/// Hints from keys and the ends of their messages' ids. An empty key leaves its hint out.
pub(super) fn hints<const N: usize>(context: &Context, hints: [(&str, &str); N]) -> Vec<Hint> {
    let shown = hints.into_iter().filter(|(key, _)| !key.is_empty());
    shown.map(|(key, id)| Hint::new(key, say!(context.words(), format!("hint-{id}")))).collect()
}

/// `key`, for `hints`, if it works just now.
pub(super) fn when(works: bool, key: &str) -> &str {
    if works { key } else { "" }
}
