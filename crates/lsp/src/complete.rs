//! Completion. The names come from the checker, which is shown the file with a stand-in at the
//! cursor, and so offers exactly what it would accept there.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lsp_types::{CompletionItem, CompletionItemKind as Icon, CompletionTextEdit, Documentation};
use playsheet_check::{Definition, Index, Role};
use playsheet_source::Span;

use crate::mend::{open_brackets, with_cursor};
use crate::text::Text;
use crate::view::Cursor;
use crate::words::{Kind, Token, tokens, word_at};
use crate::workspace::{Trial, Workspace};

const VALUE_WORDS: &str = "yes no none not if roll draw random the those any all each";
/// The words that can follow a value, or a part of a declaration.
const JOINING_WORDS: &str = "is in not and or else then where with least most ties first round up \
    down nearest mod by to from of toward away stopping within until while times wins win count \
    keep highest lowest reroll explode sorted empty capped seen holds when for next otherwise \
    secretly together assumed allow";

pub(crate) fn completions(workspace: &Workspace, cursor: Cursor<'_>) -> Vec<CompletionItem> {
    let Cursor { view, page, offset } = cursor;
    let content = &page.text.content;
    let word = word_at(content, offset);
    let before = &content[page.text.line_at(offset).start..word.start];
    let last = tokens(before).last();
    let is_prose = |it: Token<'_>| matches!(it.kind, Kind::Comment | Kind::Prose { cut_off: true });
    if last.is_some_and(is_prose) || before.ends_with("..") {
        return Vec::new();
    }
    let after_dot = last.is_some_and(|it| it.is("."));
    let open = open_brackets(&content[..word.start]);
    let mut items = Vec::new();
    let opens = last.is_none_or(|it| it.is(";{|") || it.text == "replace");
    if opens && open.last().is_none_or(|it| it.bracket.is("{")) {
        let within = open.last().map(|it| it.after.to_lowercase());
        let forms = playsheet_syntax::openings(within.as_deref());
        items.extend(forms.map(|(word, form)| item(word, Icon::KEYWORD, "", form)));
    }
    if !(opens && open.is_empty()) {
        let text = Arc::new(Text::new(&with_cursor(&page.text, word.clone())));
        let trial = Trial::from([(page.key.clone(), text)]);
        let Some(mended) = workspace.view_from(&view.pages[0].key, &trial) else { return items };
        let place = mended.page(&page.key).unwrap_or(page).span(word.start..word.start);
        let words = match &mended.index.candidates {
            _ if after_dot => "",
            Some(_) if mended.index.wants_value => VALUE_WORDS,
            Some(_) => "",
            None => JOINING_WORDS,
        };
        let names = names(&mended.index, place, after_dot);
        let words = words.split_whitespace().map(|word| item(word, Icon::KEYWORD, "", ""));
        items = names.into_iter().chain(items).chain(words).collect();
    }
    let mut seen = HashSet::new();
    items.retain(|it| !it.label.contains(Index::CURSOR) && seen.insert(it.label.clone()));
    for (rank, item) in items.iter_mut().enumerate() {
        item.sort_text = Some(format!("{rank:05}"));
        let edit = page.text.edit(word.start..offset, &item.label);
        item.text_edit = Some(CompletionTextEdit::Edit(edit));
    }
    items
}

/// The names that fit at a place, or else all that might.
fn names(index: &Index, place: Span, after_dot: bool) -> Vec<CompletionItem> {
    let is_top = |it: &&Definition| it.parent.is_none() && it.role != Role::Local;
    let tops = index.definitions.iter().filter(is_top).map(|it| it.extent);
    let start = tops.filter(|it| it.file == place.file && *it < place).max().unwrap_or_default();
    let visible = index.definitions.iter().filter(|it| match it.role {
        Role::Local => (start..place).contains(&it.span),
        Role::Column => after_dot,
        role => role != Role::Section,
    });
    let described = |it: &Definition| item(&it.name, icon(it.role), &it.detail, &it.doc);
    let Some(candidates) = &index.candidates else {
        return visible
            .filter(|it| after_dot == (it.role == Role::Column))
            .map(described)
            .collect();
    };
    // Locals come last, so the nearest of them wins. After a dot none can be meant.
    let fitting = visible.clone().filter(|it| !after_dot || it.role != Role::Local);
    let mut by_name: HashMap<&str, Vec<&Definition>> = HashMap::new();
    fitting.for_each(|it| by_name.entry(&it.name).or_default().push(it));
    let candidate = |name: &String| match by_name.get(name.as_str()).map(Vec::as_slice) {
        Some([only]) => described(only),
        Some([.., last]) if last.role == Role::Local => described(last),
        Some([first, ..]) => item(name, icon(first.role), "", ""),
        _ if after_dot || name.ends_with(':') => item(name, Icon::FIELD, "", ""),
        _ if name.starts_with(char::is_lowercase) => item(name, Icon::FUNCTION, "built in", ""),
        _ => item(name, Icon::VALUE, "", ""),
    };
    let members =
        visible.filter(|it| index.wants_value && matches!(it.role, Role::Member | Role::Period));
    candidates.iter().map(candidate).chain(members.map(described)).collect()
}

fn icon(role: Role) -> Icon {
    match role {
        Role::Type | Role::Die => Icon::ENUM,
        Role::Member => Icon::ENUM_MEMBER,
        Role::Column => Icon::FIELD,
        Role::State | Role::Local => Icon::VARIABLE,
        Role::Constant => Icon::CONSTANT,
        Role::Routine => Icon::FUNCTION,
        Role::Period | Role::Choice | Role::Section => Icon::EVENT,
    }
}

fn item(label: &str, icon: Icon, detail: &str, doc: &str) -> CompletionItem {
    let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    CompletionItem {
        label: label.to_owned(),
        kind: Some(icon),
        detail: given(detail),
        documentation: given(doc).map(Documentation::String),
        ..CompletionItem::default()
    }
}
