//! Calls: by the writer's sentence with its inputs filled in, or else by name.
//!
//! An input that a sentence leaves out is added after it, or two cards that differ would read alike.
//! A roll or a pick is made once, so its words may stand only once, and only for one thing.

use playsheet_ir::Type;
use playsheet_syntax::ast::{self, Arg, Decl, DeclKind, Expr, ExprKind, Part, Sentence, Signature};

use super::english::{capital, denied, is_adjective, is_noun, listed, plural, possession, words};
use super::sentences::{mentions, repeats};
use super::writer::{Scope, Writer};

/// A sentence can name an input twice, and other rules that do, so its length could double at each
/// level. Past these limits a call is given by its name.
const MOST_EXPANSIONS: usize = 16;
const LONGEST_INPUT: usize = 400;

pub(super) fn signature(decl: &Decl) -> Option<&Signature> {
    match &decl.kind {
        DeclKind::Rule(ast::Rule { signature, .. })
        | DeclKind::Action(ast::Action { signature, .. })
        | DeclKind::Table(ast::Table { signature, .. })
        | DeclKind::Modifiers(ast::Modifiers { signature, .. })
        | DeclKind::Priorities(ast::Priorities { signature, .. }) => Some(signature),
        _ => None,
    }
}

/// A chart's heading: its sentence if that has no values in it, or else its name.
pub(super) fn heading(signature: &Signature) -> String {
    match signature.sentence.as_ref().map(|it| &it.parts[..]) {
        Some([Part::Words(words)]) => capital(words),
        _ => capital(&words(&signature.name.text)),
    }
}

/// A call whose inputs have been put into words.
pub(super) struct Call<'a> {
    pub name: String,
    pub decl: Option<&'a Decl>,
    pub inputs: Vec<Input>,
}

pub(super) struct Input {
    pub name: String,
    pub words: String,
    pub ty: Option<Type>,
    /// Whether to say it again would be to roll, pick or ask again.
    pub is_unrepeatable: bool,
}

impl Input {
    /// Whether its words say what it is for, with no name before them.
    fn is_evident(&self) -> bool {
        let named = words(&self.name);
        let is_figure = matches!(self.ty, Some(Type::Number { .. }));
        if self.name.chars().count() <= 2 {
            return !is_figure || self.words == "the number";
        }
        self.words.contains(&named)
            || matches!(self.ty, Some(Type::Member(_) | Type::Set(_) | Type::Point))
    }

    fn named(&self) -> String {
        match words(&self.name) {
            name if self.words.trim_matches(['“', '”']) == name => self.words.clone(),
            name if self.words.strip_prefix("the ") == Some(&name) => self.words.clone(),
            name if name.chars().count() == 1 && self.ty != Some(Type::Flag) => {
                format!("number: {}", self.words)
            }
            name => format!("{name}: {}", self.words),
        }
    }
}

impl Call<'_> {
    fn sentence(&self) -> Option<&Sentence> {
        self.decl.and_then(signature)?.sentence.as_ref()
    }

    /// ` for the unit and the hex (dice: 2)`, or nothing.
    pub(super) fn particulars(&self) -> String {
        let is_subject = |it: &&Input| it.is_evident() && it.ty != Some(Type::Flag);
        let (subjects, others): (Vec<_>, Vec<_>) = self.inputs.iter().partition(is_subject);
        let subjects: Vec<_> = subjects.iter().map(|it| it.words.clone()).collect();
        let others: Vec<_> = others.iter().map(|it| it.named()).collect();
        let mut text = String::new();
        if !subjects.is_empty() {
            text += &format!(" for {}", listed(&subjects, "and"));
        }
        if !others.is_empty() {
            text += &format!(" ({})", others.join("; "));
        }
        text
    }
}

