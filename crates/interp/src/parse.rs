//! Values from text, for those that are typed outside a ruleset.

use playsheet_ir::{Program, Range, Type, Value};
use playsheet_runtime::Unit;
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
            let [x, y] = *parts(text, '(', ')')? else { return None };
            let coordinate = |text| scalar(program, &Type::Length(Range::LENGTH), text);
            Some(Value::Point(coordinate(x)?, coordinate(y)?))
        }
        Type::Optional(_) if text == "none" => Some(Value::None),
        Type::Optional(inner) => parse(program, inner, text)
            .or_else(|| text.eq_ignore_ascii_case("none").then_some(Value::None)),
        Type::Set(element) => {
            let values =
                parts(text, '[', ']')?.into_iter().map(|part| scalar(program, element, part));
            let mut values = values.collect::<Option<Vec<_>>>()?;
            values.sort_unstable();
            let fits = |same: &[i64]| same.len() <= program.copies(element, same[0]) as usize;
            values.chunk_by(i64::eq).all(fits).then_some(Value::Set(values))
        }
        Type::List(item, capacity) => {
            let parts = parts(text, '[', ']').filter(|parts| parts.len() <= *capacity as usize)?;
            let items = parts.into_iter().map(|part| parse(program, item, part));
            items.collect::<Option<_>>().map(Value::List)
        }
        Type::Record(record) => {
            let cases = &program.records[*record].cases;
            let (name, rest) = text.split_at(text.find('(').unwrap_or(text.len()));
            let number = meant(name.trim_end(), cases.iter().map(|it| it.about.name.as_str()))?;
            let parts = if rest.is_empty() { Vec::new() } else { parts(rest, '(', ')')? };
            let fields = &cases[number].fields;
            let values = fields.iter().zip(&parts).map(|(it, part)| parse(program, &it.ty, part));
            let values = values.collect::<Option<_>>()?;
            (parts.len() == fields.len()).then_some(Value::Record(number as u32, values))
        }
    }
}

fn scalar(program: &Program, ty: &Type, text: &str) -> Option<i64> {
    let value = match ty {
        Type::Flag => meant(text, ["no", "yes"].into_iter())? as i64,
        Type::Number { scale, .. } => decimal(text, *scale)?,
        Type::Length(_) => length(text)?,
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

fn length(text: &str) -> Option<i64> {
    let units = [Unit::Millimetres, Unit::Centimetres, Unit::Inches];
    let mut units =
        units.map(|unit| (unit.symbol(), unit)).into_iter().chain([("in", Unit::Inches)]);
    units.find_map(|(symbol, unit)| {
        decimal(text.strip_suffix(symbol)?.trim_end(), unit.length().micrometres())
    })
}

/// A decimal number times a scale, if that is whole.
fn decimal(text: &str, scale: i64) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole.strip_prefix(['-', '+']).unwrap_or(whole)) || !is_digits(fraction) {
        return None;
    }
    let scaled = format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(scale.into())?;
    let divisor = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
    (scaled % divisor == 0).then_some(scaled / divisor)?.try_into().ok()
}

/// What stands between two brackets, split at the commas that are in no inner bracket.
fn parts(text: &str, open: char, close: char) -> Option<Vec<&str>> {
    let inside = text.strip_prefix(open)?.strip_suffix(close)?.trim();
    let mut depth = 0_i64;
    let is_separator = |c: char| {
        depth += i64::from("([".contains(c)) - i64::from(")]".contains(c));
        c == ',' && depth == 0
    };
    Some(if inside.is_empty() {
        Vec::new()
    } else {
        inside.split(is_separator).map(str::trim).collect()
    })
}
