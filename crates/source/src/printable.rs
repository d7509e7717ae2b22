//! A stranger's text, made safe for a terminal.

/// Replaces each character that would steer a terminal or reorder a line with a visible one.
/// Tabs and line ends stay.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let visible = |character: char| match character {
        '\t' | '\n' => Some(character),
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(character),
    };
    text.chars()
        .map(|character| visible(character).unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

/// [`printable`] words that may quote a name of any length, without their middle if they are long.
pub(crate) fn clipped(words: &str) -> String {
    const EACH_END: usize = 800;
    let head = words.char_indices().nth(EACH_END).map(|(at, _)| at);
    let tail = words.char_indices().nth_back(EACH_END).map(|(at, _)| at);
    match head.zip(tail) {
        Some((head, tail)) if head < tail => {
            printable(&format!("{}…{}", &words[..head], &words[tail..]))
        }
        _ => printable(words),
    }
}
