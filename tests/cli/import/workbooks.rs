//! Workbooks, which are built here from their XML, and the limits on them.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{has_lines, places};
use crate::Desk;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A workbook whose second worksheet, `Fire`, is given. Its styles from 1 are for a date, dollars,
/// four digits, a struck-out font and a percentage.
pub(super) fn xlsx(cells: &str, merged: &[&str]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{OFFICE}/{kind}" Target="{target}"/>"#)
    };
    let links = |links: String| format!("<Relationships>{links}</Relationships>");
    let merged: String = merged.iter().map(|it| format!(r#"<mergeCell ref="{it}"/>"#)).collect();
    let sheet = |cells: &str, merged: &str| {
        format!(
            "<worksheet><sheetData><row>{cells}</row></sheetData><mergeCells>{merged}</mergeCells></worksheet>"
        )
    };
    let sheets = r#"<sheet name="Notes" r:id="a"/><sheet name="Fire" r:id="b"/>"#;
    let formats = r#"<numFmt numFmtId="200" formatCode="&quot;$&quot;#,##0.00"/>
        <numFmt numFmtId="201" formatCode="0000"/><fonts><font/><font><strike/></font></fonts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="16"/><xf numFmtId="200"/><xf numFmtId="201"/>
        <xf fontId="1"/><xf numFmtId="9"/></cellXfs>"#;
    zipped(&[
        ("_rels/.rels", &links(link("w", "officeDocument", "xl/workbook.xml"))),
        (
            "xl/workbook.xml",
            &format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{sheets}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &links(
                link("a", "worksheet", "worksheets/a.xml")
                    + &link("b", "worksheet", "worksheets/b.xml"),
            ),
        ),
        ("xl/styles.xml", &format!("<styleSheet>{formats}</styleSheet>")),
        ("xl/worksheets/a.xml", &sheet("", "")),
        ("xl/worksheets/b.xml", &sheet(cells, &merged)),
    ])
}

/// Cells of an xlsx, from `A1=text` with `;` between. A value after `@` is the number of a day.
pub(super) fn cells(all: &str) -> String {
    let cell = |(at, value): (&str, &str)| match value.strip_prefix('@') {
        Some(day) => format!(r#"<c r="{at}" s="1"><v>{day}</v></c>"#),
        None if value.parse::<f64>().is_ok() => format!(r#"<c r="{at}"><v>{value}</v></c>"#),
        None => format!(r#"<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    all.split(';').map(|it| cell(it.split_once('=').unwrap())).collect()
}

/// A cell of an xlsx, from its name, its style and its number.
pub(super) fn styled((at, style, value): (&str, u8, &str)) -> String {
    format!(r#"<c r="{at}" s="{style}"><v>{value}</v></c>"#)
}

pub(super) fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<style:style style:name="up"><style:text-properties style:text-position="super 58%"/></style:style>
        <office:spreadsheet><table:table table:name="Fire">{rows}</table:table></office:spreadsheet>"#
    );
    zipped(&[("content.xml", &content)])
}

pub(super) fn ods_row(attributes: &str, cells: &[(&str, &str)]) -> String {
    let cell = |(attributes, text): &(&str, &str)| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    format!(
        "<table:table-row {attributes}>{}</table:table-row>",
        cells.iter().map(cell).collect::<String>()
    )
}

const FIRE: [&str; 3] = [
    "fire(2).near is 2.5 and fire(2).far is 2.5",
    "fire(3).near is 1 and fire(4).far is 0",
    "fire(6).near is 1 and fire(6).far is 3",
];

#[test]
fn an_xlsx_with_dates_and_cells_merged_both_ways() {
    // Day 46024 is 2 January 2026, and day 46115 is 3 April.
    let sheet =
        cells("A1=Fire;A3=Die;B3=Near;C3=Far;A4=@46024;B4=2.5;A5=@46115;B5=1;C5=0;A6=5-6;C6=3");
    let desk = Desk::new();
    let imported = desk.import("book.xlsx", xlsx(&sheet, &["A1:XFD1", "B4:C4", "B5:B6"]), "");
    desk.holds(&imported, &FIRE);
    assert_eq!(places(&imported, "read"), [(1, 1), (4, 1)]);
    assert_eq!(desk.json("import book.xlsx --sheet 2", 0)["rules"], imported["rules"]);
    desk.run("import book.xlsx --sheet notes", 2).complains("is empty");
    desk.run("import book.xlsx --sheet Melee", 2).complains("`Notes` or `Fire`");
}

#[test]
fn an_effect_merged_down_is_one_row() {
    let sheet = cells("A1=Clubs;B1=J;C1=Charge.;B2=Q;B3=K;C3=Halt.");
    let imported = Desk::new().import("book.xlsx", xlsx(&sheet, &["A1:A3", "C1:C2"]), "");
    has_lines(&imported, &["| Clubs | J-Q | \"Charge.\"", "| | K | \"Halt.\""]);
}

#[test]
fn an_ods_with_dates_merged_cells_and_a_blank_tail() {
    let date = r#"office:value-type="date" office:date-value="2026-02-01""#;
    let wide = r#"office:value-type="float" office:value="2.5" table:number-columns-spanned="2""#;
    let rows = [
        ods_row(
            "",
            &[("", "Die"), ("", "Near"), ("", "Far<office:annotation>Why?</office:annotation>")],
        ),
        ods_row("", &[(date, "01/02/26"), (wide, "2,5")]),
        ods_row("", &[("", "3&#45;4"), (r#"table:number-rows-spanned="2""#, "1"), ("", "0")]),
        ods_row("", &[("", "5-6"), ("", ""), ("", "3")]),
        ods_row(
            r#"table:number-rows-repeated="1048570""#,
            &[(r#"table:number-columns-repeated="16384""#, "")],
        ),
    ];
    let desk = Desk::new();
    desk.holds(&desk.import("fire.ods", ods(&rows.concat()), ""), &FIRE);
}

#[test]
fn each_limit_is_named() {
    let repeats = r#"table:number-rows-repeated="999999999999""#;
    let across = r#"table:number-columns-repeated="200""#;
    let bomb = zipped(&[("content.xml", &" ".repeat(33 << 20))]);
    // The same, with both of its headers saying that it unpacks to one byte.
    let mut liar = bomb.clone();
    let directory = liar.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    for at in [22, directory + 24] {
        liar[at..at + 4].copy_from_slice(&1_u32.to_le_bytes());
    }
    let cases = [
        (vec![b','; (16 << 20) + 1], "limit of 16 MiB"),
        (bomb, "limit of 32 MiB"),
        (liar, "limit of 32 MiB"),
        (xlsx(&cells("A1=a;XFD1048576=b"), &[]), "column XFD is past the limit of 20000 rows"),
        (xlsx(&cells("A1=a;IV9999=b"), &["A1:IV9999"]), "limit of 100000 cells"),
        (ods(&ods_row(repeats, &[("", "a")])), "limit of 20000 rows"),
        (ods(&ods_row(repeats, &[(across, "a")])), "limit of 100000 cells"),
        (format!("a,{}", "b".repeat(5001)).into(), "limit of 5000 bytes"),
    ];
    let desk = Desk::new();
    for (bytes, words) in cases {
        desk.write("large", bytes);
        desk.run("import large", 2).complains(words);
    }
}

#[test]
fn what_an_xlsx_does_not_show_is_passed_over() {
    let link = |id: &str, kind: &str| {
        format!(r#"<Relationship Id="{id}" Type="x/{kind}" Target="/xl/{id}.xml"/>"#)
    };
    let tabs = r#"<sheet name="Pie" r:id="pie"/><sheet name="Old" state="veryHidden" r:id="old"/>
        <sheet name="New" r:id="new"/>"#;
    let links = [("pie", "chartsheet"), ("old", "worksheet"), ("new", "worksheet")];
    let rich = r#"<c r="B2" t="inlineStr"><is><r><rPr><strike/></rPr><t>1</t></r><r><t>2</t></r>
        <r><rPr><vertAlign val="superscript"/></rPr><t>7</t></r></is></c>"#;
    // Three hours and two minutes, and two hours and one.
    let odds = [("B1", 1, "0.126388889"), ("C1", 1, "0.084027778")].map(styled).concat();
    let new = cells("A1=Die;A2=1;C2=3;A3=2;B3=4") + &odds + rich + r#"<c r="C3"><f>B3+1</f></c>"#;
    let book = zipped(&[
        ("_rels/.rels", &link("workbook", "officeDocument")),
        ("xl/workbook.xml", tabs),
        ("xl/_rels/workbook.xml.rels", &links.map(|(id, kind)| link(id, kind)).concat()),
        ("xl/styles.xml", r#"<xf numFmtId="0"/><xf numFmtId="20"/>"#),
        ("xl/old.xml", &cells("A1=Die;B1=Hits;A2=1;B2=9")),
        ("xl/new.xml", &new),
    ]);
    let desk = Desk::new();
    let imported = desk.import("t.xlsx", book, "");
    desk.holds(&imported, &["t(1, 3:2) is 2 and t(1, 2:1) is 3 and t(2, 2:1) is none"]);
    assert_eq!(places(&imported, "unplaced"), [(3, 3)]);
    desk.holds(&desk.json("import t.xlsx --sheet Old", 0), &["t(1) is 9"]);
}

#[test]
fn a_frame_that_floats_over_a_cell_is_no_part_of_it() {
    let framed = "2<draw:frame><draw:text-box><text:p>5</text:p></draw:text-box></draw:frame>";
    let rows = ods_row("", &[("", "Die"), ("", "Hits")]) + &ods_row("", &[("", "1"), ("", framed)]);
    let desk = Desk::new();
    desk.holds(&desk.import("t.ods", ods(&rows), ""), &["t(1) is 2"]);
}
