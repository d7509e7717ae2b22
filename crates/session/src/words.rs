//! What people call choices, sides and types: the writer's label, or else the name as words.

use heck::ToSnakeCase;
use playsheet_interp::{Action, Side, label, show, tell};
use playsheet_ir::{About, ChoiceId, Program, Type, Value};
use playsheet_runtime::Element;
use playsheet_source::list;

/// What sentences call a side.
pub fn side_label(program: &Program, side: Side) -> &str {
    label(&program.domains[program.sides].members[side.index()].about)
}

/// A heading for something: `MoveFirst` is `Move first`, and `admin_points` is `Admin points`.
pub fn caption(about: &About) -> String {
    let words = about.label.clone().unwrap_or_else(|| about.name.to_snake_case().replace('_', " "));
    let mut letters = words.chars();
    letters.next().map_or(about.name.clone(), |first| first.to_uppercase().chain(letters).collect())
}

/// A choice without its arguments.
pub fn choice_words(program: &Program, choice: ChoiceId) -> String {
    caption(&program.choices[choice].about)
}

/// `Move to 0605`, or `Hire Knights, 2`.
pub fn action_words(program: &Program, action: &Action<'_>) -> String {
    let fields = program.choices[action.choice()].fields.iter().zip(action.args());
    let args: Vec<_> = fields.map(|(field, arg)| tell(program, &field.ty, &arg)).collect();
    let words = format!("{} {}", choice_words(program, action.choice()), args.join(", "));
    words.trim_end().to_owned()
}

/// The words of something that was typed, without capitals, brackets or apostrophes. A sign or a
/// point that belongs to a number stays.
pub fn plain_words(text: &str) -> Vec<String> {
    let (mut plain, mut marks) =
        (String::new(), text.chars().flat_map(char::to_lowercase).peekable());
    while let Some(mark) = marks.next() {
        let is_figure = "-.:".contains(mark) && marks.peek().is_some_and(char::is_ascii_digit);
        match mark {
            '\'' | '’' => {}
            _ if mark.is_alphanumeric() || is_figure => plain.push(mark),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(str::to_owned).collect()
}

/// The same in any order, and without `of`: `Q of Hearts` is `Hearts Q`.
pub(crate) fn gist(text: &str) -> Vec<String> {
    let mut words = plain_words(text);
    words.retain(|word| word != "of");
    words.sort();
    words
}

/// The values of a type, as the end of "it takes".
pub fn describe(program: &Program, ty: &Type) -> String {
    match ty {
        Type::Flag => "`yes` or `no`".into(),
        Type::Length(playsheet_ir::Range::LENGTH) => "a length, such as `12cm` or `5\"`".into(),
        Type::Number { range, .. } | Type::Length(range) => {
            let shown = |value| show(program, ty, &Value::Scalar(value));
            format!("a value from {} to {}", shown(range.min), shown(range.max))
        }
        Type::Point => "a point, such as `(10cm, 20cm)`".into(),
        Type::Member(domain) => {
            let members = program.domains[*domain].members.iter();
            list(members.map(|member| format!("`{}`", member.about.name)), "or")
        }
        Type::Optional(inner) => format!("`none`, or {}", describe(program, inner)),
        Type::Set(element) | Type::List(element, _) => {
            format!("items in square brackets, each {}", describe(program, element))
        }
        Type::Record(record) => format!("a {}", program.records[*record].about.name),
    }
}
