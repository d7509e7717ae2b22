//! Calls, and how arguments meet parameters.

use playsheet_ir::{Expr, ExprKind, Source, StmtKind, Type};
use playsheet_source::{Code, Diagnostic, Span, list, meant};
use playsheet_syntax::ast::{self, Arg, Name};

use super::builtin::{FUNCTIONS, builtin_functions};
use crate::body::{Body, Power};
use crate::checker::{Checker, Lowered, Reported};
use crate::names::Symbol;
use crate::routine::{Callable, Parameter, RoutineId};

/// An argument for each parameter.
struct Arguments {
    values: Vec<Expr>,
    /// The position of the one that is a whole set, because it has `each`.
    each: Option<(usize, Span)>,
}

impl Checker<'_> {
    fn callable_names(&self) -> Vec<String> {
        let mut names = self.declared(|it| matches!(it, Symbol::Routine(_)));
        names.extend(builtin_functions().map(String::from));
        names
    }
}

impl Body<'_, '_> {
    /// The routine that a statement calls, with or without parentheses, and its arguments.
    pub(crate) fn called<'e>(&self, expr: &'e ast::Expr) -> Option<(RoutineId, Name, &'e [Arg])> {
        let (callee, args) = match &expr.kind {
            ast::ExprKind::Call(callee, args) => (&**callee, Some(args.as_slice())),
            _ => (expr, None),
        };
        let ast::ExprKind::Name(written) = &callee.kind else { return None };
        let text = match args {
            Some(_) => self.cx.callee_spelling(written),
            None => Some(self.spelling(written)).filter(|it| self.lookup(it).is_none())?,
        };
        let &Symbol::Routine(routine) = self.cx.names.symbol(text)? else { return None };
        let name = Name { text: text.to_owned(), span: callee.span };
        self.cx.note_glance(text, name.span);
        Some((routine, name, args.unwrap_or_default()))
    }

    pub(super) fn call_value(
        &mut self,
        callee: &ast::Expr,
        args: &[Arg],
        span: Span,
        hint: Option<&Type>,
    ) -> Lowered<Expr> {
        let named = match &callee.kind {
            ast::ExprKind::Name(text) => Some(self.cx.callee(text, callee.span)?),
            _ => None,
        };
        let member = match &named {
            Some(name) => self.could_hold(&name.text).then(|| name.clone()).filter(|name| {
                !matches!(self.cx.names.symbol(&name.text), Some(Symbol::Routine(_)))
            }),
            None => self.record_member_name(callee),
        };
        if let Some(name) = member {
            let member = self.record_member(callee, &name, hint)?;
            return self.member_value(&member, &name, args, span);
        }
        let Some(name) = named else {
            self.expr(callee, None)?;
            return Err(self.not_callable(callee.span));
        };
        let text = &name.text;
        self.cx.note_spelling(text, name.span);
        if let Some(&Symbol::Domain(map)) = self.cx.names.symbol(text)
            && let Some(size) = self.cx.grid_size(&Type::Member(map))
        {
            self.cx.note_glance(text, name.span);
            return self.space_at(map, size, args, span);
        }
        match (self.cx.names.symbol(text), FUNCTIONS.iter().find(|it| it.name == text)) {
            (Some(&Symbol::Routine(routine)), _) => self.routine_value(routine, &name, args, span),
            (Some(Symbol::Broken), _) => Err(Reported),
            (_, Some(builtin)) => self.call_builtin(builtin, args, span),
            (Some(_), None) => Err(self.not_callable(callee.span)),
            (None, None) => match hint.map(Type::required) {
                Some(kind @ Type::Record(_)) if text.starts_with(char::is_uppercase) => {
                    self.cx.note_candidates(text, || self.cx.callable_names());
                    Err(self.cx.member(&name, kind).err().unwrap_or(Reported))
                }
                _ => Err(self.unknown_routine(&name)),
            },
        }
    }

    pub(crate) fn not_callable(&mut self, span: Span) -> Reported {
        let message = format!("`{}` is not a rule, an action or a table", self.cx.quote(span));
        let help = "leave out the parentheses; an index goes in square brackets";
        self.cx.error(Code::WrongArguments, span, message, help)
    }

    pub(crate) fn unknown_routine(&mut self, name: &Name) -> Reported {
        let help = format!("declare it, as in `action {}(…) {{ … }}`", name.text);
        self.cx.unknown("rule or action", name, Checker::callable_names, help)
    }

    /// Calls a routine for its value.
    pub(super) fn routine_value(
        &mut self,
        routine: RoutineId,
        name: &Name,
        args: &[Arg],
        span: Span,
    ) -> Lowered<Expr> {
        self.cx.note_name(name);
        // Before play, state has no types yet, so no routine can be lowered.
        if matches!(self.power, Power::Fixed(_))
            && args.is_empty()
            && let Some(value) = self.cx.named_value(routine)
        {
            return Ok(value);
        }
        self.read_game(name.span)?;
        let callable = self.cx.callable(routine, name.span)?;
        let values = self.single_arguments(name, &callable.params, args, span)?;
        self.invoke_for_value(&callable, name, values, span)
    }

    /// The routine that is handed to something such as `best`, and its arguments so far.
    pub(crate) fn passed_routine<'e>(
        &mut self,
        written: &'e ast::Expr,
        help: &str,
    ) -> Lowered<(RoutineId, Name, &'e [Arg])> {
        if let Some(called) = self.called(written) {
            return self.read_game(called.1.span).map(|()| called);
        }
        self.expr(written, None)?;
        let message = format!("`{}` is not a rule or a chart", self.cx.quote(written.span));
        Err(self.cx.error(Code::WrongArguments, written.span, message, help))
    }

    /// An argument for each parameter, where `each` cannot stand.
    pub(crate) fn single_arguments(
        &mut self,
        name: &Name,
        params: &[Parameter],
        args: &[Arg],
        span: Span,
    ) -> Lowered<Vec<Expr>> {
        let arguments = self.arguments(name, params, args, span)?;
        if let Some((_, each)) = arguments.each {
            let message = "`each` makes several calls, and only one value can stand here";
            let help = "write `sum(x in …: …)`, `any x in …: …` or `all x in …: …`";
            return Err(self.cx.error(Code::MisplacedEach, each, message, help));
        }
        Ok(arguments.values)
    }

    /// Makes a call whose arguments are ready, and which must give a value.
    pub(crate) fn invoke_for_value(
        &mut self,
        callable: &Callable,
        name: &Name,
        args: Vec<Expr>,
        span: Span,
    ) -> Lowered<Expr> {
        self.invoke(callable, name, args, span)?.ok_or_else(|| {
            let message = format!("`{}` gives no value", name.text);
            let help =
                format!("put the call on a line of its own, or end `{}` with a value", name.text);
            self.cx.error(Code::MissingValue, span, message, help)
        })
    }

    /// Calls a routine as a statement, and gives its value if there is one.
    pub(crate) fn routine_call(
        &mut self,
        routine: RoutineId,
        name: &Name,
        args: &[Arg],
        span: Span,
    ) -> Lowered<(Option<Expr>, bool)> {
        let callable = self.cx.callable(routine, name.span)?;
        let Arguments { mut values, each } = self.arguments(name, &callable.params, args, span)?;
        let Some((position, at)) = each else {
            let value = self.invoke(&callable, name, values, span)?;
            return Ok((value.map(|value| self.totalled(value)), callable.pure));
        };
        for (value, param) in values.iter_mut().zip(&callable.params) {
            *value = self.share(&param.name.text, value.clone());
        }
        let (param, items) = (&callable.params[position], values[position].clone());
        let element = items.ty.element().unwrap_or(&items.ty).clone();
        let mut result = Ok((None, false));
        self.for_each(&param.name.text, element, Source::Items(items), |body, one, _| {
            let one = body.convert(one, &param.declared, at, &format!("`{}`", param.name.text));
            result = one.and_then(|one| {
                values[position] = one;
                Ok((
                    body.invoke(&callable, name, values, span)?.filter(|_| callable.pure),
                    callable.pure,
                ))
            });
        });
        match result {
            Ok((_, true)) => Err(self.unused(span)),
            other => other,
        }
    }

    /// Makes a call whose arguments are ready.
    pub(crate) fn invoke(
        &mut self,
        callable: &Callable,
        name: &Name,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Lowered<Option<Expr>> {
        if !callable.pure {
            self.act(&format!("run `{}`, which may roll, ask or change things", name.text), span)?;
            self.cx.note_unrepeatable(span);
            args.iter().for_each(|arg| self.origins.moved(arg, None));
        }
        for (arg, _) in args.iter().zip(&callable.params).filter(|(_, param)| param.revives) {
            self.revive(arg);
        }
        if let Some(announce) = callable.announce.filter(|_| self.in_row) {
            for (arg, param) in args.iter_mut().zip(&callable.params) {
                *arg = self.share(&param.name.text, arg.clone());
            }
            self.run(announce, args.clone());
        }
        Ok(match (callable.result.clone()?, &callable.constant) {
            (_, Some(constant)) if args.is_empty() => Some(constant.clone()),
            (Some(ty), _) if callable.pure => Some(
                self.consulted(Expr { kind: ExprKind::Call(callable.function, args), ty }, name),
            ),
            (Some(ty), _) => Some(self.run_for("result", ty, callable.function, args)),
            (None, _) => {
                self.emit(StmtKind::Call { into: None, function: callable.function, args });
                None
            }
        })
    }

    /// Lowers the arguments in the order written, and fills in the defaults.
    fn arguments(
        &mut self,
        name: &Name,
        params: &[Parameter],
        args: &[Arg],
        span: Span,
    ) -> Lowered<Arguments> {
        let positions = self.positions(name, params, args)?;
        let mut each = None;
        let lowered = self.in_order(args.iter().zip(&positions), |body, (arg, &position)| {
            let Parameter { name, declared, .. } = &params[position];
            let Some(word) = arg.each else {
                return body.value(&arg.value, declared, &format!("`{}`", name.text));
            };
            if let Some((_, first)) = each.replace((position, word.to(arg.value.span))) {
                let diagnostic =
                    Diagnostic::error(Code::MisplacedEach, word, "a call takes only one `each`");
                let help = "put the call inside `for x in … { }`, and pass `x`";
                return Err(body.cx.report(diagnostic.also(first, "the first").help(help)));
            }
            body.listed(&arg.value, Some(declared.ty.required()))
        });
        let missing = |at: &usize| !positions.contains(at) && params[*at].default.is_none();
        if let Some(first) = (0..params.len()).find(missing) {
            let names =
                (0..params.len()).filter(missing).map(|at| format!("`{}`", params[at].name.text));
            let message = format!("`{}` also needs {}", name.text, list(names, "and"));
            let diagnostic = Diagnostic::error(Code::WrongArguments, span, message)
                .also(params[first].name.span, "this has no default");
            return Err(self.cx.report(diagnostic.help(usage(name, params))));
        }
        let mut values: Vec<_> = params.iter().map(|param| param.default.clone()).collect();
        // The IR evaluates arguments in the order of the parameters, but they only read.
        positions.into_iter().zip(lowered?).for_each(|(at, value)| values[at] = Some(value));
        Ok(Arguments { values: values.into_iter().flatten().collect(), each })
    }

    /// The position of the parameter that each argument is for.
    pub(crate) fn positions(
        &mut self,
        name: &Name,
        params: &[Parameter],
        args: &[Arg],
    ) -> Lowered<Vec<usize>> {
        let mut positions = Vec::new();
        let mut result = Ok(());
        for (count, arg) in args.iter().enumerate() {
            let span = arg.name.as_ref().map_or(arg.value.span, |name| name.span);
            let named_before = args[..count].iter().any(|arg| arg.name.is_some());
            if let (None, ast::ExprKind::Name(text)) = (&arg.name, &arg.value.kind) {
                let left = params.iter().enumerate().filter(|(at, _)| !positions.contains(at));
                let labels = left.map(|(_, param)| format!("{}:", param.name.text));
                self.cx.note_candidates(text, || labels.collect());
            }
            let position = match &arg.name {
                Some(label) => meant(&label.text, params.iter().map(|it| it.name.text.as_str()))
                    .inspect(|&at| self.cx.note_reference(label, params[at].name.span)),
                None => Some(count).filter(|_| count < params.len() && !named_before),
            };
            let message = match (position, &arg.name) {
                (Some(at), _) if positions.contains(&at) => {
                    format!("`{}` is given twice", params[at].name.text)
                }
                (Some(at), _) => {
                    positions.push(at);
                    continue;
                }
                (None, Some(label)) => {
                    let known = params.iter().map(|param| param.name.text.clone()).collect();
                    let what = format!("input of `{}`", name.text);
                    result = Err(self.cx.unknown(&what, label, |_| known, usage(name, params)));
                    continue;
                }
                (None, None) if named_before => {
                    "after a named value, the rest need names too".into()
                }
                (None, None) => format!("this is more than `{}` takes", name.text),
            };
            return Err(self.cx.error(Code::WrongArguments, span, message, usage(name, params)));
        }
        result.map(|()| positions)
    }
}

fn usage(name: &Name, params: &[Parameter]) -> String {
    let names: Vec<_> = params.iter().map(|param| param.name.text.as_str()).collect();
    match names.as_slice() {
        [] => format!("write `{}` alone", name.text),
        _ => format!("it is written `{}({})`", name.text, names.join(", ")),
    }
}
