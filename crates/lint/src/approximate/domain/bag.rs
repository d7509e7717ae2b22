//! Sets of sets: the copies that each is sure to hold, those that it may, and how many in all.
//!
//! Each copy of an element has a bit, and an element's copies are taken from its lowest bit up. So
//! most operations go a word at a time, and only elements with several copies need counting.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use playsheet_ir::{Program, Range, Type};
use playsheet_runtime::support::BitString;
use smallvec::{SmallVec, smallvec};

use super::Ints;
use super::ints::{overlap, widened};

type Bits = SmallVec<[u64; 2]>;

/// Where the bits of each element of a type lie.
#[derive(Debug)]
pub(crate) struct Shape {
    /// The lowest element.
    first: i64,
    /// The first bit of each element, and then the number of bits.
    starts: Vec<usize>,
    /// The element that each bit is for, counting from 0.
    owners: Vec<u32>,
    /// Every bit, and those of the elements that have one copy.
    all: Bits,
    single: Bits,
}

#[derive(Clone, Debug)]
pub(crate) struct Bag {
    shape: Rc<Shape>,
    least: Bits,
    most: Bits,
    pub size: Range,
}

impl Shape {
    pub(crate) fn new(program: &Program, element: &Type) -> Shape {
        let bounds = program.bounds(element).unwrap_or(Range::new(0, -1));
        let none: Bits = smallvec![0; (program.capacity(element) as usize).div_ceil(64)];
        let (starts, owners) = (vec![0], Vec::new());
        let mut shape =
            Shape { first: bounds.min, starts, owners, all: none.clone(), single: none };
        for (owner, value) in (0..).zip(bounds.min..=bounds.max) {
            let copies = program.copies(element, value);
            for _ in 0..copies {
                shape.all.put(shape.owners.len(), true);
                shape.single.put(shape.owners.len(), copies == 1);
                shape.owners.push(owner);
            }
            shape.starts.push(shape.owners.len());
        }
        shape
    }

    /// The bits of an element. What is not of the type has none.
    fn bits(&self, element: i64) -> std::ops::Range<usize> {
        let at = element.checked_sub(self.first).and_then(|at| usize::try_from(at).ok());
        at.and_then(|at| self.starts.get(at..at + 2)).map_or(0..0, |ends| ends[0]..ends[1])
    }

    fn count(&self, bits: &Bits, element: i64) -> i64 {
        self.bits(element).take_while(|&bit| bits.bit(bit)).count() as i64
    }

    /// Holds an element so many times, as far as there are copies.
    fn fill(&self, bits: &mut Bits, element: i64, count: i64) {
        (0..).zip(self.bits(element)).for_each(|(copy, bit)| bits.put(bit, copy < count));
    }

    /// The elements that have a bit set, in rising order.
    fn elements(&self, bits: Bits) -> impl Iterator<Item = i64> {
        let set = bits.into_iter().enumerate().flat_map(|(at, mut word)| {
            std::iter::from_fn(move || word.take_first().map(|bit| 64 * at + bit))
        });
        let owners = set.map(|bit| (bit, self.owners[bit] as usize));
        owners
            .filter(|&(bit, owner)| self.starts[owner] == bit)
            .map(|(_, it)| self.first + it as i64)
    }

    /// Adds or takes away the copies of `b`.
    fn shift(&self, a: &Bits, sign: i64, b: &Bits) -> Bits {
        let singles = zip(b, &self.single, |b, single| b & single);
        let mut bits = zip(a, &singles, |a, b| if sign > 0 { a | b } else { a & !b });
        for element in self.elements(zip(b, &self.single, |b, single| b & !single)) {
            self.fill(&mut bits, element, self.count(a, element) + sign * self.count(b, element));
        }
        bits
    }
}

fn zip(a: &Bits, b: &Bits, each: impl Fn(u64, u64) -> u64) -> Bits {
    a.iter().zip(b).map(|(&a, &b)| each(a, b)).collect()
}

fn ones(bits: &Bits) -> i64 {
    bits.count() as i64
}

fn is_within(inner: &Bits, outer: &Bits) -> bool {
    inner.iter().zip(outer).all(|(inner, outer)| inner & !outer == 0)
}

impl Bag {
    /// Every set of a shape.
    pub(crate) fn any(shape: &Rc<Shape>) -> Bag {
        let size = Range::new(0, shape.owners.len() as i64);
        Bag { most: shape.all.clone(), size, ..Bag::empty(shape) }
    }

    pub(crate) fn empty(shape: &Rc<Shape>) -> Bag {
        let none: Bits = smallvec![0; shape.all.len()];
        Bag { shape: shape.clone(), least: none.clone(), most: none, size: Range::only(0) }
    }

    fn with(&self, least: Bits, most: Bits, size: Range) -> Bag {
        Bag { shape: self.shape.clone(), least, most, size }
    }

    pub(crate) fn words(&self) -> usize {
        self.most.len()
    }

