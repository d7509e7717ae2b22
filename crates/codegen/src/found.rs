//! What writing the rules turns up, for the modules that are written after them.
//!
//! Faults, dice and questions get a variant when code first uses them, so an engine has none that
//! it cannot meet.

use std::collections::HashMap;
use std::hash::Hash;

use playsheet_ir::{Die, FaultId, FunctionId, Span, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::code::{Int, Repr};
use crate::doc::Doc;
use crate::engine::Engine;
use crate::naming::Scope;

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) faults: Variants<(u32, String)>,
    pub(crate) dice: Variants<Die>,
    /// The kinds of value that chance can give, other than whole numbers.
    pub(crate) drawn: Variants<Repr>,
    pub(crate) questions: Vec<Question>,
    /// The number of the question for each function, and each position of an ask in it.
    pub(crate) question_numbers: HashMap<(FunctionId, usize), usize>,
    pub(crate) question_names: Scope,
    /// The methods of the state, once any has been added to those named at the start.
    pub(crate) methods: Option<Scope>,
    pub(crate) pauses: Vec<(FunctionId, Vec<Pause>)>,
    /// Whether any code keeps a point on the field.
    pub(crate) uses_field: bool,
}

/// The variants of an enum, each for a different key.
pub(crate) struct Variants<K> {
    pub(crate) list: Vec<(K, Ident)>,
    positions: HashMap<K, usize>,
    names: Scope,
}

/// One `ask`.
pub(crate) struct Question {
    pub(crate) name: Ident,
    pub(crate) doc: Doc,
    /// The locals that decide what is legal.
    pub(crate) fields: Vec<(Ident, Type)>,
    /// The methods that list the legal actions and test one, by name and in full.
    pub(crate) actions: Ident,
    pub(crate) allows: Ident,
    pub(crate) methods: TokenStream,
    /// Patterns of actions that are secret, each with the choice that the other sides learn.
    pub(crate) secrets: Vec<(TokenStream, Option<TokenStream>)>,
}

/// One place where a function can be resumed.
pub(crate) struct Pause {
    pub(crate) name: Ident,
    pub(crate) doc: Doc,
    /// The locals that live there.
    pub(crate) fields: Vec<(Ident, Type)>,
    pub(crate) kind: PauseKind,
}

pub(crate) enum PauseKind {
    /// At a decision: this question, made from these fields.
    Ask(usize, Vec<Ident>),
    /// In another function, whose place is in the field with this name.
    Call(FunctionId, Ident),
    /// At the end of a step.
    Step,
    /// Where paths meet. A game never rests there.
    Join,
}

impl<K> Default for Variants<K> {
    fn default() -> Self {
        Variants { list: Vec::new(), positions: HashMap::new(), names: Scope::reserving("Number") }
    }
}

impl<K: Clone + Eq + Hash> Variants<K> {
    fn name(&mut self, key: K, text: &str, noun: &str) -> Ident {
        let position = *self.positions.entry(key).or_insert_with_key(|key| {
            self.list.push((key.clone(), self.names.camel(text, noun)));
            self.list.len() - 1
        });
        self.list[position].1.clone()
    }
}

impl Engine<'_> {
    pub(crate) fn fault(&self, id: FaultId) -> TokenStream {
        let fault = &self.program.faults[id];
        self.fault_at(fault.span, &fault.message)
    }

    pub(crate) fn fault_at(&self, span: Span, message: &str) -> TokenStream {
        let line = self.program.sources.line(span);
        let key = (line, message.to_owned());
        let name = self.found.borrow_mut().faults.name(key, &format!("line {line}"), "B");
        let cause = &self.names.own.cause;
        quote!(Fault(#cause::#name))
    }

    pub(crate) fn die(&self, die: &Die) -> TokenStream {
        let name = self.found.borrow_mut().dice.name(die.clone(), &die.name, "Die");
        let ty = &self.names.own.die;
        quote!(#ty::#name)
    }

    /// The variant of `Drawn` for a scalar type, and what it holds.
    pub(crate) fn drawn(&self, ty: &Type) -> (TokenStream, Repr) {
        let repr = Repr::of(ty);
        let text = match &repr {
            Repr::Member(domain) => self.names.domains[*domain].ty.to_string(),
            Repr::Flag => "Flag".into(),
            Repr::Length => "Length".into(),
            Repr::Fixed(_) => "Fraction".into(),
            Repr::Int(_) | Repr::Optional(_) | Repr::Other => {
                return (quote!(Drawn::Number), Repr::Int(Int::I64));
            }
        };
        let name = self.found.borrow_mut().drawn.name(repr.clone(), &text, "Value");
        (quote!(Drawn::#name), repr)
    }

    /// Names one more method of the state.
    pub(crate) fn method(&self, text: &str) -> Ident {
        let methods = &mut self.found.borrow_mut().methods;
        methods.get_or_insert_with(|| self.names.methods.clone()).snake(text, "rule")
    }

    /// The field that points stay on.
    pub(crate) fn field(&self) -> TokenStream {
        if self.program.field.is_none() {
            return quote!(support::Field::BOUNDLESS);
        }
        self.found.borrow_mut().uses_field = true;
        quote!(constants::FIELD)
    }
}

/// How the other sides hear of a secret choice, given what they learn of its name, if they hear.
pub(crate) fn heard(side: &TokenStream, choice: Option<&TokenStream>) -> TokenStream {
    match choice {
        Some(choice) => {
            quote!(story::Heard::As(Event::ChoseInSecret { side: #side, choice: #choice }))
        }
        None => quote!(story::Heard::Not),
    }
}
