//! Internal to Playsheet: what must hold of each reader, whatever bytes it is given.
//!
//! `cargo xtask fuzz` searches for bytes that break these. `inputs/` has a folder for each reader,
//! with what the search starts from and what it has found. A test gives them all to their readers.

use std::io::{Cursor, Write};
use std::sync::LazyLock;
use std::thread;

use playsheet_check::NoFiles;
use playsheet_import::Request;
use playsheet_interp::{Machine, Viewer};
use playsheet_ir::Program;
use playsheet_session::{Rulebook, Seats, Session, read_save, write_save};
use playsheet_source::{Colour, Located, Sources, decode, render};
use playsheet_syntax::format;

/// Panics if its reader mishandles the bytes.
pub type Reader = fn(&[u8]);

/// Runs a reader with as deep a stack as the command gives it.
pub fn run(reader: Reader, bytes: &[u8]) {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(256 << 20);
        // It is joined, since glibc can crash in detaching a thread with a large stack as that ends.
        worker.spawn_scoped(scope, || reader(bytes)).unwrap().join().unwrap();
    });
}

/// Either an error that can be shown, or a program that is well formed.
fn checked(text: &str) -> Option<Program> {
    let mut sources = Sources::default();
    let file = sources.add("game.rules", text);
    let checked = playsheet_check::check(&mut sources, file, &mut NoFiles);
    render(&sources, &checked.diagnostics, Colour::On);
    checked.diagnostics.iter().take(100).for_each(|it| drop(Located::new(&sources, it)));
    assert_eq!(checked.program.is_none(), checked.diagnostics.iter().any(|it| it.is_error()));
    checked.program.inspect(|program| playsheet_ir::verify(program).unwrap())
}

/// A ruleset is refused, or else a game of it can be set up.
pub fn check(bytes: &[u8]) {
    if let Some(program) = decode(bytes).ok().and_then(|text| checked(&text)) {
        Machine::new(program).game(&[]);
    }
}

/// What is formatted stays so, and checks if and only if it did.
pub fn fmt(bytes: &[u8]) {
    let Ok(text) = decode(bytes) else { return };
    let Some(formatted) = format(&text) else { return };
    assert_eq!(format(&formatted).as_ref(), Some(&formatted));
    assert_eq!(checked(&text).is_some(), checked(&formatted).is_some());
}

/// A table is refused, or else becomes rules without a syntax error.
pub fn import(bytes: &[u8]) {
    let request = Request { stem: Some("sheet"), whole_file: true, ..Request::default() };
    if let Ok(imported) = playsheet_import::import(&packed(bytes), &request) {
        let mut sources = Sources::default();
        let file = sources.add("game.rules", imported.rules);
        let errors = playsheet_syntax::parse(&sources, file).1;
        assert!(errors.is_empty(), "{}", render(&sources, &errors, Colour::Off));
    }
}

/// The XML of a worksheet is put in a workbook, since any change to a whole one spoils its checksum.
fn packed(bytes: &[u8]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        let link = format!(r#"<Relationship Id="a" Type="{OFFICE}/{kind}" Target="{target}"/>"#);
        format!("<Relationships>{link}</Relationships>").into_bytes()
    };
    let parts = if bytes.starts_with(b"<office") {
        vec![("content.xml", bytes.to_vec())]
    } else if bytes.starts_with(b"<worksheet") {
        let sheets = r#"<sheets><sheet name="Fire" r:id="a"/></sheets>"#;
        let formats = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs>"#;
        vec![
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            (
                "xl/workbook.xml",
                format!(r#"<workbook xmlns:r="{OFFICE}">{sheets}</workbook>"#).into(),
            ),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/a.xml")),
            ("xl/styles.xml", format!("<styleSheet>{formats}</styleSheet>").into()),
            ("xl/worksheets/a.xml", bytes.to_vec()),
        ]
    } else {
        return bytes.to_vec();
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, part) in parts {
        archive.start_file(name, stored).unwrap();
        archive.write_all(&part).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A save is refused, or else plays as far as it is legal; and that much, saved again, plays the same.
pub fn saves(bytes: &[u8]) {
    static RULES: LazyLock<Rulebook> = LazyLock::new(|| {
        Rulebook::new(checked(include_str!("ambush.rules")).unwrap(), String::new(), true)
    });
    let Ok(save) = read_save(&String::from_utf8_lossy(bytes)) else { return };
    let Ok(mut first) = Session::open(&RULES, &save, Seats::WATCHING, 0) else { return };
    _ = first.catch_up();
    first.drop_record();
    let save = read_save(&write_save(&first.save())).unwrap();
    // Where a record ends, chance that has only one outcome is played without it.
    first.catch_up().unwrap();
    let mut second = Session::open(&RULES, &save, Seats::WATCHING, 0).unwrap();
    second.catch_up().unwrap();
    assert_eq!(first.game(), second.game());
    assert_eq!(first.log(Viewer::Umpire, &mut 0), second.log(Viewer::Umpire, &mut 0));
    second.step_back();
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn every_kept_input_is_read_soundly() {
        let readers: [(_, Reader); 4] =
            [("check", check), ("fmt", fmt), ("import", import), ("saves", saves)];
        for (name, reader) in readers {
            let inputs: Vec<_> =
                fs::read_dir(format!("inputs/{name}")).unwrap().flatten().collect();
            assert!(!inputs.is_empty(), "{name}");
            for input in inputs {
                println!("{}", input.path().display());
                run(reader, &fs::read(input.path()).unwrap());
            }
        }
    }

    /// The search for saves is only as good as its start, which must be legal to its end.
    #[test]
    fn the_first_save_is_a_whole_game() {
        let rules =
            Rulebook::new(checked(include_str!("ambush.rules")).unwrap(), String::new(), true);
        let save = read_save(include_str!("../inputs/saves/won.json")).unwrap();
        let mut session = Session::open(&rules, &save, Seats::WATCHING, 0).unwrap();
        session.catch_up().unwrap();
        let log = session.log(Viewer::Umpire, &mut 0);
        assert_eq!(log.last().unwrap().text, "The game is won by Blue.");
    }
}