    /// Each element that it can hold, and how many times.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (i64, Range)> {
        self.shape.elements(self.most.clone()).map(|element| (element, self.count(element)))
    }

    pub(crate) fn count(&self, element: i64) -> Range {
        Range::new(self.shape.count(&self.least, element), self.shape.count(&self.most, element))
    }

    /// Those that hold an element one of some numbers of times.
    pub(crate) fn with_count(&self, element: i64, count: Range) -> Option<Bag> {
        let (mut bag, count) = (self.clone(), overlap(self.count(element), count)?);
        self.shape.fill(&mut bag.least, element, count.min);
        self.shape.fill(&mut bag.most, element, count.max);
        bag.settled()
    }

    pub(crate) fn with_size(&self, size: Range) -> Option<Bag> {
        Bag { size: overlap(self.size, size)?, ..self.clone() }.settled()
    }

    /// The elements that it can hold.
    pub(crate) fn possible(&self) -> Ints {
        self.shape.elements(self.most.clone()).collect()
    }

    /// The elements that it must hold.
    pub(crate) fn certain(&self) -> Ints {
        self.shape.elements(self.least.clone()).collect()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.least == self.most
    }

    /// Makes the copies and the size agree, or gives nothing if no set has them.
    pub(crate) fn settled(mut self) -> Option<Bag> {
        let (least, most) = (ones(&self.least), ones(&self.most));
        self.size = overlap(self.size, Range::new(least, most))?;
        if !is_within(&self.least, &self.most) {
            return None;
        } else if self.size.max == least {
            self.most = self.least.clone();
        } else if self.size.min == most {
            self.least = self.most.clone();
        }
        Some(self)
    }

    pub(crate) fn join(&self, other: &Bag) -> Bag {
        let least = zip(&self.least, &other.least, |a, b| a & b);
        self.with(least, zip(&self.most, &other.most, |a, b| a | b), self.size.join(other.size))
    }

    pub(crate) fn meet(&self, other: &Bag) -> Option<Bag> {
        let (least, size) =
            (zip(&self.least, &other.least, |a, b| a | b), overlap(self.size, other.size)?);
        self.with(least, zip(&self.most, &other.most, |a, b| a & b), size).settled()
    }

    pub(crate) fn covers(&self, other: &Bag) -> bool {
        self.size.covers(other.size)
            && is_within(&self.least, &other.least)
            && is_within(&other.most, &self.most)
    }

    /// An element whose count has moved may have any, and the size goes on to a stop.
    pub(crate) fn widened(&self, grown: &Bag, stops: &[i64]) -> Bag {
        let (shape, mut wide) = (&self.shape, grown.clone());
        wide.size = widened(self.size, grown.size, Range::new(0, shape.owners.len() as i64), stops);
        for element in
            shape.elements(zip(&grown.most, &shape.single, |most, single| most & !single))
        {
            let (old, new) = (self.count(element), grown.count(element));
            shape.fill(&mut wide.least, element, if new.min < old.min { 0 } else { new.min });
            shape.fill(&mut wide.most, element, if new.max > old.max { i64::MAX } else { new.max });
        }
        wide
    }

    /// Every set that holds all that one of these does.
    pub(crate) fn or_more(&self) -> Bag {
        let any = Bag::any(&self.shape);
        self.with(self.least.clone(), any.most, Range::new(self.size.min, any.size.max))
    }

    /// Every set that holds no more than one of these does.
    pub(crate) fn or_less(&self) -> Bag {
        self.with(Bag::empty(&self.shape).least, self.most.clone(), Range::new(0, self.size.max))
    }

    /// The copies that it lacks.
    pub(crate) fn complement(&self) -> Option<Bag> {
        let all = &self.shape.all;
        self.with(all.clone(), all.clone(), Range::only(ones(all))).minus(self, true)
    }

    /// The copies of both, as far as there are any. If they are `apart`, there always are.
    pub(crate) fn plus(&self, other: &Bag, apart: bool) -> Option<Bag> {
        let (a, b, most) = (self.size, other.size, self.shape.shift(&self.most, 1, &other.most));
        let fits = apart || ones(&most) == ones(&self.most) + ones(&other.most);
        let size = Range::new(if fits { a.min + b.min } else { a.min.max(b.min) }, a.max + b.max);
        self.with(self.shape.shift(&self.least, 1, &other.least), most, size).settled()
    }

    /// What is left without another. If that is `inside` this one, all of it is taken.
    pub(crate) fn minus(&self, other: &Bag, inside: bool) -> Option<Bag> {
        let shared = |a, b| ones(&zip(a, b, |a, b| a & b));
        let is_inside = inside || is_within(&other.most, &self.least);
        let least = if is_inside { other.size.min } else { shared(&self.least, &other.least) };
        let most = shared(&self.most, &other.most).min(other.size.max);
        let size = Range::new(self.size.min - most, self.size.max - least);
        let left = |a, b| self.shape.shift(a, -1, b);
        self.with(left(&self.least, &other.most), left(&self.most, &other.least), size).settled()
    }

    pub(crate) fn intersect(&self, other: &Bag) -> Option<Bag> {
        let [least, most] = [(&self.least, &other.least), (&self.most, &other.most)]
            .map(|(a, b)| zip(a, b, |a, b| a & b));
        self.with(least, most, Range::new(0, self.size.max.min(other.size.max))).settled()
    }

    /// Adds one of some elements so many times, as far as there are copies. The size is left for
    /// the caller to set.
    pub(crate) fn put(&mut self, among: &Ints, times: Range) {
        let Bag { shape, least, most, .. } = self;
        let surely = if among.exact().is_some() { times.min } else { 0 };
        let elements = Range::new(shape.first, shape.first + shape.starts.len() as i64 - 2);
        for element in among.among(&[elements]).iter() {
            for (bits, more) in [(&mut *least, surely), (&mut *most, times.max)] {
                let count = shape.count(bits, element).saturating_add(more);
                shape.fill(bits, element, count);
            }
        }
    }
}

impl Eq for Bag {}

impl PartialEq for Bag {
    fn eq(&self, other: &Bag) -> bool {
        Rc::ptr_eq(&self.shape, &other.shape)
            && (self.size, &self.least, &self.most) == (other.size, &other.least, &other.most)
    }
}

impl Hash for Bag {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.least, &self.most).hash(state);
    }
}
