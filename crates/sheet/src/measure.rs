//! How much room some text takes in Arial, Helvetica or a face with the same widths.

/// Millimetres in a point.
pub(crate) const POINT: f64 = 25.4 / 72.0;

/// In ems, and never less than the letter's width in regular type.
fn advance(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | '’' | '\'' => 0.23,
        ' ' | '.' | ',' | ':' | ';' | '!' | 'f' | 't' | 'I' | '[' | ']' | '/' => 0.28,
        'r' | '(' | ')' | '-' | '“' | '”' | '″' => 0.36,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
        'm' | 'M' => 0.84,
        'w' => 0.73,
        'W' | '@' | '%' | '&' | 'æ' | 'Æ' | 'œ' | 'Œ' => 1.02,
        'a'..='z' | '0'..='9' | '–' => 0.56,
        'A'..='Z' | 'À'..='Þ' => 0.78,
        '!'..='~' | 'ß'..='ÿ' | '−' => 0.62,
        'Ā'..='\u{52f}' if letter.is_lowercase() => 0.85,
        'Ā'..='\u{52f}' => 1.05,
        _ => 1.3,
    }
}

/// The width of one line at a size in points.
pub(crate) fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size * POINT
}

/// Breaks text into lines at spaces, and inside a word only if it is longer than a line.
pub(crate) fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    if text.contains('\n') {
        let lines = text.split('\n').map(|line| wrap(line, size, room));
        return lines.flat_map(|it| if it.is_empty() { vec![String::new()] } else { it }).collect();
    }
    let (mut lines, mut used) = (Vec::<String>::new(), f64::INFINITY);
    for word in text.split(' ').filter(|it| !it.is_empty()) {
        used += width(" ", size);
        match lines.last_mut() {
            Some(line) if used + width(word, size) <= room => line.push(' '),
            _ => used = f64::INFINITY,
        }
        for letter in word.chars() {
            let step = advance(letter) * size * POINT;
            match lines.last_mut() {
                Some(line) if used + step <= room + 1e-6 => line.push(letter),
                _ => {
                    lines.push(letter.into());
                    used = 0.0;
                }
            }
            used += step;
        }
    }
    lines
}

/// Some text on one line, cut short if it must be.
pub(crate) fn clipped(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut used = width(".", size);
    let fits = |letter: &char| {
        used += advance(*letter) * size * POINT;
        used <= room
    };
    text.chars().take_while(fits).chain(['.']).collect()
}

/// A coordinate, to a hundredth of a millimetre.
pub(crate) fn mm(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_inside_long_words() {
        // At 72 points an em is an inch, so this has room for five figures, or four and a space.
        let room = 2.85 * 25.4;
        assert_eq!(wrap("12 34 567 12345678", 72.0, room), ["12 34", "567", "12345", "678"]);
    }
}
