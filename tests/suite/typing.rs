//! Every ruleset means the same however it is typed, and after it is formatted.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use playsheet::internal::{Ruleset, with_deep_stack};
use playsheet_runtime::Seeded;
use playsheet_source::{Colour, FileId, Sources, render};
use playsheet_syntax::{Extent, format, format_file};
use playsheet_tests::{below, root, rulesets_in};
use unicode_normalization::UnicodeNormalization;

/// Keywords that no ruleset of ours uses as a name.
const KEYWORDS: &str = "all and any ask assumed choose draw each else expect for given if in is let \
    may no none not nothing or remove repeat roll say the then those where wins yes";

/// A word, a string, a comment or one other character.
struct Piece<'a> {
    text: &'a str,
    before: &'a str,
    after: &'a str,
}

/// Gives another way to type a piece, if it has one.
type Form = fn(&Piece) -> Option<String>;

const FORMS: &[Form] = &[
    |it| (it.text == " ").then(|| "\t".into()),
    |it| (it.text == " ").then(|| "\u{a0}".into()),
    |it| (it.text == " ").then(|| "\u{2009}".into()),
    |it| (it.text == "\n").then(|| " \r\n".into()),
    |it| (it.text == "-").then(|| "–".into()),
    |it| (it.text == "-").then(|| "−".into()),
    |it| (it.text == "*").then(|| "×".into()),
    |it| (it.text == "\"").then(|| "”".into()),
    |it| (it.text == "\"").then(|| "″".into()),
    |it| (!it.text.is_ascii()).then(|| it.text.nfd().collect()),
    |it| {
        let words = it.text.strip_prefix('"')?.strip_suffix('"')?;
        (!words.contains(['“', '”'])).then(|| format!("“{}”", words.replace("\\\"", "\\”")))
    },
    |it| {
        let (count, sides) = it.text.split_once('d')?;
        (is_number(count) && is_number(sides)).then(|| it.text.to_uppercase())
    },
    |it| it.text.strip_suffix("cm").filter(|it| is_number(it)).map(|it| format!("{it} cm")),
    |it| is_keyword(it).then(|| it.text.to_uppercase()),
    |it| is_keyword(it).then(|| it.text[..1].to_owned() + &it.text[1..].to_uppercase()),
];

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_keyword(piece: &Piece) -> bool {
    let at_margin = piece.before.ends_with('\n') && piece.text.starts_with(char::is_lowercase);
    (at_margin || KEYWORDS.split_whitespace().any(|word| word == piece.text))
        && !piece.before.ends_with(['.', '-'])
        && !piece.after.starts_with(['.', ':'])
}

fn piece_length(before: &str, rest: &str) -> usize {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut escaped = true;
    let closes = |c| {
        let closes = c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    match rest.chars().next().unwrap() {
        '#' => rest.find('\n').unwrap_or(rest.len()),
        '"' if !before.ends_with(|c: char| c.is_ascii_digit()) => rest.find(closes).unwrap() + 1,
        first if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
        first => first.len_utf8(),
    }
}

/// Retypes about half of the pieces that each form applies to.
fn retype(text: &str, dice: &mut Seeded) -> String {
    let (mut typed, mut at) = (String::new(), 0);
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        let (text, after) = rest.split_at(piece_length(before, rest));
        let ways: Vec<_> =
            FORMS.iter().filter_map(|it| it(&Piece { text, before, after })).collect();
        let way = ways.get(dice.below(2 * ways.len() as u32 + 1) as usize);
        typed.push_str(way.map_or(text, String::as_str));
        at += text.len();
    }
    typed
}

