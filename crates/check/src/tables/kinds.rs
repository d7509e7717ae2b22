//! Kinds whose members hold values, such as `Safe(mp: 0..6)`.
//!
//! Their names are declared with those of other kinds, and what they hold once every type has a
//! name. A member may hold only kinds that are declared above it, so no value contains itself.

use heck::ToSnakeCase;
use playsheet_ir::{
    Arm, Case, Comparison, Expr, ExprKind, Field, Id, Op, Pattern, Record, RecordId, RecordRole,
    StmtKind, Type, Value,
};
use playsheet_source::{Code, Span};
use playsheet_syntax::ast::{self, Arg, Decl, DeclKind, KindMember, Labelled, Name};

use crate::body::{Body, is_none, unwrap};
use crate::checker::{Checker, Lowered, Reported, all, made_up, unlabelled};
use crate::names::{MemberRef, Symbol};
use crate::routine::Parameter;
use crate::types::MAX_MEMBERS;

/// The most values that one member may hold, those inside its values included.
const MAX_HELD: u64 = 64;
/// The same for all the members of a kind together, which could double with each kind that is held.
const MAX_SPREAD: u64 = 20_000;

pub(super) struct Kind {
    /// What each member holds.
    members: Vec<Lowered<Vec<Parameter>>>,
    /// The most values that a member holds.
    size: u64,
    /// The values that all its members hold.
    spread: u64,
}

/// One case of a record, as a constant if its fields are.
pub(super) fn built(case: u32, fields: Vec<Expr>, ty: &Type) -> Expr {
    match fields.iter().map(|field| field.as_literal().cloned()).collect() {
        Some(values) => Expr::literal(Value::Record(case, values), ty.clone()),
        None => Expr::apply(Op::Build(case), fields, ty.clone()),
    }
}

impl Checker<'_> {
    pub(crate) fn declare_record(&mut self, decl: &Decl, name: &Name, members: &[KindMember]) {
        if self.within_limit(members.len() as u64, MAX_MEMBERS, "members", name.span).is_err() {
            self.names.incomplete = true;
            return;
        }
        let members = self.members_of(members.iter().map(|it| (&it.name, "", it.name.name.span)));
        let cases = members.into_iter().map(|it| Case { about: it.about, fields: Vec::new() });
        let about = self.about(&unlabelled(name), &decl.doc, decl.span);
        let records = &mut self.program.records;
        let record = records.push(Record { about, role: RecordRole::Kind, cases: cases.collect() });
        for (case, position) in records[record].cases.iter().zip(0..) {
            let member = MemberRef { ty: Type::Record(record), position, minor: false };
            self.names.add_member(&case.about.name, member);
        }
        self.names.define(name, Symbol::Record(record));
    }

    /// Resolves what the members of a kind hold.
    pub(crate) fn declare_held(&mut self, decl: &Decl) {
        let DeclKind::Kind { name, members } = &decl.kind else { return };
        let Some(&Symbol::Record(record)) = self.names.symbol(&name.text) else { return };
        if self.program.records[record].about.span != name.span {
            return;
        }
        let mut kind = Kind { members: Vec::new(), size: 0, spread: 0 };
        for (at, member) in members.iter().enumerate() {
            let held = self
                .held(member, &mut kind.spread)
                .inspect(|(_, size)| kind.size = kind.size.max(*size));
            for (written, held) in member.fields.iter().zip(held.iter().flat_map(|it| &it.0)) {
                let name = Labelled { name: written.name.clone(), label: written.label.clone() };
                let field = Field {
                    about: self.about(&name, "", name.name.span),
                    ty: held.declared.ty.clone(),
                };
                self.program.records[record].cases[at].fields.push(field);
            }
            kind.members.push(held.map(|(held, _)| held));
        }
        self.tables.kinds.insert(record, kind);
    }

    /// What one member holds, and how many values that is in all. They are added to `spread`.
    fn held(&mut self, member: &KindMember, spread: &mut u64) -> Lowered<(Vec<Parameter>, u64)> {
        if *spread > MAX_SPREAD {
            return Err(Reported);
        }
        self.distinct(member.fields.iter().map(|field| &field.name))?;
        let mut size = 0;
        let held = all(member.fields.iter().map(|field| {
            let held = self.parameter(field)?;
            (size, *spread) = (size + 1, *spread + 1);
            if let &Type::Record(inner) = held.declared.ty.required()
                && self.program.records[inner].role == RecordRole::Kind
            {
                let inner = self.finished_kind(inner, field.ty.span)?;
                (size, *spread) = (size + inner.size, *spread + inner.spread);
                if inner.spread > MAX_SPREAD {
                    return Err(Reported);
                }
            }
            Ok(held)
        }))?;
        self.within_limit(size, MAX_HELD, "values in a member", member.name.name.span)?;
        self.within_limit(
            *spread,
            MAX_SPREAD,
            "values in all the members of a kind",
            member.name.name.span,
        )?;
        Ok((held, size))
    }

    fn finished_kind(&mut self, record: RecordId, span: Span) -> Lowered<&Kind> {
        if !self.tables.kinds.contains_key(&record) {
            let name = &self.program.records[record].about.name;
            let message = format!("`{name}` is used before its declaration is complete");
            let help = format!("declare `{name}` above this; a kind cannot hold itself");
            return Err(self.error(Code::Recursion, span, message, help));
        }
        Ok(&self.tables.kinds[&record])
    }

    /// What a member that is named at `span` holds.
    pub(super) fn held_by(
        &mut self,
        record: RecordId,
        case: u32,
        span: Span,
    ) -> Lowered<Vec<Parameter>> {
        self.finished_kind(record, span)?.members[case as usize].clone()
    }
}

