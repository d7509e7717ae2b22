//! A file's words without its comments, layout and spelling, to tell whether two files say the same.
//!
//! Files that mean different things must never come out alike. So a line break is kept wherever it
//! ends something, and spaces are dropped except in the one place where they change the meaning.

use playsheet_source::{FileId, Sources};

use crate::plain::{Edit, Names};
use crate::scan::{Kind, Token};
use crate::settled::{Settled, is_ruled_line, is_unit_of};

/// The tokens of a file that parses, one to a line, with `;` between its statements. `names` are
/// those of its ruleset.
pub fn essence(sources: &Sources, file: FileId, names: &Names) -> String {
    let read = crate::read::file(sources, crate::whole(sources, file), names);
    of_edited(&sources.file(file).text, &read.edits, names)
}

pub(crate) fn of_edited(written: &str, edits: &[Edit], names: &Names) -> String {
    Settled::with(written, edits, names, list)
}

fn list(file: &Settled) -> String {
    let mut text = String::new();
    let (mut last, mut ended, mut in_faces) = (None::<&Token>, false, false);
    let lines = file.tokens().chunk_by(|_, next| !next.opens_line);
    for token in lines.filter(|line| !is_ruled_line(line)).flatten() {
        ended |= token.opens_line || token.is(";");
        if token.is(";") {
            continue;
        }
        if let Some(last) = last {
            if ended && !last.is_any(&["{", ","]) && !token.is("}") {
                text.push_str("\n;");
            }
            // `reroll 1-2` names two faces, but `reroll 1 - 2` subtracts.
            let is_face = token.kind != Kind::Mark || token.is_any(&["-", "+", ".."]);
            let is_joined = in_faces && is_face && !ended && last.touches(token);
            in_faces = is_joined || (is_face && last.is_any(&["reroll", "explode", "count"]));
            text.push_str(if is_joined || (is_unit_of(last, token) && !ended) { "" } else { "\n" });
        }
        text.push_str(&file.spelt(token));
        (last, ended) = (Some(token), false);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> String {
        let mut sources = Sources::default();
        let file = sources.add("a", text);
        essence(&sources, file, &Names::default())
    }

    #[test]
    fn comments_and_layout_are_dropped() {
        let spread = "# Why.\n\nsetup {\n    a = 1 +\n      2  # How.\n\n    b = 3\n}\n";
        assert_eq!(of(spread), "setup\n{\na\n=\n1\n+\n2\n;\nb\n=\n3\n}");
        assert_eq!(of("setup { a=1+2; b=3; }"), of(spread));
        assert_eq!(of("cards C {\n|1|nothing\n}"), of("cards C {\n  | 1   | nothing\n}"));
    }

    #[test]
    fn what_changes_the_meaning_is_kept() {
        for (one, other) in [
            ("setup { say \"a # b\" }", "setup { say \"a # c\" }"),
            ("setup { say \"a b\" }", "setup { say \"a  b\" }"),
            ("rule r = roll d6 reroll 1-2", "rule r = roll d6 reroll 1 - 2"),
            ("setup { Fox\nWins }", "setup { Fox Wins }"),
        ] {
            assert_ne!(of(one), of(other));
        }
    }
}
