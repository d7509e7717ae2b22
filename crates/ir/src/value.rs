//! Values known at compile time, or read back from a game.

/// A value. Its [`Type`](crate::Type) is kept beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    /// `none`. An optional that is present is just its value.
    None,
    /// A flag, number, length or member.
    Scalar(i64),
    /// A point.
    Point(i64, i64),
    /// The elements of a set in rising order, once per copy.
    Set(Vec<i64>),
    /// The items of a list.
    List(Vec<Value>),
    /// A record's case and fields.
    Record(u32, Vec<Value>),
}
