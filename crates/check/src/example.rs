//! The writer's examples. Each line becomes a little function for the interpreter to call.

use playsheet_ir::{
    Example, ExampleLine, Expr, FunctionId, FunctionRole, Range, ScriptedChoice, ScriptedFace,
    StmtKind, Type, Value, VarId, VarRole,
};
use playsheet_source::{Code, Span, meant, spellings};
use playsheet_syntax::ast::{
    self, AssignOp, BinaryOp, Chosen, Decl, DeclKind, ExprKind, Line, Name,
};

use crate::body::{Binding, Body};
use crate::checker::{Checker, Lowered, Reported, all, made_up};
use crate::names::Symbol;

/// One example while it is being lowered.
pub(crate) struct Script<'c, 'a> {
    pub cx: &'c mut Checker<'a>,
    /// What its `let`s have named so far.
    kept: Vec<(Name, Binding)>,
    options: Vec<(VarId, Value)>,
}

impl Checker<'_> {
    pub(crate) fn lower_examples(&mut self, decls: &[Decl]) {
        for decl in decls {
            let DeclKind::Example(example) = &decl.kind else { continue };
            self.example = Some(decl.span);
            let mut script = Script { cx: self, kept: Vec::new(), options: Vec::new() };
            let mut lines = Vec::new();
            for (line, span) in &example.lines {
                lines.extend(
                    script.line(line, *span).into_iter().flatten().map(|line| (line, *span)),
                );
            }
            let Script { options, .. } = script;
            self.program.examples.push(Example {
                title: example.title.clone(),
                span: example.title_span,
                options,
                lines,
            });
        }
        self.example = None;
    }
}

/// The parts of a condition whose values would explain its failing.
fn operands<'e>(condition: &'e ast::Expr, found: &mut Vec<&'e ast::Expr>) {
    match &condition.kind {
        ExprKind::Binary(BinaryOp::And | BinaryOp::Or, a, b) => {
            [a, b].into_iter().for_each(|it| operands(it, found))
        }
        ExprKind::Not(inner) => operands(inner, found),
        ExprKind::Binary(_, a, b) => found.extend([&**a, &**b]),
        ExprKind::IsEmpty(items) => found.push(items),
        _ => {}
    }
}

