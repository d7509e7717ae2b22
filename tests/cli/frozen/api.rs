//! The public items of generated crates, as lines that leave out what a caller cannot depend on:
//! modules, the names of parameters, and the paths to types.

use std::collections::BTreeSet;
use std::fs;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Fields, FnArg, ImplItem, Item, Signature, Visibility};

use super::{entries, files, is_blessing, releases};

/// `api/GAME.txt` lists the items of the crate of `rules/GAME.rules`.
#[test]
fn every_public_item_of_an_engine_is_still_there() {
    for (desk, release) in releases() {
        for list in files(&release, "api") {
            let game = list["api/".len()..].strip_suffix(".txt").unwrap();
            desk.run(&format!("build rules/{game}.rules --out engine"), 0);
            let mut now = BTreeSet::new();
            for path in entries(&desk.path("engine/src")) {
                let mut file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
                LastSegments.visit_file_mut(&mut file);
                now.extend(file.items.iter().flat_map(lines));
            }
            let then = desk.read(&list);
            if then.is_empty() {
                assert!(is_blessing(), "{list} is empty");
                let text: String = now.iter().map(|line| format!("{line}\n")).collect();
                fs::write(release.join(&list), text).unwrap();
            }
            let lost: Vec<_> = then.lines().filter(|&line| !now.contains(line)).collect();
            assert!(lost.is_empty(), "{game} has lost {lost:#?}");
        }
    }
}

struct LastSegments;

impl VisitMut for LastSegments {
    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        path.segments = path.segments.last().cloned().into_iter().collect();
        visit_mut::visit_path_mut(self, path);
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn text(tokens: &impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    [(" < ", "<"), (" >", ">"), ("& ", "&"), (" ,", ","), (" ;", ";"), ("- ", "-")]
        .into_iter()
        .fold(spaced, |text, (loose, tight)| text.replace(loose, tight))
}

fn lines(item: &Item) -> Vec<String> {
    match item {
        Item::Fn(it) if is_public(&it.vis) => vec![signature(&it.sig)],
        Item::Type(it) if is_public(&it.vis) => vec![format!("{} = {}", it.ident, text(&it.ty))],
        Item::Struct(it) if is_public(&it.vis) => {
            let public = it.fields.iter().filter(|field| is_public(&field.vis));
            let line = |field| format!("{}.{}", it.ident, typed(field));
            public.map(line).chain([it.ident.to_string()]).collect()
        }
        Item::Enum(it) if is_public(&it.vis) => {
            let line = |variant: &syn::Variant| {
                let fields = variant.fields.iter().map(typed).collect::<Vec<_>>().join(", ");
                match variant.fields {
                    Fields::Unit => format!("{}::{}", it.ident, variant.ident),
                    _ => format!("{}::{}({fields})", it.ident, variant.ident),
                }
            };
            it.variants.iter().map(line).collect()
        }
        Item::Impl(block) if block.trait_.is_none() => {
            let public = block.items.iter().filter_map(|item| match item {
                ImplItem::Fn(it) if is_public(&it.vis) => Some(signature(&it.sig)),
                ImplItem::Const(it) if is_public(&it.vis) => {
                    Some(format!("{}: {}", it.ident, text(&it.ty)))
                }
                _ => None,
            });
            public.map(|line| format!("{}::{line}", text(&block.self_ty))).collect()
        }
        _ => Vec::new(),
    }
}

fn typed(field: &syn::Field) -> String {
    field.ident.iter().map(|name| format!("{name}: ")).chain([text(&field.ty)]).collect()
}

fn signature(signature: &Signature) -> String {
    let inputs = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => text(receiver),
        FnArg::Typed(typed) => text(&typed.ty),
    });
    let inputs = inputs.collect::<Vec<_>>().join(", ");
    format!("{}({inputs}) {}", signature.ident, text(&signature.output)).trim_end().to_owned()
}
