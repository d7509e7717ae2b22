//! A short name for what a ruleset says, so that results and saved games can be matched to it.
//!
//! It is kept in files, so it must not change with the platform, the folder, the encoding, or the
//! way that the compiler lowers the rules. It is therefore a hash of the words themselves.

use playsheet_source::{FileId, Sources};
use sha2::{Digest, Sha256};

pub(crate) fn fingerprint(sources: &Sources, files: &[FileId]) -> String {
    let names = playsheet_syntax::Names::of(sources);
    digest(files.iter().map(|&file| playsheet_syntax::essence(sources, file, &names)))
}

/// The first half of the SHA-256, in hexadecimal, of the texts with a zero byte after each.
pub fn digest(texts: impl IntoIterator<Item = String>) -> String {
    let mut hash = Sha256::new();
    for text in texts {
        hash.update(text);
        hash.update([0]);
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `printf 'format\n1\n;\ngame\n"A"\0' | sha256sum`.
    #[test]
    fn the_fingerprint_is_pinned() {
        let mut sources = Sources::default();
        let file = sources.add("a", "# A game.\nformat 1\n\ngame   \"A\"\n");
        assert_eq!(fingerprint(&sources, &[file]), "841ed2f5627c8c3520f95d879080220d");
    }
}