impl<'a> Script<'_, 'a> {
    fn line(&mut self, line: &Line, span: Span) -> Lowered<Vec<ExampleLine>> {
        let one = |line| vec![line];
        match line {
            Line::Given(target, value) => self.given(target, value, span),
            Line::NextRoll(faces) => all(faces.iter().map(|face| {
                let (ty, value) = self.outcome(face, None)?;
                Ok(ExampleLine::NextRoll(ScriptedFace { ty, value }))
            })),
            Line::NextDraw(cards) => all(cards.iter().map(|card| {
                let deck = self.deck_with(card);
                self.outcome(card, deck.as_ref())
                    .map(|(ty, value)| ExampleLine::NextPick(ty, value))
            })),
            Line::Choose(choices) => {
                all(choices.iter().map(|it| self.chosen(it).map(ExampleLine::Choose)))
            }
            Line::Play(steps) => Ok(one(ExampleLine::Play(*steps))),
            Line::Expect(condition) => {
                self.chance_claim(condition).unwrap_or_else(|| self.expectation(condition)).map(one)
            }
            Line::ExpectLegal(choice, legal) => {
                Ok(one(ExampleLine::ExpectLegal(self.chosen(choice)?, *legal)))
            }
            Line::ExpectAsked(side) => {
                let ty = Type::Member(self.cx.sides(side.span)?);
                Ok(one(ExampleLine::ExpectAsked(self.body(span).constant_scalar(
                    side,
                    &ty,
                    "who is asked",
                )?)))
            }
            Line::ExpectWinners(winners) => {
                Ok(one(ExampleLine::ExpectWinners(self.winners(winners.as_ref())?)))
            }
            Line::ExpectFault => Ok(one(ExampleLine::ExpectFault)),
            Line::Stmt(ast::Stmt { kind: ast::StmtKind::Let { name, ty, value }, .. }) => {
                let kept = self.keep(name, ty.as_ref(), value, span);
                self.cx.note_local(name, kept.ok().map(|(var, _)| &self.cx.program.vars[var].ty));
                self.kept.push((
                    name.clone(),
                    kept.map_or(Binding::Broken, |(var, _)| Binding::Kept(var)),
                ));
                Ok(one(ExampleLine::Run(kept?.1)))
            }
            Line::Stmt(stmt) => {
                self.run(span, |body| body.statement(stmt, false)).map(ExampleLine::Run).map(one)
            }
        }
    }

    pub(crate) fn body(&mut self, span: Span) -> Body<'_, 'a> {
        let mut body = Body::new(self.cx, "example", span);
        self.kept.iter().for_each(|(name, binding)| body.bind(name, *binding));
        body
    }

    fn run(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Body<'_, 'a>) -> Lowered<()>,
    ) -> Lowered<FunctionId> {
        let mut body = self.body(span);
        lower(&mut body)?;
        Ok(body.finish(made_up("example", "", span), FunctionRole::Script, None))
    }

    /// A function that only reads, and gives a value.
    fn getter(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Body<'_, 'a>) -> Lowered<Expr>,
    ) -> Lowered<FunctionId> {
        let mut body = self.body(span);
        let value = body.sealed("an `expect` or a `choose`", lower)?;
        let ty = value.ty.clone();
        body.emit(StmtKind::Return(Some(value)));
        Ok(body.finish(made_up("example", "", span), FunctionRole::Script, Some(ty)))
    }

    fn given(
        &mut self,
        target: &ast::Expr,
        value: &ast::Expr,
        span: Span,
    ) -> Lowered<Vec<ExampleLine>> {
        let symbol = self.body(span).symbol_of(target);
        let name = match &target.kind {
            ExprKind::Name(name) => self.body(span).spelling(name).to_owned(),
            _ => String::new(),
        };
        let clock = match (&symbol, name.as_str()) {
            (Some(Symbol::Var(var)), _) if self.cx.program.vars[*var].role == VarRole::Option => {
                let value = self.cx.option_value(*var, value)?;
                self.options.extend(value.as_literal().map(|value| (*var, value.clone())));
                return Ok(Vec::new());
            }
            (None, "phase") => Some(self.cx.phase_var(target.span)?),
            (None, "turn") => Some(self.cx.turn_var()),
            _ => None,
        };
        let function = self.run(span, |body| {
            if body.origin_deck(target).is_some() {
                return body.stock_pile(target, value);
            }
            let Some(var) = clock else { return body.assign(target, AssignOp::Set, value) };
            let value = body.typed(value, body.cx.declared_type(var).ty)?;
            body.set(var, [], value);
            Ok(())
        })?;
        Ok(vec![ExampleLine::Run(function)])
    }

    /// A `let`, which becomes a variable so that later lines can read it.
    fn keep(
        &mut self,
        name: &Name,
        ty: Option<&ast::Type>,
        value: &ast::Expr,
        span: Span,
    ) -> Lowered<(VarId, FunctionId)> {
        let mut kept = Err(Reported);
        let function = self.run(span, |body| {
            let value = match ty.map(|ty| body.cx.resolve_type(ty)).transpose()? {
                Some(declared) => Expr {
                    ty: declared.ty.clone(),
                    ..body.value(value, &declared, &format!("`{}`", name.text))?
                },
                None => body.expr(value, None)?,
            };
            let var = body.cx.add_var(
                made_up(&name.text, "", name.span),
                VarRole::Internal,
                Vec::new(),
                value.ty.clone(),
            );
            body.set(var, [], value);
            kept = Ok(var);
            Ok(())
        })?;
        Ok((kept?, function))
    }

    /// The deck that has a card of this name, so that `7` can mean a card and not a number.
    fn deck_with(&self, card: &ast::Expr) -> Option<Type> {
        let text = &playsheet_syntax::plain_text(&self.cx.program.sources, card.span);
        let names = spellings(text, self.cx.names.alike(text)).into_iter();
        let members = names.flat_map(|name| self.cx.names.members(name));
        let is_card =
            |ty: &&Type| matches!(ty, Type::Member(domain) if self.cx.decks.contains_key(domain));
        let mut decks = members.map(|member| &member.ty).filter(is_card);
        decks.next().filter(|_| decks.next().is_none()).cloned()
    }

    fn outcome(&mut self, written: &ast::Expr, hint: Option<&Type>) -> Lowered<(Type, i64)> {
        let mut body = self.body(written.span);
        let value = body.constant(written, hint)?;
        let value = body.ordered(value, written.span)?;
        Ok((value.ty.clone(), value.as_scalar().ok_or(Reported)?))
    }

    fn winners(&mut self, written: Option<&ast::Expr>) -> Lowered<Vec<i64>> {
        let Some(written) = written else { return Ok(Vec::new()) };
        let ty = Type::Member(self.cx.sides(written.span)?);
        match self.body(written.span).set_or_one(written, Some(&ty))?.as_literal() {
            Some(Value::Set(sides)) => Ok(sides.clone()),
            _ => Err(self.cx.error(
                Code::NotConstant,
                written.span,
                "the winners must be named",
                "write the side's name",
            )),
        }
    }

    fn chosen(&mut self, chosen: &Chosen) -> Lowered<ScriptedChoice> {
        let (choices, text) = (&self.cx.choices, &chosen.name.text);
        self.cx.note_candidates(text, || choices.keys().cloned().collect());
        let alike = || meant(text, choices.keys().map(String::as_str));
        let Some(&choice) = choices.get(text).or_else(|| choices.values().nth(alike()?)) else {
            // An offer with a mistake in it makes no choice.
            if self.cx.has_errors() {
                return Err(Reported);
            }
            let known = |cx: &Checker<'_>| cx.choices.keys().cloned().collect();
            return Err(self.cx.unknown(
                "choice",
                &chosen.name,
                known,
                "write a name that an `ask` offers",
            ));
        };
        self.cx.note_reference(&chosen.name, self.cx.program.choices[choice].about.span);
        let fields = self.cx.program.choices[choice].fields.clone();
        if fields.len() != chosen.args.len() {
            let names: Vec<_> = fields.iter().map(|field| field.about.name.as_str()).collect();
            let form =
                if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
            let message = format!("this is not what `{}` takes", chosen.name.text);
            return Err(self.cx.error(
                Code::WrongArguments,
                chosen.span,
                message,
                format!("write `{}{form}`", chosen.name.text),
            ));
        }
        let args = all(chosen.args.iter().zip(fields).map(|(arg, field)| {
            // A number outside every offer is simply not legal, which an example may expect.
            let ty = field.ty.with_range(Range::LENGTH);
            self.getter(arg.span, |body| {
                body.value(arg, &ty.into(), &format!("`{}`", field.about.name))
            })
        }))?;
        Ok(ScriptedChoice { choice, args })
    }

    fn expectation(&mut self, written: &ast::Expr) -> Lowered<ExampleLine> {
        let condition = self.getter(written.span, |body| body.flag(written))?;
        let mut parts = Vec::new();
        operands(written, &mut parts);
        parts.retain(|part| !self.body(part.span).needs_hint(part));
        // What cannot stand alone, such as a quotient, is not shown.
        let before = self.cx.checkpoint();
        let mut shown = Vec::new();
        for part in parts {
            let varies =
                |value: Expr| if value.as_literal().is_some() { Err(Reported) } else { Ok(value) };
            shown.extend(
                self.getter(part.span, |body| body.expr(part, None).and_then(varies))
                    .map(|it| (part.span, it)),
            );
        }
        self.cx.retract(before);
        Ok(ExampleLine::Expect { condition, shown })
    }
}
