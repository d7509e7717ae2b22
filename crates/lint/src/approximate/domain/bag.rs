//! Sets of sets: how many copies of each element there can be, and how many in all.

use playsheet_ir::{Program, Range, Type};

use super::Ints;
use super::ints::{overlap, widened};

/// How many times a set holds one element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Count {
    pub least: u16,
    pub most: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bag {
    /// The element that the first count is for.
    first: i64,
    counts: Vec<Count>,
    pub size: Range,
}

impl Bag {
    /// Every set of an index type.
    pub(crate) fn any(program: &Program, element: &Type) -> Bag {
        let bounds = program.bounds(element).unwrap_or(Range::new(0, -1));
        let count = |value| Count { least: 0, most: program.copies(element, value) as u16 };
        let size = Range::new(0, program.capacity(element) as i64);
        Bag { first: bounds.min, counts: (bounds.min..=bounds.max).map(count).collect(), size }
    }

    /// The empty set of the same elements.
    pub(crate) fn emptied(&self) -> Bag {
        let counts = vec![Count::default(); self.counts.len()];
        Bag { first: self.first, counts, size: Range::only(0) }
    }

    /// How many different elements its type has.
    pub(crate) fn width(&self) -> usize {
        self.counts.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (i64, Count)> + Clone {
        (self.first..).zip(self.counts.iter().copied())
    }

    pub(crate) fn count(&self, element: i64) -> Count {
        self.position(element).map_or(Count::default(), |at| self.counts[at])
    }

    pub(crate) fn count_mut(&mut self, element: i64) -> Option<&mut Count> {
        self.position(element).map(|at| &mut self.counts[at])
    }

    fn position(&self, element: i64) -> Option<usize> {
        usize::try_from(element.checked_sub(self.first)?).ok().filter(|&at| at < self.counts.len())
    }

    /// The elements that it can hold.
    pub(crate) fn possible(&self) -> Ints {
        self.iter().filter(|(_, count)| count.most > 0).map(|(element, _)| element).collect()
    }

    /// The elements that it must hold.
    pub(crate) fn certain(&self) -> Ints {
        self.iter().filter(|(_, count)| count.least > 0).map(|(element, _)| element).collect()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.counts.iter().all(|count| count.least == count.most)
    }

    /// Makes the counts and the size agree, or gives nothing if no set has them.
    pub(crate) fn settled(mut self) -> Option<Bag> {
        let (mut least, mut most) = (0, 0);
        for count in &self.counts {
            if count.least > count.most {
                return None;
            }
            (least, most) = (least + i64::from(count.least), most + i64::from(count.most));
        }
        self.size = overlap(self.size, Range::new(least, most))?;
        let [room, slack] = [self.size.max - least, most - self.size.min];
        let [room, slack] = [room, slack].map(|it| u16::try_from(it).unwrap_or(u16::MAX));
        for count in &mut self.counts {
            *count = Count {
                least: count.least.max(count.most.saturating_sub(slack)),
                most: count.most.min(count.least.saturating_add(room)),
            };
        }
        Some(self)
    }

    pub(crate) fn with_size(&self, size: Range) -> Option<Bag> {
        Bag { size: overlap(self.size, size)?, ..self.clone() }.settled()
    }

    fn zip(&self, other: &Bag, size: Range, each: impl Fn(Count, Count) -> (u16, u16)) -> Bag {
        let pairs = self.counts.iter().zip(&other.counts).map(|(&a, &b)| each(a, b));
        let counts = pairs.map(|(least, most)| Count { least, most }).collect();
        Bag { first: self.first, counts, size }
    }

    pub(crate) fn join(&self, other: &Bag) -> Bag {
        let size = self.size.join(other.size);
        self.zip(other, size, |a, b| (a.least.min(b.least), a.most.max(b.most)))
    }

    pub(crate) fn meet(&self, other: &Bag) -> Option<Bag> {
        let size = overlap(self.size, other.size)?;
        self.zip(other, size, |a, b| (a.least.max(b.least), a.most.min(b.most))).settled()
    }

    pub(crate) fn covers(&self, other: &Bag) -> bool {
        let covers = |(a, b): (&Count, &Count)| a.least <= b.least && b.most <= a.most;
        self.size.covers(other.size) && self.counts.iter().zip(&other.counts).all(covers)
    }

    /// `full` is [`Bag::any`].
    pub(crate) fn widened(&self, grown: &Bag, full: &Bag, stops: &[i64]) -> Bag {
        let size = widened(self.size, grown.size, full.size, stops);
        let wide = self.zip(grown, size, |old, new| {
            let least = if new.least < old.least { 0 } else { new.least };
            (least, if new.most > old.most { u16::MAX } else { new.most })
        });
        wide.zip(full, size, |wide, full| (wide.least, wide.most.min(full.most)))
    }

    /// The copies of both, as far as there are any. If they are `apart`, there always are.
    pub(crate) fn plus(&self, other: &Bag, full: &Bag, apart: bool) -> Option<Bag> {
        let (a, b) = (self.size, other.size);
        let sum = self.zip(other, Range::new(a.min + b.min, a.max + b.max), |a, b| {
            (a.least.saturating_add(b.least), a.most.saturating_add(b.most))
        });
        let fits =
            apart || sum.counts.iter().zip(&full.counts).all(|(it, all)| it.most <= all.most);
        let size = if fits { sum.size } else { Range::new(a.min.max(b.min), sum.size.max) };
        sum.zip(full, size, |it, all| (it.least.min(all.most), it.most.min(all.most))).settled()
    }

    /// What is left without another. If that is `inside` this one, all of it is taken.
    pub(crate) fn minus(&self, other: &Bag, inside: bool) -> Option<Bag> {
        let pairs = || self.counts.iter().zip(&other.counts);
        let (a, b) = (self.size, other.size);
        let least = if inside || pairs().all(|(a, b)| b.most <= a.least) {
            b.min
        } else {
            pairs().map(|(a, b)| i64::from(a.least.min(b.least))).sum()
        };
        let most = pairs().map(|(a, b)| i64::from(a.most.min(b.most))).sum::<i64>().min(b.max);
        let left =
            |a: Count, b: Count| (a.least.saturating_sub(b.most), a.most.saturating_sub(b.least));
        self.zip(other, Range::new(a.min - most, a.max - least), left).settled()
    }

    pub(crate) fn intersect(&self, other: &Bag) -> Option<Bag> {
        let size = Range::new(0, self.size.max.min(other.size.max));
        self.zip(other, size, |a, b| (a.least.min(b.least), a.most.min(b.most))).settled()
    }

    /// Adds one of some elements so many times, as far as there are copies. The size is left for
    /// the caller to set.
    pub(crate) fn put(&mut self, among: &Ints, times: Count, full: &Bag) {
        let least = if among.exact().is_some() { times.least } else { 0 };
        let last = self.first + self.counts.len() as i64 - 1;
        for element in among.among(&[Range::new(self.first, last)]).iter() {
            let at = (element - self.first) as usize;
            let (count, copies) = (&mut self.counts[at], full.counts[at].most);
            count.least = count.least.saturating_add(least).min(copies);
            count.most = count.most.saturating_add(times.most).min(copies);
        }
    }
}
