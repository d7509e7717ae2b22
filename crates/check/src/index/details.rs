//! Writes out the type of each name, for those whose declarations could be lowered.

use playsheet_ir::{Field, Type, VarId, VarRole};
use playsheet_source::Span;
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::routine::{Callable, Definition};

/// Inputs in parentheses, if there are any.
fn inputs(each: impl Iterator<Item = String>) -> String {
    let each: Vec<_> = each.collect();
    if each.is_empty() { String::new() } else { format!("({})", each.join(", ")) }
}

impl Checker<'_> {
    /// By the span of the name. Where the compiler's own things borrow a span, the writer's win.
    pub(super) fn details(&self) -> FxHashMap<Span, String> {
        let mut details = FxHashMap::default();
        let field = |it: &Field| self.typed_name(&it.about.name, &it.ty);
        // Ranks come after the cards that borrow their spans.
        for domain in self.program.domains.values() {
            let members = domain.members.iter().map(|it| &it.about);
            details
                .extend(members.map(|it| (it.span, format!("{}: {}", it.name, domain.about.name))));
        }
        for record in self.program.records.values() {
            for case in &record.cases {
                let held = inputs(case.fields.iter().map(field));
                let detail = format!("{}{held}: {}", case.about.name, record.about.name);
                details.insert(case.about.span, detail);
                details.extend(case.fields.iter().map(|it| (it.about.span, field(it))));
            }
        }
        for choice in self.program.choices.values() {
            let held = inputs(choice.fields.iter().map(field));
            details.insert(choice.about.span, format!("{}{held}", choice.about.name));
        }
        for (id, var) in self.program.vars.iter() {
            if self.names.declared_at(&var.about.name) == Some(var.about.span)
                || var.role == VarRole::Column
            {
                details.insert(var.about.span, self.var_detail(id));
            }
        }
        // A roster's or a deck's own variables have its name, and say nothing of its type.
        for domain in self.program.domains.values() {
            if self.names.declared_at(&domain.about.name) == Some(domain.about.span) {
                details.remove(&domain.about.span);
            }
        }
        for (name, definition, callable) in self.routines.lowered() {
            let owners = match definition {
                Definition::Cards(_) => continue,
                Definition::Column(_) => 1,
                _ => 0,
            };
            details.insert(name.span, self.signature(&name.text, callable, owners));
        }
        details
    }

    fn typed_name(&self, name: &str, ty: &Type) -> String {
        format!("{name}: {}", self.type_name(ty))
    }

    fn var_detail(&self, id: VarId) -> String {
        let var = &self.program.vars[id];
        let indices: Vec<_> = var.indices.iter().map(|ty| self.type_name(ty)).collect();
        let name = match (indices.join(", "), var.role == VarRole::Column) {
            (owner, true) => format!("{owner}.{}", var.about.name),
            (indices, _) if indices.is_empty() => var.about.name.clone(),
            (indices, _) => format!("{}[{indices}]", var.about.name),
        };
        match self.piles.get(&id) {
            Some(pile) => format!("{name} of {}", self.type_name(&Type::Member(pile.deck))),
            None if self.capped.contains(&id) && !matches!(var.ty.required(), Type::Length(_)) => {
                self.typed_name(&name, &var.ty) + " capped"
            }
            None => self.typed_name(&name, &var.ty),
        }
    }

    /// A routine's inputs and result, without the first few, which the writer does not give.
    fn signature(&self, name: &str, callable: &Callable, hidden: usize) -> String {
        let params = callable.params.iter().skip(hidden);
        let call = name.to_owned()
            + &inputs(params.map(|it| self.typed_name(&it.name.text, &it.declared.ty)));
        match &callable.result {
            Ok(Some(ty)) => self.typed_name(&call, &self.total_type(ty)),
            _ => call,
        }
    }
}
