//! Division as the rules mean it. No divisor is 0.

/// The quotient, rounded toward minus infinity.
#[inline]
pub const fn divide_down(a: i64, b: i64) -> i64 {
    a / b - (a % b != 0 && (a < 0) != (b < 0)) as i64
}

/// The quotient, rounded toward plus infinity.
#[inline]
pub const fn divide_up(a: i64, b: i64) -> i64 {
    a / b + (a % b != 0 && (a < 0) == (b < 0)) as i64
}

/// The nearest quotient, with halves going up.
#[inline]
pub const fn divide_nearest(a: i64, b: i64) -> i64 {
    let left = (a % b).unsigned_abs();
    let short = b.unsigned_abs() - left;
    if (a < 0) == (b < 0) { a / b + (left >= short) as i64 } else { a / b - (left > short) as i64 }
}

/// What is left after dividing by a positive number and rounding down.
#[inline]
pub const fn remainder(a: i64, b: i64) -> i64 {
    a.rem_euclid(b)
}
