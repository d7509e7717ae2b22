//! From the bytes of a file to its text.
//!
//! A byte order mark says what the encoding is. Without one it is UTF-8, unless the writer names
//! another. It is never guessed, since a wrong guess garbles text without any error. Later stages
//! see UTF-8 with `\n`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::UTF_8;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

const COMMON_ENCODINGS: &str = "`windows-1252` for Western European text, `windows-1250` for \
                                Central European or `windows-1251` for Cyrillic";

/// The encoding of a file that has no byte order mark. The default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(UTF_8)
    }
}

/// Takes the names that a web page may give.
impl FromStr for Encoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or_else(|| format!("give a name such as {COMMON_ENCODINGS}"))
    }
}

/// Why some bytes are not the text of a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    /// There are more than [`MAX_FILE_BYTES`].
    TooLarge,
    /// They are a document, a picture or the like, or text with zero bytes in its letters.
    Binary,
    /// They are not in the encoding that they were read in.
    Malformed {
        /// The name of that encoding.
        encoding: &'static str,
        /// The line of the first character that does not fit, from 1.
        line: usize,
        /// Whether the file says itself that it is in this encoding.
        is_marked: bool,
    },
    /// Another encoding was named for them, as when a file is converted twice.
    AlreadyUtf8,
}

impl Undecodable {
    /// The fix. `command` would read the file, if `--encoding` were added to it.
    pub fn help(self, command: &str) -> String {
        match self {
            Self::TooLarge => {
                "split the ruleset into several files, and join them with `use`".into()
            }
            Self::Binary => format!(
                "copy its text into a text editor, and save that as UTF-8; for UTF-16, run \
                 `{command} --encoding utf-16`"
            ),
            Self::Malformed { is_marked: true, .. } => {
                "type that line's accents and quotes again, and save as UTF-8".into()
            }
            Self::Malformed { is_marked: false, .. } => format!(
                "save it as UTF-8, or run `{command} --encoding NAME` with the encoding that it is \
                 in, such as {COMMON_ENCODINGS}"
            ),
            Self::AlreadyUtf8 => "leave out `--encoding`".into(),
        }
    }
}

impl fmt::Display for Undecodable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(f, "the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)
            }
            Self::Binary => {
                write!(f, "the file is not plain text, or is UTF-32 or unmarked UTF-16")
            }
            Self::Malformed { encoding, line, is_marked: true } => {
                write!(f, "the file is saved as {encoding}, but a character on line {line} is not")
            }
            Self::Malformed { encoding, line, is_marked: false } => {
                write!(f, "the file is not in {encoding}: line {line} has another encoding")
            }
            Self::AlreadyUtf8 => write!(f, "the file is in UTF-8 already"),
        }
    }
}

/// Reads what a byte order mark says, or else UTF-8. The text has no mark, and its lines end in
/// `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    decode_as(bytes, Encoding::default())
}

/// As [`decode`], with another encoding for a file that has no mark.
pub fn decode_as(bytes: &[u8], Encoding(named): Encoding) -> Result<String, Undecodable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Undecodable::TooLarge);
    }
    let (text, encoding, is_malformed) = named.decode(bytes);
    if text.contains('\0') || text.starts_with("%PDF-") {
        return Err(Undecodable::Binary);
    }
    if encoding != UTF_8
        && !bytes.is_ascii()
        && !bytes.contains(&0)
        && str::from_utf8(bytes).is_ok()
    {
        return Err(Undecodable::AlreadyUtf8);
    }
    // Some tools add a mark to a file that has one, and DOS editors close a file with Ctrl-Z.
    let text = unix_line_ends(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let (line, is_marked) =
            (before.split('\n').count(), encoding_rs::Encoding::for_bom(bytes).is_some());
        return Err(Undecodable::Malformed { encoding: encoding.name(), line, is_marked });
    }
    Ok(text.into_owned())
}

fn unix_line_ends(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    // The first is what comes of converting a Windows file to Windows line ends again.
    Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "game \"Å – “é”\"\nsides A, B\n";

    fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes_of).collect()
    }

    fn named(bytes: &[u8], name: &str) -> Result<String, Undecodable> {
        decode_as(bytes, name.parse().unwrap())
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        let files = [
            TEXT.into(),
            marked.clone().into(),
            format!("\u{feff}{marked}\u{1a}").into(),
            TEXT.replace('\n', "\r\n").into(),
            TEXT.replace('\n', "\r\r\n").into(),
            TEXT.replace('\n', "\r").into(),
            utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn an_encoding_that_is_named_is_read_unless_the_file_says_otherwise() {
        assert_eq!(named(b"\xB3\xF3d\x9F", "Windows-1250").as_deref(), Ok("łódź"));
        assert_eq!(named(b"\xEF\xEE\xEB\xEA", "cp1251").as_deref(), Ok("полк"));
        assert_eq!(named(&utf16(TEXT, u16::to_le_bytes), "utf-16").as_deref(), Ok(TEXT));
        assert_eq!(named("\u{feff}полк".as_bytes(), "cp1251").as_deref(), Ok("полк"));
        assert_eq!(named("полк".as_bytes(), "cp1251"), Err(Undecodable::AlreadyUtf8));
        assert_eq!(named(b"plain", "cp1251").as_deref(), Ok("plain"));
    }

    #[test]
    fn any_other_encoding_is_refused_with_its_line() {
        let malformed =
            |encoding, line, is_marked| Err(Undecodable::Malformed { encoding, line, is_marked });
        assert_eq!(decode(b"a\n\xEF\xEE\xEB\xEA"), malformed("UTF-8", 2, false));
        assert_eq!(decode(b"\xC3\x85\r\n\r\n\xC5b\xF6"), malformed("UTF-8", 3, false));
        assert_eq!(decode(b"\xFF\xFEa\0\n\0b"), malformed("UTF-16LE", 2, true));
    }

    #[test]
    fn what_is_not_a_text_file_is_refused() {
        let files: [&[u8]; 5] = [
            b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\xDF\xA4",
            b"\x89PNG\r\n\x1a\n\xC3\x85\0\0\0\rIHDR",
            b"%PDF-1.7\n",
            b"\xFF\xFE\0\0a\0\0\0",
            b"a\0b\0",
        ];
        for bytes in files {
            assert_eq!(decode(bytes), Err(Undecodable::Binary), "{bytes:?}");
        }
    }

    #[test]
    fn the_limit_is_sixteen_mebibytes() {
        assert_eq!(decode(&vec![b'a'; 16 * 1024 * 1024 + 1]), Err(Undecodable::TooLarge));
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }
}
