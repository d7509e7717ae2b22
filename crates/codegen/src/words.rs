//! Options as plain numbers, for an engine that is compiled once and run with many settings.

use playsheet_ir::{Program, Type, Value, VarId, VarRole};

/// What `Options::from_words` takes, in a module from [`generate_runner`](crate::generate_runner).
/// Each value is of its option's type; the other options have their defaults.
pub fn option_words(program: &Program, set: &[(VarId, Value)]) -> Vec<i64> {
    let mut words = Vec::new();
    for (id, option) in program.vars.iter().filter(|(_, var)| var.role == VarRole::Option) {
        let value = set.iter().rfind(|(other, _)| *other == id).map(|(_, value)| value);
        let value = value.or_else(|| option.initial.first()?.as_literal());
        write(program, &option.ty, value.expect("an option's default is a literal"), &mut words);
    }
    words
}

fn write(program: &Program, ty: &Type, value: &Value, words: &mut Vec<i64>) {
    if let Type::Optional(inner) = ty {
        words.push((*value != Value::None).into());
        return write(program, inner, value, words);
    }
    match value {
        Value::None => {}
        Value::Scalar(value) => words.push(*value),
        Value::Point(x, y) => words.extend([x, y]),
        Value::Set(held) => {
            words.push(held.len() as i64);
            words.extend(held);
        }
        Value::List(items) => {
            words.push(items.len() as i64);
            items.iter().for_each(|item| write(program, ty.element().unwrap_or(ty), item, words));
        }
        Value::Record(case, values) => {
            let Type::Record(record) = *ty else { return };
            words.push((*case).into());
            let fields = &program.records[record].cases[*case as usize].fields;
            for (field, value) in fields.iter().zip(values) {
                write(program, &field.ty, value, words);
            }
        }
    }
}
