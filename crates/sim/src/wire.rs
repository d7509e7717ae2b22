//! What `playsheet` and a native engine's runner say to each other: lines of whole numbers.
//!
//! Both ends are built from this file, so the form needs no names or versions. serde would do it,
//! but takes longer to compile than most engines.

use std::fmt::Write;
use std::ops::Range;
use std::str::SplitAsciiWhitespace;

use crate::{
    BotKind, CardCount, CardTally, Details, Ending, FaultTally, Games, Histogram, PhaseTally,
    PieceTally, Plan, SideTally, Tally, Timing,
};

/// The one line that a runner reads. It stops early if its input is then closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The value of every option, as the engine reads them.
    pub options: Vec<i64>,
    /// What to play.
    pub plan: Plan,
    /// How many threads play it.
    pub threads: usize,
}

/// A line that a runner writes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// How many games are finished.
    pub finished: u64,
    /// How long it has been playing.
    pub nanoseconds: u128,
    /// In the last line, the tally and the endings.
    pub result: Option<(Tally, Vec<Ending>)>,
}

type Words<'a> = SplitAsciiWhitespace<'a>;

/// A value that can be sent.
pub trait Wire: Sized {
    /// Adds its numbers to a line.
    fn put(&self, line: &mut String);

    /// Takes it from the front of a line.
    fn take(words: &mut Words<'_>) -> Option<Self>;

    /// It alone as a line, with the line's end.
    fn to_line(&self) -> String {
        let mut line = String::new();
        self.put(&mut line);
        line + "\n"
    }

    /// The value, if that is all that the line holds.
    fn from_line(line: &str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        Self::take(&mut words).filter(|_| words.next().is_none())
    }
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Wire for $ty {
            fn put(&self, line: &mut String) {
                write!(line, "{self} ").expect("a string takes any text");
            }

            fn take(words: &mut Words<'_>) -> Option<Self> {
                words.next()?.parse().ok()
            }
        }
    )*};
}

numbers!(u8, u32, u64, u128, usize, i64, i128);

/// Structs go field by field. One with a field that is not listed does not compile.
macro_rules! structs {
    ($($ty:ty { $($field:tt),* })*) => {$(
        impl Wire for $ty {
            fn put(&self, line: &mut String) {
                $(self.$field.put(line);)*
            }

            fn take(words: &mut Words<'_>) -> Option<Self> {
                Some(Self { $($field: Wire::take(words)?),* })
            }
        }
    )*};
}

structs! {
    Request { options, plan, threads }
    Reply { finished, nanoseconds, result }
    Plan { seed, games, bots, detailed, endings }
    Range<u64> { start, end }
    Tally {
        played, sides, score_scale, shared, draws, unfinished, faults, decisions, steps, phases,
        with_prose, details
    }
    SideTally { name, wins, score }
    FaultTally { message, games, first_game }
    PhaseTally { name, games }
    Details { length, phase_starts, cards, pieces }
    Timing { decisions, steps }
    Histogram { buckets, sum, min, max }
    CardTally { deck, name, by_phase }
    CardCount { chosen, resolved, wasted }
    PieceTally { roster, name, survived }
}

/// Other types go as a simpler one.
macro_rules! sent_as {
    ($($ty:ty as $sent:ty: $to:expr, $from:expr;)*) => {$(
        impl Wire for $ty {
            fn put(&self, line: &mut String) {
                let to: fn(&Self) -> $sent = $to;
                to(self).put(line);
            }

            fn take(words: &mut Words<'_>) -> Option<Self> {
                <$sent as Wire>::take(words).and_then($from)
            }
        }
    )*};
}

sent_as! {
    bool as u8: |flag| u8::from(*flag), |number| Some(number != 0);
    String as Vec<u8>: |text| text.clone().into_bytes(), |bytes| String::from_utf8(bytes).ok();
    Games as Vec<Range<u64>>: |games| games.ranges().to_vec(), |ranges| Some(ranges.into());
    BotKind as Option<u32>:
        |bot| match *bot {
            BotKind::Random => None,
            BotKind::Mcts(iterations) => Some(iterations),
        },
        |iterations| Some(iterations.map_or(BotKind::Random, BotKind::Mcts));
    Ending as i64:
        |ending| match *ending {
            Ending::Won(sides) => sides.into(),
            Ending::Draw => 0,
            Ending::Unfinished => -1,
            Ending::Fault => -2,
        },
        |code| match code {
            0 => Some(Ending::Draw),
            -1 => Some(Ending::Unfinished),
            -2 => Some(Ending::Fault),
            sides => sides.try_into().ok().map(Ending::Won),
        };
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, line: &mut String) {
        self.len().put(line);
        self.iter().for_each(|item| item.put(line));
    }

    fn take(words: &mut Words<'_>) -> Option<Self> {
        (0..usize::take(words)?).map(|_| T::take(words)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, line: &mut String) {
        self.is_some().put(line);
        self.iter().for_each(|value| value.put(line));
    }

    fn take(words: &mut Words<'_>) -> Option<Self> {
        if bool::take(words)? { T::take(words).map(Some) } else { Some(None) }
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, line: &mut String) {
        self.0.put(line);
        self.1.put(line);
    }

    fn take(words: &mut Words<'_>) -> Option<Self> {
        Some((A::take(words)?, B::take(words)?))
    }
}
