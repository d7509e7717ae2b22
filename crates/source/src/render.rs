//! Diagnostics as people read them. miette draws the excerpts.

use std::fmt::{self, Write};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};

use crate::excerpt::{Excerpt, excerpts};
use crate::printable::{clipped, printable};
use crate::{Diagnostic, Severity, Sources, counted, shown};

/// Whether text may hold a terminal's colour codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// It may.
    On,
    /// It may not.
    Off,
}

/// Renders the diagnostics that are [`shown`], each followed by an empty line, and counts the rest.
pub fn render(sources: &Sources, diagnostics: &[Diagnostic], colour: Colour) -> String {
    let theme = match colour {
        Colour::On => GraphicalTheme::unicode(),
        Colour::Off => GraphicalTheme::unicode_nocolor(),
    };
    let shown = shown(diagnostics);
    let mut text = String::new();
    for diagnostic in &shown {
        write_one(&mut text, sources, diagnostic, &theme).expect("excerpts can always be read");
    }
    if shown.len() < diagnostics.len() {
        let rest = counted(diagnostics.len() - shown.len(), "more message");
        text += &format!("{rest} left out: the limit is {} for a ruleset\n\n", shown.len());
    }
    text
}

fn write_one(
    out: &mut String,
    sources: &Sources,
    diagnostic: &Diagnostic,
    theme: &GraphicalTheme,
) -> fmt::Result {
    let style = match diagnostic.severity {
        Severity::Error => theme.styles.error,
        Severity::Warning => theme.styles.warning,
    };
    let kind = format!("{}[{}]", diagnostic.severity.name(), diagnostic.code.name());
    writeln!(out, "{}: {}", style.style(kind), indented(&diagnostic.message, "  "))?;

    let file = sources.file(diagnostic.span().file);
    if file.text.is_empty() {
        writeln!(out, "  file: {}", printable(&file.name))?;
    } else {
        for excerpt in excerpts(sources, diagnostic) {
            write_excerpt(out, &Drawing(excerpt), theme)?;
        }
    }
    if !diagnostic.help.is_empty() {
        let help = indented(&diagnostic.help, "        ");
        writeln!(out, "  {} {help}", theme.styles.help.style("help:"))?;
    }
    writeln!(out)
}

fn indented(words: &str, indent: &str) -> String {
    clipped(words).replace('\n', &format!("\n{indent}"))
}

fn write_excerpt(out: &mut String, drawing: &Drawing, theme: &GraphicalTheme) -> fmt::Result {
    let mut drawn = String::new();
    GraphicalReportHandler::new_themed(theme.clone()).render_report(&mut drawn, drawing)?;
    // miette opens with a line for the message, and closes with the foot of a box.
    let lines: Vec<&str> = drawn.lines().collect();
    lines[1..lines.len() - 1].iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// An excerpt in the form that miette draws: an error with labels and no words of its own.
struct Drawing(Excerpt);

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.labels.fmt(f)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Drawing {}

impl miette::Diagnostic for Drawing {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.0.labels.iter().cloned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Code, FileId, Span};

    fn find(sources: &Sources, file: FileId, needle: &str) -> Span {
        let start = sources.file(file).text.find(needle).unwrap() as u32;
        Span { file, start, end: start + needle.len() as u32 }
    }

    fn error_at(text: &str, needle: &str) -> (Sources, Diagnostic) {
        let mut sources = Sources::default();
        let file = sources.add("a.rules", text);
        let diagnostic = Diagnostic::error(Code::Syntax, find(&sources, file, needle), "wrong");
        (sources, diagnostic)
    }

    #[test]
    fn columns_are_counted_in_characters() {
        let (sources, error) = error_at("one\nÅbö Q\nthree\n", "Q");
        let expected = "\
error[syntax]: wrong
   ╭─[a.rules:2:5]
 2 │ Åbö Q
   ·     ┬
   ·     ╰── here
  help: mend it

";
        assert_eq!(render(&sources, &[error.label("here").help("mend it")], Colour::Off), expected);
    }

    #[test]
    fn near_labels_share_a_box_and_the_mistake_comes_first() {
        let mut sources = Sources::default();
        let (used, root) = (sources.add("b.rules", "X\n"), sources.add("a.rules", "Y\n-\nZ\n"));
        let error = Diagnostic::error(Code::Syntax, find(&sources, root, "Z"), "wrong")
            .also(find(&sources, used, "X"), "")
            .also(find(&sources, root, "Y"), "");
        let expected = "\
error[syntax]: wrong
   ╭─[a.rules:3:1]
 1 │ Y
   · ─
 2 │ -
 3 │ Z
   · ─
   ╭─[b.rules:1:1]
 1 │ X
   · ─

";
        assert_eq!(render(&sources, &[error], Colour::Off), expected);
    }

    #[test]
    fn a_long_line_is_clipped_around_each_label() {
        let filler = "é".repeat(100_000);
        let (sources, error) = error_at(&format!("{filler}Q{filler}R"), "Q");
        let other = find(&sources, error.span().file, "R");
        let error = error.also(other, "there").help(filler);
        let text = render(&sources, &[error], Colour::Off);
        assert!(text.contains("[a.rules:1:100001]") && text.contains("[a.rules:1:200002]"));
        assert!(text.contains("éQé") && text.contains("éR\n"));
        assert!(text.chars().count() < 3000);
    }

    #[test]
    fn escape_codes_never_reach_the_terminal() {
        let (sources, error) = error_at("\u{1b}[2J\u{9b}\u{202e} Q", "Q");
        let error = error.label("\u{1b}[0m").help("\u{7}\r");
        let text = render(&sources, &[error], Colour::Off);
        assert!(text.contains(" 1 │ ␛[2J�� Q\n   ·        ┬\n"), "{text}");
        assert!(text.chars().all(|character| character == '\n' || !character.is_control()));
    }

    #[test]
    fn any_two_spans_can_be_rendered() {
        let mut sources = Sources::default();
        let file = sources.add("a.rules", "é\u{301}\t\n\n界\r");
        let spans = || (0..13).flat_map(|start| (0..13).map(move |end| Span { file, start, end }));
        for (first, second) in spans().zip(spans().cycle().step_by(7)) {
            let error = Diagnostic::error(Code::Syntax, first, "wrong").label("one");
            let text = render(&sources, &[error.also(second, "two")], Colour::On);
            assert!(text.contains("one") && text.contains("two"), "{first:?} {second:?}\n{text}");
        }
    }

    #[test]
    fn a_hundred_are_shown_and_warnings_never_crowd_out_an_error() {
        let (sources, error) = error_at("Q", "Q");
        let mut diagnostics = vec![Diagnostic::warning(Code::Syntax, error.span(), "odd"); 149];
        diagnostics.push(error);
        let text = render(&sources, &diagnostics, Colour::Off);
        assert_eq!(text.matches("warning[").count(), 99);
        assert_eq!(text.matches("error[").count(), 1);
        assert!(text.ends_with("50 more messages left out: the limit is 100 for a ruleset\n\n"));
    }
}
