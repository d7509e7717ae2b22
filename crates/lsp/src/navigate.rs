//! Going to a definition, finding its uses, and the outline.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lsp_types::SymbolKind;
use playsheet_check::{Definition, Role};
use playsheet_source::Span;
use serde_json::{Value, json};

use crate::view::{Cursor, Page, View};
use crate::workspace::{Trial, Workspace, used_path};

pub(crate) fn definition(workspace: &Workspace, cursor: Cursor<'_>) -> Option<Value> {
    let Cursor { view, page, offset } = cursor;
    if let Some((_, definition)) = view.definition_at(cursor.place()) {
        return Some(view.location(definition.span));
    }
    let path = used_path(&page.text.content[page.text.line_at(offset)])?;
    let key = workspace.files.identity(&workspace.files.locate(&page.uri, &path).ok()?);
    Some(view.location(view.page(&key)?.span(0..0)))
}

/// Where a name stands, in terms that hold in every ruleset: its file's key, and its bytes.
pub(crate) type Place = (String, u32, u32);

pub(crate) fn place_of(view: &View, span: Span) -> Place {
    (view.page_of(span.file).key.clone(), span.start, span.end)
}

/// One name, in all the rulesets that share the file which declares it.
pub(crate) struct Uses {
    pub views: Vec<Rc<View>>,
    /// With the page that each is on, and whether it declares the name.
    pub places: BTreeMap<Place, (Page, bool)>,
}

impl Uses {
    pub(crate) fn of(workspace: &Workspace, cursor: Cursor<'_>) -> Option<Self> {
        let (name, definition) = cursor.view.definition_at(cursor.place())?;
        // What a `replace` overrides, in any of these files, has the same uses.
        let own: Vec<_> = cursor.view.pages.iter().map(|page| page.key.as_str()).collect();
        let mut roots = BTreeSet::new();
        if definition.role != Role::Local {
            roots.extend(workspace.find_users(&own));
            roots.extend(own[1..].iter().map(|key| (*key).to_owned()));
        }
        let others = roots.iter().filter_map(|root| workspace.view_from(root, &Trial::new()));
        let mut views: Vec<_> =
            std::iter::once(cursor.view.clone()).chain(others.map(Rc::new)).collect();
        let start = (place_of(cursor.view, name), (cursor.page.clone(), false));
        let mut places = BTreeMap::from([start]);
        let mut known = 0;
        while std::mem::replace(&mut known, places.len()) < places.len() {
            views.iter().for_each(|view| spread(view, &mut places));
        }
        let files: BTreeSet<_> = places.keys().map(|(key, ..)| key).collect();
        views.retain(|view| view.pages.iter().any(|page| files.contains(&page.key)));
        Some(Uses { views, places })
    }
}

/// Adds the places that mean the same in one ruleset as some that are known.
fn spread(view: &View, places: &mut BTreeMap<Place, (Page, bool)>) {
    let references = &view.index.references;
    let meant = places.keys().filter_map(|(key, start, end)| {
        references.get(&Span { file: view.page(key)?.id, start: *start, end: *end })
    });
    let meant: BTreeSet<_> = meant.collect();
    for (&span, at) in references.iter().filter(|(_, at)| meant.contains(at)) {
        let entry = places.entry(place_of(view, span));
        let (_, declares) = entry.or_insert_with(|| (view.page_of(span.file).clone(), false));
        *declares |= view.index.definitions[*at].span == span;
    }
}

pub(crate) fn references(
    workspace: &Workspace,
    cursor: Cursor<'_>,
    with_declaration: bool,
) -> Option<Value> {
    let places = Uses::of(workspace, cursor)?.places.into_iter();
    let wanted = places.filter(|(_, (_, declares))| with_declaration || !declares);
    let locations = wanted.map(|((_, start, end), (page, _))| {
        json!({ "uri": page.uri, "range": page.text.range(start as usize..end as usize) })
    });
    Some(locations.collect())
}

fn symbol_kind(role: Role) -> Option<SymbolKind> {
    Some(match role {
        Role::Type | Role::Die => SymbolKind::ENUM,
        Role::Member => SymbolKind::ENUM_MEMBER,
        Role::Column => SymbolKind::FIELD,
        Role::State => SymbolKind::VARIABLE,
        Role::Constant => SymbolKind::CONSTANT,
        Role::Routine => SymbolKind::FUNCTION,
        Role::Period => SymbolKind::EVENT,
        Role::Section => SymbolKind::NAMESPACE,
        Role::Choice | Role::Local => return None,
    })
}

/// The outline of one file: a tree, or a list for an editor that cannot show one.
pub(crate) fn outline(view: &View, page: &Page, as_tree: bool) -> Value {
    let all = &view.index.definitions;
    let mut children: BTreeMap<Option<usize>, Vec<Value>> = BTreeMap::new();
    // Backward, so that each one's children are ready before it.
    for (at, definition) in all.iter().enumerate().rev().filter(|it| it.1.span.file == page.id) {
        let Definition { name, span, extent, parent, detail, .. } = definition;
        let Some(kind) = symbol_kind(definition.role) else { continue };
        let symbol = if as_tree {
            let own = children.remove(&Some(at)).unwrap_or_default();
            json!({
                "name": name,
                "detail": detail,
                "kind": kind,
                "range": page.range(*extent),
                "selectionRange": page.range(*span),
                "children": in_order(own),
            })
        } else {
            let within = parent.map(|parent| &all[parent].name);
            json!({ "name": name, "kind": kind, "location": view.location(*extent), "containerName": within })
        };
        children.entry(parent.filter(|_| as_tree)).or_default().push(symbol);
    }
    in_order(children.remove(&None).unwrap_or_default())
}

fn in_order(backward: Vec<Value>) -> Value {
    backward.into_iter().rev().collect()
}
