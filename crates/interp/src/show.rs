//! Values as text, in the runtime's forms.

use std::fmt::{self, Formatter};

use playsheet_ir::{self as ir, About, Field, Program, Type, Value};
use playsheet_runtime::support::text::{Decimal, Show, Style};
use playsheet_runtime::{Length, Point, Unit};

/// A value as the language writes it.
pub fn show(program: &Program, ty: &Type, value: &Value) -> String {
    show_in(unit(program), program, ty, value)
}

/// The same, with lengths in any unit.
pub fn show_in(unit: Unit, program: &Program, ty: &Type, value: &Value) -> String {
    Style::code(unit).of(Shown(program, ty, value)).to_string()
}

/// A value as a sentence says it, with labels for names.
pub fn tell(program: &Program, ty: &Type, value: &Value) -> String {
    Style::prose(unit(program)).of(Shown(program, ty, value)).to_string()
}

/// The unit that a program shows lengths in.
pub fn unit(program: &Program) -> Unit {
    match program.unit {
        ir::Unit::Millimetres => Unit::Millimetres,
        ir::Unit::Centimetres => Unit::Centimetres,
        ir::Unit::Inches => Unit::Inches,
    }
}

/// What sentences call something.
pub fn label(about: &About) -> &str {
    about.label.as_deref().unwrap_or(&about.name)
}

/// A value with all that is needed to write it.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a>(pub(crate) &'a Program, pub(crate) &'a Type, pub(crate) &'a Value);

impl Show for Shown<'_> {
    fn show(&self, f: &mut Formatter<'_>, style: Style) -> fmt::Result {
        let Shown(program, ty, value) = *self;
        let name = |about| if style.prose { label(about) } else { about.name.as_str() };
        let element = ty.required().element().unwrap_or(ty);
        match (ty.required(), value) {
            (_, Value::None) => None::<bool>.show(f, style),
            (Type::Flag, &Value::Scalar(flag)) => (flag != 0).show(f, style),
            (&Type::Number { scale, .. }, &Value::Scalar(units)) => {
                Decimal { units, scale }.show(f, style)
            }
            (Type::Member(domain), &Value::Scalar(member)) => {
                f.write_str(name(&program.domains[*domain].members[member as usize].about))
            }
            (_, &Value::Scalar(length)) => Length::um(length).show(f, style),
            (_, &Value::Point(x, y)) => Point::um(x, y).show(f, style),
            (_, Value::Set(values)) => {
                let items = Value::List(values.iter().map(|&value| Value::Scalar(value)).collect());
                Shown(program, ty, &items).show(f, style)
            }
            (_, Value::List(items)) => {
                style.items(f, items.iter().map(|item| Shown(program, element, item)))
            }
            (ty, Value::Record(case, fields)) => {
                let Type::Record(record) = ty else { return Err(fmt::Error) };
                let case = &program.records[*record].cases[*case as usize];
                if program.records[*record].role == ir::RecordRole::Itemised {
                    let rows = case.fields.iter().zip(fields).skip(1);
                    let rows = rows.filter(|(_, amount)| **amount != Value::Scalar(0));
                    let rows = rows.map(|(row, amount)| {
                        let adds = *amount > Value::Scalar(0);
                        (label(&row.about), Shown(program, &row.ty, amount), adds)
                    });
                    return style.modifiers(f, rows);
                }
                write_call(f, program, style, name(&case.about), &case.fields, fields)
            }
        }
    }
}

/// Writes a name with the values of its fields.
pub(crate) fn write_call(
    f: &mut Formatter<'_>,
    program: &Program,
    style: Style,
    name: &str,
    fields: &[Field],
    values: &[Value],
) -> fmt::Result {
    let fields = fields.iter().zip(values);
    let shown: Vec<_> = fields.map(|(field, value)| Shown(program, &field.ty, value)).collect();
    style.call(f, name, &erased(&shown))
}

pub(crate) fn erased<'a>(shown: &'a [Shown<'_>]) -> Vec<&'a dyn Show> {
    shown.iter().map(|shown| shown as &dyn Show).collect()
}
