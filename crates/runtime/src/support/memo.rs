//! What an engine keeps only to save work.

use core::hash::{Hash, Hasher};

/// A result that was worked out from the rest of the state, unless that has changed since.
///
/// Whether it is there depends on how a position was come to, so all memos are equal.
#[derive(Clone, Copy, Debug)]
pub struct Memo<T>(pub Option<T>);

impl<T> Default for Memo<T> {
    #[inline]
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Eq for Memo<T> {}

impl<T> PartialEq for Memo<T> {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Hash for Memo<T> {
    #[inline]
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
