//! Numbers as people read them, the same in a terminal and on a page.

use crate::statistics::Estimate;

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// `1 game`, `1,000 games`.
pub fn games(count: u64) -> String {
    format!("{} game{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A share. Only what never happened rounds to nothing, and only what always did to all.
pub fn percent(share: f64) -> String {
    match format!("{:.1}%", share * 100.0).as_str() {
        "0.0%" if share > 0.0 => "<0.1%".into(),
        "100.0%" if share < 1.0 => ">99.9%".into(),
        plain => plain.into(),
    }
}

/// How many times something happens in an average game.
pub fn frequency(times: f64) -> String {
    match times {
        0.0 => "0".into(),
        ..0.005 => "<0.01".into(),
        _ => format!("{times:.2}"),
    }
}

/// The interval of a share.
pub fn range(share: Estimate) -> String {
    format!("{:.1}–{:.1}%", share.low * 100.0, share.high * 100.0)
}

/// A change in a share, in percentage points.
pub fn points(change: f64) -> String {
    if change == 0.0 { "0.0".into() } else { format!("{:+.1}", change * 100.0) }
}

/// The interval of a change in a share, in percentage points.
pub fn points_range(change: Estimate) -> String {
    format!("{} to {}", points(change.low), points(change.high))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_hides_nothing_that_happened() {
        let shown = [0.0, 0.0001, 0.256, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0.0%", "<0.1%", "25.6%", ">99.9%", "100.0%"]);
        assert_eq!([999, 1000, 12_003_040].map(grouped), ["999", "1,000", "12,003,040"]);
    }
}
