//! What the text of one cell means, however it was typed.

/// Numbers are kept in millionths, which is as fine as the language writes them.
pub(crate) const ONE: i64 = 1_000_000;
const LARGEST: i64 = 1_000_000_000;
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    Blank,
    /// A dash or `NA`.
    None,
    Flag(bool),
    Number(i64),
    /// A number that is printed with more than its figures, such as `4+`, `50%` or `3 gold`.
    Marked(i64),
    Length(i64, &'static str),
    Dice(Dice),
    Words,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dice {
    pub(crate) count: i64,
    pub(crate) sides: i64,
    pub(crate) bonus: i64,
    /// Empty if the dice give a plain number.
    pub(crate) unit: &'static str,
}

impl Value {
    pub(crate) fn of(text: &str) -> Self {
        if text.len() > 40 {
            return Self::Words;
        }
        let text = plain(text);
        let marked = |mark| Some(Self::Marked(number(text.strip_suffix(mark)?)?));
        match text.as_str() {
            "" => Self::Blank,
            "-" | "--" | "na" | "n/a" | "n.a." => Self::None,
            "yes" | "true" | "✓" | "✔" => Self::Flag(true),
            "no" | "false" | "✗" | "✘" => Self::Flag(false),
            _ => match measure(&text) {
                Some((amount, "")) => Self::Number(amount),
                Some((amount, unit)) => Self::Length(amount, unit),
                None => {
                    let dice = Dice::of(&text).map(Self::Dice);
                    dice.or_else(|| marked('+')).or_else(|| marked('%')).unwrap_or(Self::Words)
                }
            },
        }
    }

    /// In a column with decimal `commas`, `1,125` is a fraction and `1.125` is not.
    pub(crate) fn in_column(text: &str, commas: bool) -> Self {
        match commas && is_ambiguous(text) {
            true => Self::of(&text.replace('.', "").replace(',', ".")),
            false => Self::of(text),
        }
    }

    /// Whether it is a number, a length or dice.
    pub(crate) fn is_amount(self) -> bool {
        matches!(self, Self::Number(_) | Self::Marked(..) | Self::Length(..) | Self::Dice(_))
    }
}

impl Dice {
    fn of(text: &str) -> Option<Self> {
        let (text, unit) = without_unit(text);
        let (count, rest) = text.split_once('d')?;
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let small = |text: &str| text.trim().parse().ok().filter(|it| (1..=1000).contains(it));
        let count =
            if count.is_empty() { 1 } else { small(count).filter(|_| !count.starts_with('+'))? };
        let bonus = if bonus.is_empty() { 0 } else { number(bonus)? };
        (unit.is_empty() || bonus == 0).then_some(Self { count, sides: small(sides)?, bonus, unit })
    }

    /// The dice that a heading such as `Roll (2D6)` names.
    pub(crate) fn named_in(heading: &str) -> Option<Self> {
        plain(heading)
            .replace("d%", "d100")
            .split([' ', '(', ')', ':', '[', ']', '/'])
            .find_map(Self::of)
            .filter(|it| it.unit.is_empty())
    }

    /// Whether they are a d66 or a d666, in which each die is a digit.
    pub(crate) fn are_digits(self) -> bool {
        matches!((self.count, self.sides), (1, 66 | 666))
    }

    /// The least and the most that they give.
    pub(crate) fn ends(self) -> [i64; 2] {
        let least = if self.are_digits() { self.sides / 6 } else { self.count };
        [least, self.count * self.sides].map(|end| end * ONE + self.bonus)
    }

    pub(crate) fn written(self) -> String {
        let count = if self.count == 1 { String::new() } else { self.count.to_string() };
        let bonus = match self.bonus {
            0 => String::new(),
            bonus => format!(" {} {}", if bonus < 0 { '-' } else { '+' }, figure(bonus.abs())),
        };
        format!("{count}d{}{}{bonus}", self.sides, self.unit)
    }
}

/// In lower case, with the dashes, quotes and halves of a typeset page as a keyboard has them.
pub(crate) fn plain(text: &str) -> String {
    // East Asian keyboards type ASCII at full width, from U+FF01 on.
    let narrow = |it| match it {
        '！'..='～' => char::from((u32::from(it) - 0xFEE0) as u8),
        _ => it,
    };
    let text = text
        .chars()
        .map(narrow)
        .collect::<String>()
        .to_lowercase()
        .replace(['−', '–', '—', '‐', '‑'], "-");
    text.replace(['”', '“', '″'], "\"").replace("''", "\"").replace(" ½", "½").replace('½', ".5")
}

fn without_unit(text: &str) -> (&str, &'static str) {
    const UNITS: [(&str, &str); 6] =
        [("\"", "\""), ("inches", "\""), ("inch", "\""), ("in", "\""), ("cm", "cm"), ("mm", "mm")];
    let found = UNITS.iter().find_map(|(word, unit)| Some((text.strip_suffix(word)?, *unit)));
    found.unwrap_or((text, ""))
}

/// A number in [`plain`] text, and its unit, which may be empty.
pub(crate) fn measure(text: &str) -> Option<(i64, &'static str)> {
    let (amount, unit) = without_unit(text.trim());
    Some((number(amount)?, unit))
}

/// Whether some digits are in threes, as in `12,500`.
fn is_grouped(digits: &str, marks: &[char]) -> bool {
    let mut groups = digits.split(marks);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && digits.contains(marks)
        && groups.all(|group| group.len() == 3)
}

fn number(text: &str) -> Option<i64> {
    let text = text.trim();
    if text.contains('\n') {
        return None;
    }
    if text.contains("e+") || text.contains("e-") {
        let number =
            text.replace(',', ".").parse::<f64>().ok().filter(|it| it.abs() < LARGEST as f64)?;
        return Some((number * ONE as f64).round() as i64);
    }
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start();
    let only_thousands = is_grouped(digits, &[',', ' ', '\''])
        || (is_grouped(digits, &['.']) && digits.matches('.').count() > 1);
    let point = digits.rfind(['.', ',']).filter(|_| !only_thousands);
    let (whole, decimals) = point.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let marks = [',', '.', ' ', '\''];
    let whole = if is_grouped(whole, &marks) { whole.replace(marks, "") } else { whole.to_owned() };
    let all = format!("{whole}{decimals}");
    if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let whole = format!("0{whole}").parse::<i64>().ok().filter(|&whole| whole < LARGEST)?;
    let millionths = (format!("{decimals:0<7}")[..7].parse::<i64>().ok()? + 5) / 10;
    Some((whole * ONE + millionths) * if text.starts_with('-') { -1 } else { 1 })
}

/// The number in a cell such as `$2`, `3 gold` or `4+`, and what it is a number of. The mark of a
/// footnote makes no difference to that.
pub(crate) fn affixed(text: &str, commas: bool) -> Option<(i64, String)> {
    const LONGEST: usize = 24;
    let text = plain(Some(text).filter(|it| it.len() <= LONGEST && !it.contains('\n'))?);
    if let Some(money) = accounted(&text) {
        return affixed(&money, commas);
    }
    let rest = text.trim_start_matches(CURRENCIES).trim_start_matches(['x', '×', ' ']);
    let end = rest.rfind(|it: char| it.is_ascii_digit())? + 1;
    let Value::Number(number) = Value::in_column(&rest[..end], commas) else { return None };
    let unit = match rest[end..].trim_matches([' ', '.', '*', '†', '‡', '¹', '²', '³']) {
        "st" | "nd" | "rd" => "th",
        unit => unit.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(unit),
    };
    let prefix = text[..text.len() - rest.len()].trim();
    (unit.split(' ').count() <= 2).then(|| (number, format!("{prefix}{unit}")))
}

/// Money as an account shows it, such as `($1.50)`, `-$3` or `$-`, with its sign on its figures.
fn accounted(text: &str) -> Option<String> {
    let mut marks = text.matches(CURRENCIES);
    let currency = marks.next().filter(|_| marks.next().is_none())?;
    let rest = text.replace([' ', '(', ')'], "").replace(currency, "");
    match rest.as_str() {
        "-" => Some(format!("{currency}0")),
        _ if text.contains('(') && text.ends_with(')') => Some(format!("{currency}-{rest}")),
        _ => text.starts_with('-').then(|| format!("{currency}{rest}")),
    }
}

/// The number in a cell such as `1/4` or `1 1/2`.
pub(crate) fn fraction(text: &str) -> Option<i64> {
    let (whole, part) = text.split_once(' ').unwrap_or(("0", text));
    let (top, bottom) = part.split_once('/')?;
    let [whole, top, bottom] = [whole, top, bottom].map(|it| it.parse::<u8>().ok().map(i64::from));
    let (whole, top, bottom) = (whole?, top?, bottom?);
    ([2, 4, 8].contains(&bottom) && top < bottom && top % 2 == 1)
        .then(|| whole * ONE + top * ONE / bottom)
}

/// Whether some cells are codes of one length, such as `0304`, whose first noughts matter.
pub(crate) fn are_codes<'t>(texts: impl Iterator<Item = &'t str> + Clone) -> bool {
    let width = texts.clone().find(|it| it.starts_with('0')).map_or(0, str::len);
    (3..=8).contains(&width)
        && texts.into_iter().all(|it| it.len() == width && it.bytes().all(|it| it.is_ascii_digit()))
}