/// The lines of the program, and the fingerprint. A fault quotes the rules as they were typed, so
/// only what follows its last quotation counts.
pub(crate) fn meaning(ruleset: &Ruleset) -> Vec<String> {
    let messages = || render(&ruleset.sources, &ruleset.diagnostics, Colour::Off);
    let program = ruleset.program.as_ref().unwrap_or_else(|| panic!("\n{}", messages()));
    let unquoted = |line: &str| match line.rsplit_once('`').filter(|_| line.starts_with("fault ")) {
        Some((_, rest)) => rest.to_owned(),
        None => line.to_owned(),
    };
    program.to_string().lines().map(unquoted).chain([ruleset.fingerprint()]).collect()
}

#[track_caller]
pub(crate) fn assert_same<T: PartialEq + Debug>(
    found: impl IntoIterator<Item = T>,
    expected: impl IntoIterator<Item = T>,
) {
    let mut expected = expected.into_iter();
    found.into_iter().for_each(|line| assert_eq!(Some(line), expected.next()));
    assert_eq!(expected.next(), None);
}

/// Loads a copy of a ruleset in which each file has been rewritten.
fn rewritten(original: &Ruleset, mut rewrite: impl FnMut(usize, &str) -> String) -> Ruleset {
    let folder = tempfile::tempdir().unwrap();
    let place = |path: &PathBuf| folder.path().join(below(root(), &path.canonicalize().unwrap()));
    for (index, (path, file)) in original.paths.iter().zip(original.sources.iter()).enumerate() {
        fs::create_dir_all(place(path).parent().unwrap()).unwrap();
        fs::write(place(path), rewrite(index, &file.text)).unwrap();
    }
    Ruleset::load(&place(&original.paths[0]))
}

pub(crate) fn formatted(ruleset: &Ruleset) -> String {
    format_file(&ruleset.sources, FileId::default(), Extent::Whole).unwrap()
}

fn try_out(path: &Path, dice: &mut Seeded) {
    let original = Ruleset::load(path);
    if original.program.is_none() {
        return;
    }
    let is_shipped = |path: &PathBuf| path.components().any(|part| part.as_os_str() == "rules");
    if original.paths[1..].iter().any(is_shipped) {
        return try_alone(&original.sources, dice);
    }
    let (expected, clean) = (meaning(&original), formatted(&original));
    let typed = rewritten(&original, |_, text| retype(text, dice));
    assert_same(&meaning(&typed), &expected);
    assert_same(formatted(&typed).lines(), clean.lines());
    if original.paths.len() > 1 || clean != original.sources.file(FileId::default()).text {
        // The files that it uses are formatted as parts.
        let format =
            |index, text: &str| if index == 0 { clean.clone() } else { format(text).unwrap() };
        let tidy = rewritten(&original, format);
        assert_same(&meaning(&tidy), &expected);
        assert_eq!(formatted(&tidy), clean);
    }
}

/// For a file that uses a shipped ruleset, which is slow to check and is tried in its own right.
/// The formatter's result has the essence of its text, so the two texts have one essence.
fn try_alone(ruleset: &Sources, dice: &mut Seeded) {
    let text = ruleset.file(FileId::default()).text.as_str();
    let formatted = |text: &str| {
        let mut sources = ruleset.clone();
        let file = sources.add("part.rules", text);
        format_file(&sources, file, Extent::Whole).unwrap()
    };
    let clean = formatted(text);
    assert_same(formatted(&retype(text, dice)).lines(), clean.lines());
    assert!(clean == text || formatted(&clean) == clean);
}

#[test]
fn retyping_and_formatting_keep_the_meaning() {
    let paths = [root().join("rules"), root().join("tests")].map(|folder| rulesets_in(&folder));
    for (seed, path) in (0..).zip(paths.iter().flatten()) {
        println!("{}", path.display());
        with_deep_stack(|| try_out(path, &mut Seeded::new(seed)));
    }
}

#[test]
fn the_shipped_rulesets_are_formatted() {
    for path in rulesets_in(&root().join("rules")) {
        let text = fs::read_to_string(&path).unwrap();
        let is_formatted = with_deep_stack(|| format(&text)).as_ref() == Some(&text);
        assert!(is_formatted, "run `playsheet fmt {}`", path.display());
    }
}
