//! The variables that nothing writes, as functions. rustc makes a table of each `match`.

use std::collections::HashMap;

use playsheet_ir::{Expr, Range, Type, VarId};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::body::{Base, Body, tuple};
use crate::code::Repr;
use crate::doc::Doc;
use crate::engine::{Engine, Home};
use crate::naming::{Scope, column_of, ident};

impl Engine<'_> {
    pub(super) fn constants(&self) -> TokenStream {
        let is_free = |&var: &VarId| match self.plan.homes[var] {
            Home::Constant => column_of(self.program, var).is_none(),
            Home::Derived => true,
            Home::Option | Home::State | Home::Unused => false,
        };
        let functions: Vec<_> =
            self.program.vars.ids().filter(is_free).map(|var| self.constant(var)).collect();
        let field = self.program.field.filter(|_| self.found.borrow().uses_field);
        let field = field.map(|(width, depth)| {
            let (width, depth) = (self.length(width), self.length(depth));
            quote! {
                /// The rectangle that points stay on.
                pub(crate) const FIELD: support::Field = support::Field::new(#width, #depth);
            }
        });
        quote!(#field #(#functions)*)
    }

    /// The function for a constant. That of a column is a public method of its members.
    pub(super) fn constant(&self, id: VarId) -> TokenStream {
        let (var, names, home) =
            (&self.program.vars[id], &self.names.vars[id], self.plan.homes[id]);
        let (doc, ty) = (Doc::of(&var.about).at(self.program, var.about.span), self.ty(&var.ty));
        let constness = (home == Home::Constant && self.is_const(&var.ty)).then(|| quote!(const));
        if home == Home::Constant && column_of(self.program, id).is_some() {
            let (name, body) = (&names.public, self.lookup(id, &[ident("self")], &Base::options()));
            return quote!(#doc #[inline] pub #constness fn #name(self) -> #ty { #body });
        }
        let indices = self.index_names(id);
        let params = indices.iter().zip(&var.indices).map(|(name, ty)| {
            let ty = self.ty(ty);
            quote!(#name: #ty)
        });
        let options = (home == Home::Derived).then(|| quote!(options: &Options));
        let params = options.into_iter().chain(params);
        let (name, body) = (&names.storage, self.lookup(id, &indices, &Base::options()));
        quote!(#doc #[inline] pub(crate) #constness fn #name(#(#params),*) -> #ty { #body })
    }

    /// Whether a `const fn` can make any value of a type.
    fn is_const(&self, ty: &Type) -> bool {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Point | Type::Member(_) => {
                true
            }
            Type::Optional(inner) => self.is_const(inner),
            Type::Set(_) | Type::List(..) => false,
            Type::Record(record) => {
                let cases = &self.program.records[*record].cases;
                cases.iter().flat_map(|case| &case.fields).all(|field| self.is_const(&field.ty))
            }
        }
    }

    /// A name for each index of a variable, which hides nothing in the code that uses them.
    pub(super) fn index_names(&self, var: VarId) -> Vec<Ident> {
        let mut scope = Scope::reserving("f log options state value viewer");
        let name = |index: &Type| match index {
            Type::Member(domain) => {
                scope.snake(&self.names.domains[*domain].ty.to_string(), "index")
            }
            _ => scope.snake("index", "index"),
        };
        self.program.vars[var].indices.iter().map(name).collect()
    }

    /// The first value of the cell with some indices. Cells that start alike share an arm.
    pub(super) fn lookup(&self, id: VarId, indices: &[Ident], base: &Base) -> TokenStream {
        let var = &self.program.vars[id];
        let mut groups: Vec<(usize, Vec<Vec<i64>>)> = Vec::new();
        let mut known: HashMap<&Expr, usize> = HashMap::new();
        for ((at, value), cell) in var.initial.iter().enumerate().zip(self.program.cells(id)) {
            let group = *known.entry(value).or_insert(groups.len());
            if group == groups.len() {
                groups.push((at, Vec::new()));
            }
            groups[group].1.push(cell);
        }
        let value = |at| Body::initial(self, base.clone(), id, at);
        let commonest = groups.iter().enumerate().max_by_key(|(_, (_, cells))| cells.len());
        let Some((commonest, (first, cells))) = commonest else { return value(0) };
        if groups.len() == 1 {
            return value(*first);
        }
        let is_closed = var.indices.iter().all(|ty| matches!(ty, Type::Flag | Type::Member(_)));
        let rest = (!is_closed || cells.len() > 20).then(|| value(*first));
        if rest.is_some() {
            groups.remove(commonest);
        }
        let arms = groups.iter().map(|(at, cells)| {
            let patterns = cells.iter().map(|cell| self.cell_pattern(&var.indices, cell));
            let value = value(*at);
            quote!(#(#patterns)|* => #value,)
        });
        let subjects = indices.iter().zip(&var.indices).map(|(name, ty)| match Repr::of(ty) {
            Repr::Fixed(_) => quote!(#name.units()),
            _ => quote!(#name),
        });
        let (subject, rest) = (tuple(subjects.collect()), rest.map(|value| quote!(_ => #value,)));
        quote!(match #subject { #(#arms)* #rest })
    }

    fn cell_pattern(&self, indices: &[Type], cell: &[i64]) -> TokenStream {
        let patterns = indices.iter().zip(cell).map(|(ty, &value)| match ty {
            Type::Number { .. } => crate::code::number(value),
            _ => self.among(&[Range::only(value)], ty),
        });
        tuple(patterns.collect())
    }
}
