//! Renaming, which must never change what the rules mean.
//!
//! No list of reserved words or rules of scope is kept here. The new text is checked, in every
//! ruleset that it touches, and each name must still refer to what it did.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use playsheet_check::Definition;
use playsheet_source::{Span, same_letters};
use serde_json::{Map, Value, json};

use crate::navigate::{Place, Uses, place_of};
use crate::text::Text;
use crate::view::{Cursor, Page, View};
use crate::words::{Kind, is_letter, tokens};
use crate::workspace::{Trial, Workspace};

fn is_name(text: &str) -> bool {
    text.starts_with(|it: char| !it.is_numeric()) && text.chars().all(is_letter)
}

fn subject(cursor: Cursor<'_>) -> Result<(Span, &Definition), String> {
    let found = cursor.view.definition_at(cursor.place()).filter(|(_, it)| is_name(&it.name));
    found.ok_or_else(|| "only a name that the rules declare can be renamed".into())
}

pub(crate) fn prepare(cursor: Cursor<'_>) -> Result<Value, String> {
    let (name, definition) = subject(cursor)?;
    Ok(json!({ "range": cursor.page.range(name), "placeholder": definition.name }))
}

pub(crate) fn rename(
    workspace: &Workspace,
    cursor: Cursor<'_>,
    new: &str,
) -> Result<Value, String> {
    let old = &subject(cursor)?.1.name;
    if !is_name(new) {
        return Err(format!(
            "`{new}` cannot be a name: write letters, digits and `_`, and begin with a letter"
        ));
    }
    let Uses { views, places } = Uses::of(workspace, cursor).ok_or("the file cannot be read")?;
    all_understood(&views, old)?;
    let mut files: BTreeMap<&str, Edits<'_>> = BTreeMap::new();
    for ((key, start, end), (page, _)) in &places {
        files.entry(key).or_insert_with(|| Edits::new(page, new)).add(*start, *end);
    }
    let trial: Trial = files.iter().map(|(key, it)| ((*key).to_owned(), it.applied())).collect();
    for before in &views {
        let after = workspace.view_from(&before.pages[0].key, &trial);
        let after = after.ok_or("the file cannot be read")?;
        same_meaning(before, &after, &files)
            .map_err(|why| format!("`{old}` cannot be renamed to `{new}`: {why}"))?;
    }
    let changes: Map<_, _> = files.values().map(|it| (it.page.uri.clone(), it.json())).collect();
    Ok(json!({ "changes": changes }))
}

/// The replacements in one file, in order.
struct Edits<'p> {
    page: &'p Page,
    new: &'p str,
    /// The start and end of each, and how much the text has grown once it is made.
    all: Vec<(u32, u32, i64)>,
}

impl<'p> Edits<'p> {
    fn new(page: &'p Page, new: &'p str) -> Self {
        Edits { page, new, all: Vec::new() }
    }

    fn add(&mut self, start: u32, end: u32) {
        let grown = self.all.last().map_or(0, |last| last.2);
        self.all.push((start, end, grown + self.new.len() as i64 - i64::from(end - start)));
    }

    /// Where an offset is afterwards.
    fn moved(&self, offset: u32) -> u32 {
        let passed = &self.all[..self.all.partition_point(|&(_, end, _)| end <= offset)];
        (i64::from(offset) + passed.last().map_or(0, |last| last.2)) as u32
    }

    fn applied(&self) -> Arc<Text> {
        let (content, mut text, mut done) = (&self.page.text.content, String::new(), 0);
        for &(start, end, _) in &self.all {
            text.extend([&content[done..start as usize], self.new]);
            done = end as usize;
        }
        Arc::new(Text::new(&(text + &content[done..])))
    }

    fn json(&self) -> Value {
        let edit =
            |it: &(u32, u32, i64)| self.page.text.edit(it.0 as usize..it.1 as usize, self.new);
        json!(self.all.iter().map(edit).collect::<Vec<_>>())
    }
}

/// Refuses if a mistake hides what some word like the old name refers to.
fn all_understood(views: &[Rc<View>], old: &str) -> Result<(), String> {
    let understood: BTreeSet<_> =
        views.iter().flat_map(|it| it.references()).map(|(place, _)| place).collect();
    let is_sound =
        |key: &str| views.iter().any(|it| it.page(key).is_some() && it.errors().count() == 0);
    for (view, page) in views.iter().flat_map(|view| view.pages.iter().map(move |it| (view, it))) {
        if is_sound(&page.key) {
            continue;
        }
        let words = tokens(&page.text.content).filter(|it| it.kind == Kind::Word);
        let mut alike =
            words.filter(|it| same_letters(it.text, old)).map(|it| page.span(it.range()));
        if let Some(word) = alike.find(|word| !understood.contains(&place_of(view, *word))) {
            let place = on_line(view, word);
            return Err(format!("mend the errors first: they hide what `{old}` means {place}"));
        }
    }
    Ok(())
}

fn on_line(view: &View, span: Span) -> String {
    format!("on line {} of {}", view.sources.line(span), view.sources.file(span.file).name)
}

impl View {
    /// Each name, and where it is declared.
    fn references(&self) -> impl Iterator<Item = (Place, Place)> {
        let declared = |at: usize| place_of(self, self.index.definitions[at].span);
        self.index.references.iter().map(move |(&name, &at)| (place_of(self, name), declared(at)))
    }

    fn implied(&self) -> impl Iterator<Item = Place> {
        self.index.implied.iter().map(|&at| place_of(self, self.index.definitions[at].span))
    }
}

fn same_meaning(
    before: &View,
    after: &View,
    files: &BTreeMap<&str, Edits<'_>>,
) -> Result<(), String> {
    let moved = |(key, start, end): Place| match files.get(key.as_str()) {
        Some(edits) => (key, edits.moved(start), edits.moved(end)),
        None => (key, start, end),
    };
    let known: BTreeSet<_> =
        before.errors().map(|it| (it.code, moved(place_of(before, it.span())))).collect();
    let mut errors = after.errors();
    if let Some(new) = errors.find(|it| !known.contains(&(it.code, place_of(after, it.span())))) {
        return Err(format!("{} ({})", new.message, on_line(after, new.span())));
    }
    let expected: BTreeSet<_> = before.references().map(|(a, b)| (moved(a), moved(b))).collect();
    let found: BTreeSet<_> = after.references().collect();
    if let Some(((key, start, end), _)) = expected.symmetric_difference(&found).next() {
        let span = after.page(key).unwrap_or(&after.pages[0]).span(*start as usize..*end as usize);
        let (name, place) = (after.sources.quote(span), on_line(after, span));
        return Err(format!("`{name}` {place} would then mean something else"));
    }
    let implied: BTreeSet<_> = before.implied().map(moved).collect();
    if implied != after.implied().collect() {
        return Err("the language gives one of those names a meaning of its own here".into());
    }
    Ok(())
}
