//! Works out each module's `use` declarations.
//!
//! The generator names a type of the same crate by its bare name, and anything else by a path from
//! one of the [`ROOTS`]. Such a path is cut to its item and imported, unless that name means
//! something else in the module. So the writer may call a deck `Set` or a rule `within`, and
//! keep the name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Item, parse_quote};

use super::tidy::visit_arguments;
use crate::naming::ident;

/// Each root, where it is, and whether its items read well without it.
const ROOTS: [(&str, &str, bool); 13] = [
    ("convert", "core convert", true),
    ("rt", "playsheet_runtime", true),
    ("support", "playsheet_runtime support", true),
    ("text", "playsheet_runtime support text", true),
    ("parse", "playsheet_runtime support parse", false),
    ("story", "playsheet_runtime support story", false),
    ("cmp", "core cmp", true),
    ("fmt", "core fmt", false),
    ("iter", "core iter", false),
    ("mem", "core mem", false),
    ("constants", "super constants", true),
    ("event", "super event", true),
    ("rules", "super rules", true),
];

/// The methods that the runtime adds to other types, each with its trait.
const EXTENSIONS: [(&str, &str); 3] =
    [("paused", "Pausing"), ("tell", "Tell"), ("tell_some", "Tell")];

/// The name of an item, if it is one that can be imported, and its visibility.
pub(super) fn declared(item: &Item) -> Option<(&Ident, &syn::Visibility)> {
    match item {
        Item::Const(item) => Some((&item.ident, &item.vis)),
        Item::Enum(item) => Some((&item.ident, &item.vis)),
        Item::Fn(item) => Some((&item.sig.ident, &item.vis)),
        Item::Struct(item) => Some((&item.ident, &item.vis)),
        Item::Type(item) => Some((&item.ident, &item.vis)),
        _ => None,
    }
}

pub(super) fn import(modules: &mut [(&'static str, syn::File)]) {
    let mut types = HashMap::new();
    for (module, file) in modules.iter() {
        let items = file.items.iter().filter(|item| !matches!(item, Item::Fn(_) | Item::Const(_)));
        types.extend(items.filter_map(declared).map(|(name, _)| (name.to_string(), *module)));
    }
    for (module, file) in modules {
        let mut bindings = Bindings(HashSet::new());
        bindings.visit_file_mut(file);
        let items = file.items.iter().filter_map(declared).map(|(name, _)| name.to_string());
        let mut importer = Importer {
            module,
            types: &types,
            items: items.collect(),
            bindings: bindings.0,
            generics: Vec::new(),
            imported: HashMap::new(),
            traits: BTreeSet::new(),
        };
        importer.visit_file_mut(file);
        file.items.splice(0..0, importer.declarations());
    }
}

struct Bindings(HashSet<String>);

impl VisitMut for Bindings {
    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        self.0.insert(binding.ident.to_string());
    }
}

struct Importer<'a> {
    module: &'a str,
    /// The module of each type in the crate.
    types: &'a HashMap<String, &'static str>,
    items: HashSet<String>,
    bindings: HashSet<String>,
    /// The type parameters in scope, which may hide types of the writer's.
    generics: Vec<Ident>,
    /// The module that each imported name comes from.
    imported: HashMap<String, String>,
    traits: BTreeSet<&'static str>,
}

impl Importer<'_> {
    /// Imports a name, unless it means something else here.
    fn try_import(&mut self, from: &str, name: &str) -> bool {
        let is_own = from.strip_prefix("super ") == Some(self.module);
        if self.bindings.contains(name) || is_own {
            return is_own && !self.bindings.contains(name);
        }
        !self.items.contains(name)
            && !self.types.contains_key(name)
            && self.imported.entry(name.into()).or_insert_with(|| from.into()) == from
    }

    fn shorten(&mut self, path: &mut syn::Path, (root, from, is_short): (&str, &str, bool)) {
        let rest = path.segments.iter().skip(1);
        if is_short && self.try_import(from, &path.segments[1].ident.to_string()) {
            path.segments = rest.cloned().collect();
            return;
        }
        let start = match from.rsplit_once(' ') {
            _ if root == self.module => "self",
            Some((parent, module)) => {
                self.imported.insert(format!("{module} "), parent.into());
                module
            }
            None => from,
        };
        path.segments[0].ident = ident(start);
    }

    fn declarations(self) -> Vec<Item> {
        let mut groups: BTreeMap<&str, BTreeMap<&str, TokenStream>> = BTreeMap::new();
        for (name, from) in &self.imported {
            let name = name.trim_end();
            groups.entry(from).or_default().insert(name, ident(name).into_token_stream());
        }
        for &name in &self.traits {
            let (group, item) = (groups.entry("playsheet_runtime support"), ident(name));
            group.or_default().insert(name, quote!(#item as _));
        }
        let declaration = |(from, names): (&str, BTreeMap<&str, TokenStream>)| {
            let (from, names) = (from.split(' ').map(ident), names.into_values());
            let names = if names.len() == 1 { quote!(#(#names)*) } else { quote!({ #(#names),* }) };
            parse_quote!(use #(#from::)* #names;)
        };
        groups.into_iter().map(declaration).collect()
    }
}

impl VisitMut for Importer<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let outer = self.generics.len();
        visit_mut::visit_item_mut(self, item);
        self.generics.truncate(outer);
    }

    fn visit_type_param_mut(&mut self, param: &mut syn::TypeParam) {
        self.generics.push(param.ident.clone());
        visit_mut::visit_type_param_mut(self, param);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        visit_mut::visit_path_mut(self, path);
        let first = path.segments[0].ident.to_string();
        if let Some(&root) = ROOTS.iter().find(|(root, ..)| *root == first)
            && path.segments.len() > 1
        {
            self.shorten(path, root);
        } else if let Some(module) = self.types.get(&first).filter(|&&from| from != self.module)
            && !self.generics.contains(&path.segments[0].ident)
        {
            self.imported.insert(first, format!("super {module}"));
        }
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut syn::ExprMethodCall) {
        visit_mut::visit_expr_method_call_mut(self, call);
        if let Some((_, name)) = EXTENSIONS.iter().find(|(method, _)| call.method == method) {
            self.traits.insert(name);
        }
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        // In a script without case, a local may have the name of a type.
        if expr.path.get_ident().is_none_or(|name| !self.bindings.contains(&name.to_string())) {
            visit_mut::visit_expr_path_mut(self, expr);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_arguments(self, call);
    }
}
