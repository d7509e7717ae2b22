//! From the bytes of a file to its text.
//!
//! Rulesets come from Notepad, Word and Excel as often as from a programmer's editor, and must mean
//! the same whichever saved them. This is the only place that knows about encodings and line ends:
//! later stages see UTF-8 with `\n`. Bytes that could be read in two ways are refused, not guessed.

use std::borrow::Cow;
use std::fmt;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Why some bytes are not the text of a ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    /// There are more than [`MAX_FILE_BYTES`].
    TooLarge,
    /// They are a document, a picture or the like.
    Binary,
    /// They are text in UTF-32.
    Utf32,
    /// They are text in one encoding, up to a character that is not.
    Damaged {
        /// The name of the encoding.
        encoding: &'static str,
        /// The line of that character, from 1.
        line: usize,
    },
}

impl Undecodable {
    /// The fix.
    pub fn help(self) -> &'static str {
        match self {
            Self::TooLarge => "split the ruleset into several files, and join them with `use`",
            Self::Binary => "copy the rules into a text editor, and save them as plain text",
            Self::Utf32 => "save the file as UTF-8",
            Self::Damaged { .. } => "type that line's accents and quotes again, and save as UTF-8",
        }
    }
}

impl fmt::Display for Undecodable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => {
                write!(f, "the file is over the limit of {} MiB", MAX_FILE_BYTES >> 20)
            }
            Self::Binary => write!(f, "the file is not plain text"),
            Self::Utf32 => write!(f, "the file is saved as UTF-32"),
            Self::Damaged { encoding, line } => {
                write!(f, "the file is saved as {encoding}, but a character on line {line} is not")
            }
        }
    }
}

/// Reads UTF-8, UTF-16 or Windows-1252, and gives text without a byte order mark whose lines end
/// in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Undecodable::TooLarge);
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(Undecodable::Utf32);
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (detect(bytes), 0));
    let (text, whole) = transcode(encoding, &bytes[mark..]);
    if text.contains('\0') || text.starts_with("%PDF-") {
        return Err(Undecodable::Binary);
    }
    // Some tools add a mark to a file that has one, and DOS editors close a file with Ctrl-Z.
    let text = unix_line_ends(text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'));
    if whole {
        Ok(text.into_owned())
    } else if encoding == UTF_8 && bytes.contains(&0) {
        Err(Undecodable::Binary)
    } else {
        Err(Undecodable::Damaged { encoding: encoding.name(), line: text.split('\n').count() })
    }
}

/// The text up to the first malformed character, and whether that is all of it.
fn transcode(encoding: &'static Encoding, bytes: &[u8]) -> (String, bool) {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    (text, result == DecoderResult::InputEmpty)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    if !bytes.contains(&0) && str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // The keywords are ASCII in any language, and in UTF-16 every other byte of those is zero.
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if odd > bytes.len() / 8 + even * 8 {
        UTF_16LE
    } else if even > bytes.len() / 8 + odd * 8 {
        UTF_16BE
    } else if is_meant_as_utf8(bytes) {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Any bytes are valid Windows-1252, so one stray byte must not garble the rest of a UTF-8 file.
/// Windows-1252 does spell UTF-8 by accident, as in `ß”`, but hardly a Latin letter or a dash.
fn is_meant_as_utf8(bytes: &[u8]) -> bool {
    let (mut wide, mut malformed) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars().filter(|character| !character.is_ascii()) {
            if matches!(character, '\u{a0}'..='\u{ff}' | '\u{2000}'..='\u{22ff}') {
                return true;
            }
            wide += 1;
        }
        malformed += usize::from(!chunk.invalid().is_empty());
    }
    wide > malformed || malformed == 0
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
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            b"game \"\xC5 \x96 \x93\xE9\x94\"\r\nsides A, B\r\n".to_vec(),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
    }

    #[test]
    fn windows_text_that_spells_utf8_by_accident_is_still_windows_text() {
        assert_eq!(decode(b"\x93Fu\xDF\x94").as_deref(), Ok("“Fuß”"));
    }

    #[test]
    fn a_mix_of_encodings_is_refused_with_its_line() {
        let damaged = |encoding, line| Err(Undecodable::Damaged { encoding, line });
        assert_eq!(decode(b"\xC3\x85\r\n\r\n\xC5b\xF6"), damaged("UTF-8", 3));
        assert_eq!(decode(b"\xFF\xFEa\0\n\0b"), damaged("UTF-16LE", 2));
    }

    #[test]
    fn what_is_not_a_text_file_is_refused() {
        assert_eq!(
            decode(b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0\xDF\xA4"),
            Err(Undecodable::Binary)
        );
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\xC3\x85\0\0\0\rIHDR"), Err(Undecodable::Binary));
        assert_eq!(decode(b"%PDF-1.7\n"), Err(Undecodable::Binary));
        assert_eq!(decode(b"\xFF\xFE\0\0a\0\0\0"), Err(Undecodable::Utf32));
    }

    #[test]
    fn the_limit_is_sixteen_mebibytes() {
        assert_eq!(decode(&vec![b'a'; 16 * 1024 * 1024 + 1]), Err(Undecodable::TooLarge));
        assert_eq!(decode(b"").as_deref(), Ok(""));
    }
}
