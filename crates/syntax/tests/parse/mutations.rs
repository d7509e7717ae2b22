//! Half-typed and mangled text.

use crate::{SAMPLE, parse};

const INSERTS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "|",
    "\n",
    ",",
    ";",
    ":",
    "=",
    "-",
    "+",
    ".",
    "\\",
    "#",
    "“",
    "é",
    "”",
    "–",
    "≠",
    "″",
    "\u{a0}",
    " Draw ",
    " ASK ",
    "2,5",
    "\0",
    "\r",
    " if ",
    " else ",
    " roll ",
    " 2d6\" ",
    " assumed \"a\" ",
    " allow a-b \"c\" ",
    "\nrule ",
    "/*",
    "'",
];

/// A linear congruential generator, which is random enough to pick places in a text.
struct Picker(u64);

impl Picker {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn place(&mut self, text: &str) -> usize {
        text.floor_char_boundary(self.below(text.len() + 1))
    }

    fn mangle(&mut self, text: &mut String) {
        let at = self.place(text);
        let end = text.floor_char_boundary(at + 1 + self.below(8));
        match self.below(8) {
            0 => text.truncate(at),
            1..=3 => text.replace_range(at..end, ""),
            _ => text.insert_str(at, INSERTS[self.below(INSERTS.len())]),
        }
    }
}

fn survives(text: &str) {
    let parsed = parse(text);
    for error in &parsed.errors {
        assert!(!error.help.is_empty(), "{error:?} in {text:?}");
        for label in &error.labels {
            let range = label.span.start as usize..label.span.end as usize;
            assert!(text.get(range).is_some(), "{error:?} in {text:?}");
        }
    }
    // Later stages keep quiet about what is broken, so it must never go unreported.
    let tree = format!("{:?}", parsed.file);
    let is_broken = tree.contains("Broken") || tree.contains("broken: true");
    assert!(!is_broken || !parsed.errors.is_empty(), "silently broken: {text:?}");
    let formatted = playsheet_syntax::format(text);
    assert!(formatted.is_some() || !parsed.errors.is_empty(), "not formatted: {text:?}");
    let again = formatted.as_deref().and_then(playsheet_syntax::format);
    assert_eq!(again, formatted, "from {text:?}");
    // However bad the rest, the file is never given up as a whole.
    let kept = parse(&format!("format 1\n\n;{text}")).file.decls.len();
    assert!(kept > 0, "nothing is left of {text:?}");
}

#[test]
fn mangled_text_gets_a_tree_and_sound_diagnostics() {
    let paragraphs: Vec<&str> = SAMPLE.split("\n\n").collect();
    let mut picker = Picker(1);
    for _ in 0..1_500 {
        let mut text = paragraphs[picker.below(paragraphs.len())].to_owned();
        for _ in 0..=picker.below(4) {
            picker.mangle(&mut text);
        }
        survives(&text);
    }
}