/// A small whole number in [`plain`] text, in figures or as a word.
pub(crate) fn whole(text: &str) -> Option<u16> {
    const WORDS: &str = "one two three four five six seven eight nine ten eleven twelve";
    let spelt = (1..).zip(WORDS.split(' ')).find(|(_, word)| *word == text);
    spelt.map(|(number, _)| number).or_else(|| text.parse().ok())
}

fn digits(text: &str) -> &str {
    text.trim_matches(|it: char| !it.is_ascii_digit())
}

/// Whether a number's one mark may be for thousands or for decimals.
fn is_ambiguous(text: &str) -> bool {
    text.matches(['.', ',']).count() == 1 && is_grouped(digits(text), &['.', ','])
}

pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let last_mark = text.rfind(['.', ',']).map(|at| &text[at..=at]);
    last_mark == Some(",") && !is_grouped(digits(text), &[',']) && Value::of(text).is_amount()
}

pub(crate) fn has_decimal_point(text: &str) -> bool {
    !text.contains(',')
        && text.matches('.').count() == 1
        && !is_ambiguous(text)
        && digits(text).contains('.')
        && Value::of(text).is_amount()
}

/// Why a number might be meant otherwise than it is read, in a column with decimal `commas` or not.
pub(crate) fn doubt(text: &str, commas: bool) -> Option<&'static str> {
    if is_ambiguous(text) {
        return Some(match (commas, text.contains(',')) {
            (true, true) => "the comma is taken to mark decimals",
            (true, false) => "the point is taken to mark thousands",
            (false, true) => "the comma is taken to mark thousands",
            (false, false) => "the point is taken to mark decimals",
        });
    }
    let (_, decimals) = digits(text).rsplit_once(['.', ','])?;
    (decimals.trim_end_matches('0').len() > 6).then_some("six decimals are kept")
}

