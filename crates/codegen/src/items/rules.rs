//! A Rust function for each function of the rules: a method of the state if it needs that.

use playsheet_ir::{FunctionId, FunctionRole, Place, StmtKind};
use proc_macro2::TokenStream;
use quote::quote;

use crate::body::Body;
use crate::doc::Doc;
use crate::engine::{Access, Engine, Failure};

impl Engine<'_> {
    /// The writer's functions and all that need no state; the methods that the compiler made; and
    /// the copies that do not pause.
    pub(super) fn rules(&self) -> [TokenStream; 3] {
        let [mut free, mut written, mut made, mut copies] = [const { Vec::new() }; 4];
        for &id in &self.plan.functions {
            let signature = self.plan.signatures[id];
            let is_exported = signature.is_public && !self.needs_checks(id);
            let doc = if is_exported { self.public_doc(id) } else { self.rule_doc(id) };
            let visibility = if is_exported { quote!(pub) } else { quote!(pub(crate)) };
            // A generic function is compiled by its caller's crate, and can be inlined as it is.
            let inline = if self.only_fills_a_memo(id) {
                // Inlined in a loop, it would be worked out in advance whether needed or not.
                Some(quote!(#[inline(never)]))
            } else {
                (signature.is_at_random || !(signature.chance || signature.log))
                    .then(|| quote!(#[inline]))
            };
            let function = Body::function(self, id);
            let items = match self.program.functions[id].role {
                _ if signature.is_at_random => &mut copies,
                _ if signature.access <= Access::Options => &mut free,
                FunctionRole::Internal | FunctionRole::Script => &mut made,
                FunctionRole::Rule
                | FunctionRole::Action
                | FunctionRole::Table
                | FunctionRole::Chart => &mut written,
            };
            items.push(quote!(#doc #inline #visibility #function));
        }
        let state = &self.names.own.state;
        let written = (!written.is_empty()).then(|| quote!(impl #state { #(#written)* }));
        [
            quote!(#written #(#free)*),
            quote!(impl #state { #(#made)* }),
            quote!(impl #state { #(#copies)* }),
        ]
    }

    fn only_fills_a_memo(&self, id: FunctionId) -> bool {
        let last = self.program.functions[id].body.last().map(|stmt| &stmt.kind);
        matches!(last, Some(StmtKind::Assign(Place::Cell(var, _), value))
            if self.program.memos.contains(var) && value.as_literal().is_none())
    }

    fn rule_doc(&self, id: FunctionId) -> Doc {
        let about = &self.program.functions[id].about;
        Doc::said(about).at(self.program, about.span)
    }

    /// The documentation of a function that callers outside the rules see.
    pub(super) fn public_doc(&self, id: FunctionId) -> Doc {
        let function = &self.program.functions[id];
        let noun = match function.role {
            FunctionRole::Table => "table",
            FunctionRole::Chart => "chart",
            FunctionRole::Rule
            | FunctionRole::Action
            | FunctionRole::Internal
            | FunctionRole::Script => "rule",
        };
        let summary = Doc::new(format!("The {noun} {}.", crate::doc::code(&function.about.name)));
        let doc = Doc::said(&function.about).or(summary).at(self.program, function.about.span);
        match self.plan.signatures[id].failure {
            Failure::Never => doc,
            _ => doc.and("It fails where the rules would end a game with a fault."),
        }
    }
}
