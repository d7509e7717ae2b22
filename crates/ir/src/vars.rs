//! Sets of variables.
//!
//! Each function has its own sets, which take in those of all that it calls. In a large game a
//! thousand functions may each reach a thousand variables, so they are joined 64 at a time.

use crate::{Id, VarId};

/// Some variables, in rising order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Vars {
    /// The words of a string of bits that are not 0, each after its position.
    words: Vec<(usize, u64)>,
}

impl Vars {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether a variable is among them.
    pub fn contains(&self, var: VarId) -> bool {
        let found = self.find(var.index() / 64);
        found.is_ok_and(|at| self.words[at].1 >> (var.index() % 64) & 1 == 1)
    }

    /// Adds a variable.
    pub fn insert(&mut self, var: VarId) {
        let (position, bit) = (var.index() / 64, 1 << (var.index() % 64));
        match self.find(position) {
            Ok(at) => self.words[at].1 |= bit,
            Err(at) => self.words.insert(at, (position, bit)),
        }
    }

    /// Adds all of another set.
    pub fn include(&mut self, other: &Vars) {
        let mut next = 0;
        for &(position, bits) in &other.words {
            next += self.words[next..].iter().take_while(|word| word.0 < position).count();
            match self.words.get_mut(next) {
                Some(word) if word.0 == position => word.1 |= bits,
                Some(_) | None => self.words.insert(next, (position, bits)),
            }
        }
    }

    /// Each variable.
    pub fn iter(&self) -> impl Iterator<Item = VarId> {
        self.words.iter().flat_map(|&(position, mut bits)| {
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(VarId::new(position * 64 + lowest))
            })
        })
    }

    fn find(&self, position: usize) -> Result<usize, usize> {
        self.words.binary_search_by_key(&position, |word| word.0)
    }
}

impl Extend<VarId> for Vars {
    fn extend<T: IntoIterator<Item = VarId>>(&mut self, vars: T) {
        vars.into_iter().for_each(|var| self.insert(var));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(indices: &[usize]) -> Vars {
        let mut vars = Vars::default();
        vars.extend(indices.iter().copied().map(VarId::new));
        vars
    }

    #[test]
    fn sets_are_joined_across_their_words() {
        let mut vars = of(&[700, 63, 64, 300]);
        vars.include(&of(&[0, 65, 200, 300, 701, 999]));
        let all: Vec<_> = vars.iter().map(VarId::index).collect();
        assert_eq!(all, [0, 63, 64, 65, 200, 300, 700, 701, 999]);
        assert!((0..1100).all(|index| vars.contains(VarId::new(index)) == all.contains(&index)));
    }
}
