//! Types and values.

use super::commas;
use crate::{Program, Type, Value};

impl Program {
    pub(crate) fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Flag => "Flag".into(),
            Type::Number { range, scale: 1 } => format!("{}..{}", range.min, range.max),
            Type::Number { range, scale } => format!("({}..{})/{scale}", range.min, range.max),
            Type::Length(range) => format!("{}..{}um", range.min, range.max),
            Type::Point => "Point".into(),
            Type::Member(domain) => self.domains[*domain].about.name.clone(),
            Type::Optional(inner) => format!("{}?", self.type_name(inner)),
            Type::Set(element) => format!("set<{}>", self.type_name(element)),
            Type::List(item, capacity) => format!("list<{}, {capacity}>", self.type_name(item)),
            Type::Record(record) => self.records[*record].about.name.clone(),
        }
    }

    /// A value that is not of its type is shown raw.
    pub(super) fn value_text(&self, value: &Value, ty: &Type) -> String {
        match (value, ty.required()) {
            (Value::None, _) => "none".into(),
            (Value::Scalar(raw), ty) => self.scalar_text(*raw, ty),
            (Value::Point(x, y), _) => format!("({x}um, {y}um)"),
            (Value::Set(raws), Type::Set(element)) => {
                format!("{{{}}}", commas(raws, |raw| self.scalar_text(*raw, element)))
            }
            (Value::List(items), Type::List(item, _)) => {
                format!("[{}]", commas(items, |one| self.value_text(one, item)))
            }
            (Value::Record(case, values), Type::Record(record))
                if let Some(case) = self.records[*record].cases.get(*case as usize) =>
            {
                let fields = values.iter().zip(&case.fields);
                let fields = commas(fields, |(value, field)| self.value_text(value, &field.ty));
                format!("{}({fields})", case.about.name)
            }
            (Value::Set(_) | Value::List(_) | Value::Record(..), _) => format!("{value:?}"),
        }
    }

    pub(super) fn scalar_text(&self, raw: i64, ty: &Type) -> String {
        match (ty, raw) {
            (Type::Flag, 0) => "no".into(),
            (Type::Flag, 1) => "yes".into(),
            (Type::Length(_), _) => format!("{raw}um"),
            (Type::Number { scale: scale @ 2.., .. }, _) => format!("{raw}/{scale}"),
            (Type::Member(domain), _)
                if let Some(member) = self.domains[*domain].members.get(raw as usize) =>
            {
                member.about.name.clone()
            }
            _ => raw.to_string(),
        }
    }
}