impl<'a> Writer<'_, 'a> {
    /// Puts the inputs of a call into words, and matches them with the names that it declares.
    pub(super) fn filled(&mut self, callee: &Expr, args: &[Arg]) -> Call<'a> {
        let mut inputs = Vec::new();
        let name = match &callee.kind {
            ExprKind::Field(owner, column) => {
                let (words, ty) = (self.operand(owner), self.ty(owner));
                inputs.push(Input { name: String::new(), words, ty, is_unrepeatable: false });
                column.text.clone()
            }
            _ => self.source(callee.span).to_owned(),
        };
        let decl = self.decl(callee);
        let params = decl.and_then(signature).map_or(&[][..], |it| &it.params);
        for (position, arg) in args.iter().enumerate() {
            let name = arg.name.as_ref().or(params.get(position).map(|it| &it.name));
            let (words, ty) = match (&arg.each, &arg.value.kind) {
                (None, ExprKind::Binary(..) | ExprKind::If(..))
                    if self.ty(&arg.value) == Some(Type::Flag) =>
                {
                    (self.value(&arg.value), Some(Type::Flag))
                }
                (None, _) => (self.term(&arg.value, 1), self.ty(&arg.value)),
                (Some(_), ExprKind::List(_) | ExprKind::Random { .. }) => {
                    (format!("each of {}", self.value(&arg.value)), self.element(&arg.value))
                }
                (Some(_), _) => {
                    (format!("each {}", self.one_of(&arg.value)), self.element(&arg.value))
                }
            };
            inputs.push(Input {
                name: name.map(|it| it.text.clone()).unwrap_or_default(),
                words,
                ty,
                is_unrepeatable: arg.each.is_none()
                    && self.printing.is_unrepeatable(arg.value.span),
            });
        }
        Call { name, decl, inputs }
    }

    /// A declaration as if it were called on its own inputs, which are bound.
    pub(super) fn itself(&mut self, decl: &'a Decl, signature: &Signature) -> Call<'a> {
        let received = self.receive(&signature.params).into_iter().zip(&signature.params);
        let inputs = received.map(|((words, ty), it)| Input {
            name: it.name.text.clone(),
            words,
            ty,
            is_unrepeatable: false,
        });
        Call { name: signature.name.text.clone(), decl: Some(decl), inputs: inputs.collect() }
    }

    /// The scope inside a call, in which inputs that were left out have their defaults.
    pub(super) fn inside(&mut self, call: &Call<'_>) -> Scope {
        let mut scope = Scope::default();
        call.inputs.iter().for_each(|input| scope.bind(&input.name, &input.words));
        self.within(scope, |it| {
            for param in call.decl.and_then(signature).into_iter().flat_map(|it| &it.params) {
                match &param.default {
                    _ if it.scope.get(&param.name.text).is_some() => {}
                    Some(default) => {
                        let words = it.operand(default);
                        it.scope.bind(&param.name.text, words);
                    }
                    None => drop(it.receive(std::slice::from_ref(param))),
                }
            }
            std::mem::take(&mut it.scope)
        })
    }

    /// A call in the words of its sentence. An input is not added if `said` has it already.
    pub(super) fn told(&mut self, call: &Call<'_>, said: &str) -> Option<String> {
        let sentence = call.sentence()?;
        let is_long = |it: &Input| {
            it.words.len() > LONGEST_INPUT && mentions(self, sentence, &it.name) != (1, false)
        };
        let is_doubled = |it: &Input| it.is_unrepeatable && repeats(self, sentence, &it.name);
        if call.inputs.iter().any(|it| is_long(it) || is_doubled(it)) {
            return None;
        }
        let outer = self.expansions;
        self.expansions = Some(outer.unwrap_or(MOST_EXPANSIONS).checked_sub(1)?);
        let scope = self.inside(call);
        let text = self.within(scope, |it| it.spell(sentence));
        self.expansions = self.expansions.filter(|_| outer.is_some());

        let is_left_out = |it: &&Input| {
            mentions(self, sentence, &it.name) == (0, false) && !said.contains(&it.words)
        };
        let name = |it: &Input| if it.is_evident() { it.words.clone() } else { it.named() };
        let rest: Vec<_> = call.inputs.iter().filter(is_left_out).map(name).collect();
        Some(match text.strip_suffix('.') {
            _ if rest.is_empty() => text,
            Some(text) => format!("{text} ({}).", rest.join("; ")),
            None => format!("{text} ({})", rest.join("; ")),
        })
    }

    /// A call that gives a flag, as a clause.
    pub(super) fn holds(&mut self, call: &Call<'_>, truth: bool) -> String {
        let is_rule = matches!(call.decl.map(|it| &it.kind), Some(DeclKind::Rule(_)));
        if let Some(told) = is_rule.then(|| self.told(call, "")).flatten() {
            let has_verb = |it: &Sentence| {
                it.parts.iter().any(|it| matches!(it, Part::Words(it) if it.contains(" is ")))
            };
            let plain = denied(&told).filter(|_| call.sentence().is_some_and(has_verb));
            return if truth { told } else { plain.unwrap_or(format!("it is not so that {told}")) };
        }
        let (name, not) = (words(&call.name), if truth { "" } else { " not" });
        if let [Input { words: subject, ty: Some(Type::Member(_)), .. }] = &call.inputs[..] {
            match name.split_once(' ') {
                _ if is_adjective(&call.name) => return format!("{subject} is{not} {name}"),
                Some(("has", rest)) if truth => return format!("{subject} has {rest}"),
                Some(("has", rest)) => return format!("{subject} does not have {rest}"),
                Some(("can", rest)) => return format!("{subject} can{} {rest}", not.trim()),
                Some((verb @ ("may" | "must" | "is"), rest)) => {
                    return format!("{subject} {verb}{not} {rest}");
                }
                _ => {}
            }
        }
        let verb = if truth { "is true" } else { "is false" };
        format!("“{name}” {verb}{}", call.particulars())
    }

    /// A call that gives anything else, as a noun phrase.
    pub(super) fn gives(&mut self, call: &Call<'_>, ty: Option<&Type>) -> String {
        let (name, particulars) = (words(&call.name), call.particulars());
        let title = call.decl.and_then(signature).map(heading).unwrap_or_default();
        match call.decl.map(|it| &it.kind) {
            Some(DeclKind::Table(_)) => return format!("the “{title}” entry{particulars}"),
            Some(DeclKind::Modifiers(_)) => return format!("the “{title}” total{particulars}"),
            Some(DeclKind::Priorities(_)) => return format!("“{title}”{particulars}"),
            Some(DeclKind::Action(_)) => return format!("the outcome of “{name}”{particulars}"),
            _ => {}
        }
        let is_thing = !name.contains(' ') && is_noun(&name);
        let members = ty.and_then(Type::element).map(|it| plural(&self.noun(Some(it))));
        self.told(call, "").unwrap_or_else(|| match &call.inputs[..] {
            [] if is_thing => format!("the {name}"),
            [only] if is_thing && matches!(only.ty, Some(Type::Member(_))) => {
                possession(&only.words, &name)
            }
            _ => match members {
                Some(members) => format!("the “{name}” {members}{particulars}"),
                None => format!("“{name}”{particulars}"),
            },
        })
    }

    pub(super) fn call(&mut self, whole: &Expr, callee: &Expr, args: &[Arg]) -> String {
        if let (None, ExprKind::Name(name)) = (self.decl(callee), &callee.kind) {
            if !self.cx.names.members(name).is_empty() {
                let values: Vec<_> = args.iter().map(|it| self.operand(&it.value)).collect();
                return format!(
                    "{} {}",
                    self.member(name, self.ty(whole).as_ref()),
                    values.join("/")
                );
            }
            if let Some(words) = self.builtin(name, args) {
                return words;
            }
        }
        let call = self.filled(callee, args);
        match self.ty(whole) {
            Some(Type::Flag) => format!("whether {}", self.holds(&call, true)),
            ty => self.gives(&call, ty.as_ref()),
        }
    }
}
