//! Values from text, for those that are typed outside a ruleset.

use playsheet_ir::{Program, Type, Value};
use playsheet_runtime::support::parse::{Parse, fields, number, parts};
use playsheet_runtime::{Length, Point};
use playsheet_source::meant;

/// The value of a type that some text names, written as the language writes it. `None` if it is
/// not one, if it is out of range, or if it is not a whole number of the type's steps.
pub fn parse(program: &Program, ty: &Type, text: &str) -> Option<Value> {
    let text = text.trim();
    match ty {
        Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
            scalar(program, ty, text).map(Value::Scalar)
        }
        Type::Point => {
            let (x, y) = Point::parse(text)?.micrometres();
            Some(Value::Point(x, y))
        }
        Type::Optional(_) if text == "none" => Some(Value::None),
        Type::Optional(inner) => parse(program, inner, text)
            .or_else(|| text.eq_ignore_ascii_case("none").then_some(Value::None)),
        Type::Set(element) => {
            let values = parts(text, '[', ']')?.map(|part| scalar(program, element, part));
            let mut values = values.collect::<Option<Vec<_>>>()?;
            values.sort_unstable();
            let fits = |same: &[i64]| same.len() <= program.copies(element, same[0]) as usize;
            values.chunk_by(i64::eq).all(fits).then_some(Value::Set(values))
        }
        Type::List(item, capacity) => {
            let items = parts(text, '[', ']')?.map(|part| parse(program, item, part));
            let items = items.collect::<Option<Vec<_>>>()?;
            (items.len() <= *capacity as usize).then_some(Value::List(items))
        }
        Type::Record(record) => {
            let cases = &program.records[*record].cases;
            let name = text.split('(').next()?;
            let case = meant(name.trim_end(), cases.iter().map(|it| it.about.name.as_str()))?;
            let declared = &cases[case].fields;
            let parts = declared.iter().zip(fields(text, name, declared.len())?);
            let values = parts.map(|(field, part)| parse(program, &field.ty, part));
            Some(Value::Record(case as u32, values.collect::<Option<_>>()?))
        }
    }
}

fn scalar(program: &Program, ty: &Type, text: &str) -> Option<i64> {
    let value = match ty {
        Type::Flag => meant(text, ["no", "yes"].into_iter())? as i64,
        Type::Number { scale, .. } => number(text, *scale)?,
        Type::Length(_) => Length::parse(text)?.micrometres(),
        Type::Member(domain) => {
            let members = &program.domains[*domain].members;
            meant(text, members.iter().map(|member| member.about.name.as_str()))? as i64
        }
        Type::Point | Type::Optional(_) | Type::Set(_) | Type::List(..) | Type::Record(_) => {
            return None;
        }
    };
    program.bounds(ty)?.contains(value).then_some(value)
}
