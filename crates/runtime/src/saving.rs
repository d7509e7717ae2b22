//! serde for the types that have an invariant. Each is saved as its plain values, and built again
//! through its own interface, so that loading cannot make one that is invalid.

use core::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::member::Universe;
use crate::{List, Point, Set};

/// Loads a sequence into a collection that may refuse an item.
struct Filling<C, T> {
    add: fn(&mut C, T) -> bool,
    refusal: &'static str,
}

impl<'de, C: Default, T: Deserialize<'de>> Visitor<'de> for Filling<C, T> {
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<C, A::Error> {
        let mut collection = C::default();
        while let Some(item) = items.next_element()? {
            if !(self.add)(&mut collection, item) {
                return Err(A::Error::custom(self.refusal));
            }
        }
        Ok(collection)
    }
}

impl<U: Universe<Item: Serialize>> Serialize for Set<U> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, U: Universe<Item: Deserialize<'de>>> Deserialize<'de> for Set<U> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let refusal = "a set holds a value that is out of range, or too many copies of one";
        deserializer.deserialize_seq(Filling { add: Self::insert, refusal })
    }
}

impl<T: Serialize, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let refusal = "a list is too long";
        deserializer.deserialize_seq(Filling { add: Self::push, refusal })
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.micrometres().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (x, y) = Deserialize::deserialize(deserializer)?;
        let point = Self::um(x, y);
        if point.micrometres() == (x, y) {
            Ok(point)
        } else {
            Err(D::Error::custom("a point is more than a kilometre away"))
        }
    }
}
