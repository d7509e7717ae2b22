//! What the log says: the writer's sentences, and the compiler's own.

use heck::ToSnakeCase;
use playsheet_ir::{
    About, Audience, Event, EventId, EventRole, Expr, ExprKind, Field, FunctionId, Id, Op,
    Overflow, Phrase, Place, StmtKind, Summary, Type, VarId, VarRole,
};
use playsheet_source::Span;
use playsheet_syntax::ast::{self, Part};
use playsheet_syntax::plain_text;

use crate::body::Body;
use crate::checker::{Checker, Lowered, Made, made_up};
use crate::routine::Callable;

/// A sentence with its values worked out.
pub(crate) struct Told {
    phrases: Vec<Phrase>,
    fields: Vec<Field>,
    values: Vec<Expr>,
}

/// Whether evaluating an expression might end the game.
pub(crate) fn may_fault(expr: &Expr) -> bool {
    let mut faults = false;
    expr.walk(&mut |part| {
        faults |= matches!(
            part.kind,
            ExprKind::Call(..)
                | ExprKind::Reach(_)
                | ExprKind::Apply(Op::Fit(Overflow::Fault(_)) | Op::Unwrap(Some(_)), _)
        );
    });
    faults
}

/// What the log calls a variable. It must not hold the mark that stands for a field.
fn title(about: &About) -> String {
    about.label.clone().unwrap_or_else(|| about.name.replace('_', " ")).replace("{}", "")
}

impl Checker<'_> {
    /// A sentence as the writer typed it.
    pub(crate) fn wording(&self, sentence: &ast::Sentence) -> String {
        let part = |part: &Part| match part {
            Part::Words(words) => words.clone(),
            Part::Value(value) => format!("{{{}}}", plain_text(&self.program.sources, value.span)),
        };
        sentence.parts.iter().map(part).collect()
    }

    /// What a value of a type is called when the writer gave it no name.
    pub(crate) fn noun(&self, ty: &Type) -> String {
        match ty.required() {
            Type::Member(domain) if self.decks.contains_key(domain) => "card".into(),
            ty @ (Type::Member(_) | Type::Record(_)) => self.type_name(ty).to_snake_case(),
            _ => "value".into(),
        }
    }

    /// An event of the compiler's own, made once. Each `{}` in `wording` stands for the next field.
    pub(crate) fn shared_event(
        &mut self,
        key: Made,
        about: About,
        role: EventRole,
        wording: &str,
        fields: &[Type],
    ) -> EventId {
        if let Some(&event) = self.shared_events.get(&key) {
            return event;
        }
        let mut sentence = Vec::new();
        for (position, words) in wording.splitn(fields.len() + 1, "{}").enumerate() {
            sentence.extend(position.checked_sub(1).map(Phrase::Field));
            sentence.extend((!words.is_empty()).then(|| Phrase::Text(words.to_owned())));
        }
        let field =
            |ty: &Type| Field { about: made_up(self.noun(ty), "", about.span), ty: ty.clone() };
        let fields = fields.iter().map(field).collect();
        let event = self.program.events.push(Event { about, role, fields, sentence });
        self.shared_events.insert(key, event);
        event
    }

    /// Makes the function that logs an action's sentence, unless the action will be wasted.
    pub(crate) fn announcer(
        &mut self,
        name: &ast::Name,
        action: &Callable,
        sentence: &ast::Sentence,
    ) -> FunctionId {
        let doc = format!("Logs the sentence of `{}`.", name.text);
        self.function(made_up(format!("announce_{}", name.text), doc, sentence.span), |body| {
            action.params.iter().for_each(|parameter| body.receive(parameter));
            if action.result == Ok(None) {
                body.skip_if_removed(&action.params, false);
            }
            let _ = body.say(name.text.clone(), EventRole::Story, sentence);
            None
        })
    }

    /// Has every change to the writer's own state and columns logged.
    pub(crate) fn announce_changes(&mut self) {
        let summary = Summary::new(&self.program);
        let own_events = [self.program.phase, self.program.step, self.program.turn];
        for var in self.program.vars.ids() {
            let public = matches!(self.program.vars[var].role, VarRole::State | VarRole::Column);
            if public && !summary.is_constant(var) && !own_events.contains(&Some(var)) {
                self.program.vars[var].announce = Some(self.change_event(var));
            }
        }
    }

    fn change_event(&mut self, id: VarId) -> EventId {
        let var = &self.program.vars[id];
        let label = title(&var.about);
        let owners = vec!["{}"; var.indices.len()].join(", ");
        let wording = match (var.indices.len(), var.about.name.as_str()) {
            (0, _) => format!("Now {label}: {{}}."),
            (1, "at") => "{} is now at {}.".to_owned(),
            _ => format!("{owners}: {label} now {{}}."),
        };
        let owner = var.indices.first().filter(|_| var.role == VarRole::Column);
        let owner = owner.map(|ty| self.type_name(ty) + " ").unwrap_or_default();
        let name = format!("{owner}{} changed", var.about.name);
        let about = made_up(name, format!("`{}` has a new value.", var.about.name), var.about.span);
        let fields: Vec<Type> = var.indices.iter().chain([&var.ty]).cloned().collect();
        let key = ("changed", id.index());
        self.shared_event(key, about, EventRole::Change, &wording, &fields)
    }

    /// What a sentence calls a cell of a variable, with `{}` for each index.
    pub(crate) fn cell_wording(&self, var: VarId) -> String {
        let var = &self.program.vars[var];
        let name = title(&var.about);
        match var.indices.len() {
            0 => name,
            count => format!("{name} of {}", vec!["{}"; count].join(", ")),
        }
    }
}