/// A number as the language writes it.
pub(crate) fn figure(number: i64) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:06}", number.abs() / ONE, number.abs() % ONE);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The narrowest type that holds some numbers.
pub(crate) fn range_of(numbers: &[i64]) -> String {
    let end = |end: Option<&i64>| figure(end.copied().unwrap_or(0));
    let range = format!("{}..{}", end(numbers.iter().min()), end(numbers.iter().max()));
    match step_of(numbers) {
        ONE => range,
        step => format!("{range} by {}", figure(step)),
    }
}

/// The largest step that goes evenly into 1 and into each number.
pub(crate) fn step_of(numbers: &[i64]) -> i64 {
    fn divisor(a: i64, b: i64) -> i64 {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    numbers.iter().fold(ONE, |step, number| divisor(step, number.abs()))
}

/// The two parts of a cell such as `4" (2D6)`.
pub(crate) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix(')')?.split_once('(')?;
    Some((before.trim(), inside.trim())).filter(|(before, _)| !before.is_empty())
}

/// Whether some words could be a name or a heading.
pub(crate) fn is_label(text: &str) -> bool {
    let words = text.split_whitespace().count();
    words <= 6
        && text.chars().count() <= 50
        && !(words > 1 && text.ends_with('.') && text.len() > 10)
}

/// Whether most of the cells that are not blank read as sentences, and not as names.
pub(crate) fn are_sentences<'t>(texts: impl Iterator<Item = &'t str>) -> bool {
    let is_sentence = |text: &str| match text.split_whitespace().count() {
        1 => false,
        words => words > 3 || !text.starts_with(char::is_numeric) && text.ends_with(['.', '!']),
    };
    let texts: Vec<_> =
        texts.filter(|text| !matches!(Value::of(text), Value::Blank | Value::None)).collect();
    !texts.is_empty() && 2 * texts.iter().filter(|text| is_sentence(text)).count() >= texts.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_any_country_writes_them() {
        let cases = [
            ("2,5", "2.5"),
            ("2½", "2.5"),
            ("− 1", "-1"),
            ("+3", "3"),
            ("0,125", "0.125"),
            ("1,200", "1200"),
            ("1 200", "1200"),
            ("1.200,5", "1200.5"),
            ("1,200.5", "1200.5"),
            ("-.5", "-0.5"),
            ("1.2E+03", "1200"),
            ("４.５", "4.5"),
            ("0.66666666", "0.666667"),
        ];
        for (text, meant) in cases {
            assert_eq!(number(&plain(text)).map(figure).as_deref(), Some(meant), "{text}");
        }
        for text in ["", "+", ".", "1,2,3", "1 2", "1e9", "99999999999999999999", "½½"] {
            assert_eq!(number(&plain(text)), None, "{text}");
        }
    }
}
