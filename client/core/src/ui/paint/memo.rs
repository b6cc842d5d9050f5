//! Keeping what took long to work out from one frame to the next.

use std::cell::RefCell;
use std::sync::Arc;

/// The last answer, and the question that it was for.
pub(crate) struct Memo<K, V>(RefCell<Option<(K, Arc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The answer for `key`, which is worked out only if `key` is not the last one.
    pub(crate) fn get(&self, key: K, work_out: impl FnOnce(&K) -> V) -> Arc<V> {
        let kept = self.0.take().filter(|(last, _)| *last == key).map(|(_, answer)| answer);
        let answer = kept.unwrap_or_else(|| Arc::new(work_out(&key)));
        self.0.replace(Some((key, answer.clone())));
        answer
    }
}
