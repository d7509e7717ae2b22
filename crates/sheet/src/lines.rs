//! Sentences, and lists of them.

use maud::{Markup, html};
use playsheet_ir::sheet::{Line, Text};

/// Words in their three voices.
pub(crate) fn text(text: &Text) -> Markup {
    html! {
        @if !text.lead.is_empty() { i { (broken(&text.lead)) } " " }
        (broken(&text.main))
        @if !text.detail.is_empty() { " " small { (text.detail) } }
    }
}

/// Words with the line breaks that were written in them.
fn broken(words: &str) -> Markup {
    html! { @for (at, line) in words.split('\n').enumerate() { @if at > 0 { br; } (line) } }
}

pub(crate) fn list(lines: &[Line]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ul { @for line in lines {
                li.named[!line.name.is_empty()] {
                    p { @if !line.name.is_empty() { b { (line.name) } " " } (text(&line.text)) }
                    (list(&line.parts))
                }
            } }
        }
    }
}

/// The turn, with its steps numbered as 1, 2, 2.1 and so on, even those inside a loop.
pub(crate) fn sequence(lines: &[Line], prefix: &str, count: &mut usize) -> Markup {
    let mut item = |line: &Line| {
        if !line.is_step {
            return html! { li { p { @if !line.name.is_empty() { b { (line.name) } " " } (text(&line.text)) }
            (sequence(&line.parts, prefix, count)) } };
        }
        *count += 1;
        let number = format!("{prefix}{count}");
        html! { li.step {
            p { span.number { (number) } b { (line.name) } " " (text(&line.text)) }
            (sequence(&line.parts, &format!("{number}."), &mut 0))
        } }
    };
    html! { @if !lines.is_empty() { ul { @for line in lines { (item(line)) } } } }
}

/// About how many lines of one column they fill.
pub(crate) fn height(lines: &[Line]) -> usize {
    lines
        .iter()
        .map(|it| 1 + (it.name.len() + it.text.plain().len()) / 64 + height(&it.parts))
        .sum()
}