impl Body<'_, '_> {
    /// Checks a sentence, and works out the values in it.
    pub(crate) fn sentence(&mut self, sentence: &ast::Sentence) -> Lowered<Told> {
        let mut told = Told { phrases: Vec::new(), fields: Vec::new(), values: Vec::new() };
        let mut result = Ok(());
        for part in &sentence.parts {
            match part {
                Part::Words(words) => told.phrases.push(Phrase::Text(words.clone())),
                Part::Value(written) => {
                    match self.sealed("a sentence", |body| body.expr(written, None)) {
                        Ok(value) => self.mention(&mut told, value, written.span),
                        Err(reported) => result = Err(reported),
                    }
                }
            }
        }
        result.map(|()| told)
    }

    fn mention(&mut self, told: &mut Told, value: Expr, span: Span) {
        if let Some(position) = told.values.iter().position(|earlier| *earlier == value) {
            return told.phrases.push(Phrase::Field(position));
        }
        let name = match &value.kind {
            ExprKind::Read(Place::Local(local)) => self.locals[*local].name.clone(),
            ExprKind::Read(Place::Cell(var, _)) => self.cx.program.vars[*var].about.name.clone(),
            _ => self.cx.noun(&value.ty),
        };
        told.phrases.push(Phrase::Field(told.fields.len()));
        told.fields.push(Field { about: made_up(&name, "", span), ty: value.ty.clone() });
        // An engine without a log skips an event's arguments, and must still meet their faults.
        told.values.push(if may_fault(&value) { self.store(&name, value) } else { value });
    }

    /// Logs one of the writer's sentences, as an event of its own.
    pub(crate) fn say(
        &mut self,
        name: String,
        role: EventRole,
        sentence: &ast::Sentence,
    ) -> Lowered<()> {
        let Told { phrases, fields, values } = self.sentence(sentence)?;
        let about =
            About { label: Some(self.cx.wording(sentence)), ..made_up(name, "", sentence.span) };
        let event = self.cx.program.events.push(Event { about, role, fields, sentence: phrases });
        self.log(event, values);
        Ok(())
    }

    /// Logs an event for everyone.
    pub(crate) fn log(&mut self, event: EventId, args: impl Into<Vec<Expr>>) {
        self.emit(StmtKind::Emit(event, args.into(), Audience::All));
    }
}