impl Body<'_, '_> {
    /// A member of any kind, with the values that it holds.
    pub(crate) fn member_value(
        &mut self,
        member: &MemberRef,
        name: &Name,
        args: &[Arg],
        span: Span,
    ) -> Lowered<Expr> {
        let held = match member.ty {
            Type::Record(record) => self.cx.held_by(record, member.position, name.span)?,
            _ => Vec::new(),
        };
        let values = self.single_arguments(name, &held, args, span)?;
        Ok(match member.ty {
            Type::Record(_) => built(member.position, values, &member.ty),
            _ => Expr::scalar(member.position.into(), &member.ty),
        })
    }

    /// Whether a name could be that of a member which holds values.
    pub(crate) fn could_hold(&self, name: &str) -> bool {
        let mut members = self.cx.names.members(name).iter();
        self.lookup(name).is_none() && members.any(|member| matches!(member.ty, Type::Record(_)))
    }

    /// The name in `Safe` or `March.Safe`, if it could be that of a member which holds values.
    pub(crate) fn record_member_name(&self, expr: &ast::Expr) -> Option<Name> {
        match &expr.kind {
            ast::ExprKind::Name(text) => {
                let text = self.spelling(text);
                self.could_hold(text).then(|| Name { text: text.to_owned(), span: expr.span })
            }
            ast::ExprKind::Field(owner, name) => {
                matches!(self.symbol_of(owner), Some(Symbol::Record(_))).then(|| name.clone())
            }
            _ => None,
        }
    }

    /// The member that `Safe` or `March.Safe` names.
    pub(crate) fn record_member(
        &mut self,
        expr: &ast::Expr,
        name: &Name,
        hint: Option<&Type>,
    ) -> Lowered<MemberRef> {
        if let ast::ExprKind::Field(owner, _) = &expr.kind
            && let Some(Symbol::Record(record)) = self.symbol_of(owner)
        {
            let ty = Type::Record(record);
            return Ok(MemberRef { position: self.cx.member(name, &ty)?, ty, minor: false });
        }
        self.find_member(name, hint.map(Type::required))
    }

    /// `value is Safe`, which holds whatever values the member has.
    pub(crate) fn is_member(
        &mut self,
        written: &ast::Expr,
        member: &ast::Expr,
        name: &Name,
    ) -> Lowered<Expr> {
        let value = self.expr(written, None)?;
        let found = self.record_member(member, name, Some(&value.ty))?;
        let (&Type::Record(record), true) = (&found.ty, *value.ty.required() == found.ty) else {
            if let Type::Record(_) = found.ty {
                return Err(self.mismatch(&value, &found.ty, written.span, "this"));
            }
            let other = (self.member_value(&found, name, &[], member.span)?, member.span);
            return self.compare_values((value, written.span), Comparison::Equal, other);
        };
        if !matches!(value.ty, Type::Optional(_)) {
            return Ok(self.is_case(value, record, found.position));
        }
        let value = self.share("value", value);
        let test = self.is_case(unwrap(value.clone()), record, found.position);
        Ok(is_none(value).negated().and(test))
    }

    fn is_case(&mut self, value: Expr, record: RecordId, case: u32) -> Expr {
        let Record { about, cases, .. } = &self.cx.program.records[record];
        let (member, count) = (&cases[case as usize], cases.len());
        if member.fields.is_empty() {
            let member = built(case, Vec::new(), &value.ty);
            return value.equals(member);
        }
        let doc = format!("Whether a `{}` is `{}`.", about.name, member.about.name);
        let name = format!("is {}", member.about.name).to_snake_case();
        let (about, noun) = (made_up(name, doc, member.about.span), about.name.to_snake_case());
        let pattern = Pattern::Case(case, vec![None; member.fields.len()]);
        let key = ("is member", record.index() * MAX_MEMBERS as usize + case as usize);
        let function = self.cx.helper(key, about, |body| {
            let subject = body.param(&noun, Type::Record(record));
            let arms = [(pattern, true), (Pattern::Any, false)].map(|(pattern, answer)| Arm {
                patterns: vec![pattern],
                body: body.nested(|body| body.emit(StmtKind::Return(Some(Expr::flag(answer))))),
            });
            body.emit(StmtKind::Match(vec![subject], arms.into_iter().take(count).collect()));
            Some(Type::Flag)
        });
        Expr { kind: ExprKind::Call(function, vec![value]), ty: Type::Flag }
    }
}
