//! Rows for a spreadsheet, in which a stranger's text stays text.

/// One row, without its line end.
pub(crate) fn line(cells: &[String]) -> String {
    cells.iter().map(|text| cell(text)).collect::<Vec<_>>().join(",")
}

/// A spreadsheet would run `=…` as a formula, and take `1:2` for a time and `0305` for 305. An
/// apostrophe stops all three.
fn cell(text: &str) -> String {
    let is_safe = match text.chars().next() {
        Some(first) if first.is_alphabetic() || "([".contains(first) => true,
        Some(_) => is_amount(text),
        None => true,
    };
    let text = if is_safe { text.to_owned() } else { format!("'{text}") };
    if text.contains([',', '"', ';', '\t', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// Whether text is a plain number, or a length that is not negative.
fn is_amount(text: &str) -> bool {
    let length = ["\"", "cm", "mm"].iter().find_map(|unit| text.strip_suffix(unit));
    let number = length.or(text.strip_prefix('-')).unwrap_or(text);
    let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    is_digits(whole) && is_digits(decimals) && (whole == "0" || !whole.starts_with('0'))
}
