//! Syntax trees as text.

/// Formats a file, with the blank lines between items that the formatter leaves out.
pub(crate) fn print(file: &syn::File) -> String {
    let text = prettyplease::unparse(file);
    let mut spaced = String::with_capacity(text.len());
    let (mut previous, mut in_head) = ("", false);
    for line in text.lines() {
        // The inner attributes that open a file or a module are set apart from its items.
        let is_inner = line.trim_start().starts_with("#![");
        let leaves_head = in_head && previous.ends_with(']') && !is_inner;
        in_head = is_inner || (in_head && !leaves_head);
        if leaves_head || is_gap(previous, line) {
            spaced.push('\n');
        }
        spaced.extend([line, "\n"]);
        previous = line;
    }
    spaced
}

fn is_gap(previous: &str, line: &str) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (is_level, previous, line) =
        (indent(previous) == indent(line), previous.trim(), line.trim());
    let starts = |line: &str, words: &[&str]| words.iter().any(|word| line.starts_with(word));
    if previous.starts_with("//!") {
        return !line.starts_with("//!");
    }
    if line.starts_with("use ") {
        return previous.starts_with("use ") && origin(previous) != origin(line);
    }
    let opens_item = ["///", "#[", "fn ", "impl ", "impl<", "pub ", "pub(crate) ", "enum ", "mod "];
    let is_listed =
        [previous, line].iter().all(|line| line.ends_with(';') && !line.contains(" = "));
    let is_listed = is_listed && (starts(previous, &["mod "]) == starts(line, &["mod "]));
    let is_export = line.starts_with("pub use") && !previous.starts_with("mod ");
    let ends_item = previous.ends_with(['}', ';']) && !previous.starts_with("//");
    is_level && ends_item && starts(line, &opens_item) && !is_listed && !is_export
}

/// The crate that a `use` reaches into.
fn origin(declaration: &str) -> Option<&str> {
    declaration.split("::").next()
}
