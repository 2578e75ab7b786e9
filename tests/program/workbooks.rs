//! `.xlsx` and `.ods` files, made here from their XML.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::Folder;

fn archive(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// `cells` are such as `B2`, each with its value. `strings` is the table of shared strings.
pub fn xlsx(cells: &[(&str, &str)], strings: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind, to| {
        format!(r#"<Relationships><Relationship Id="r" Type="{KINDS}/{kind}" Target="{to}"/></Relationships>"#)
    };
    let cell = |(at, value): &(&str, &str)| match value.parse::<f64>() {
        Ok(_) => format!(r#"<c r="{at}"><v>{value}</v></c>"#),
        Err(_) => format!(r#"<c r="{at}" t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    let sheet = format!(
        "<worksheet><sheetData><row>{}</row></sheetData></worksheet>",
        String::from_iter(cells.iter().map(cell))
    );
    let book =
        format!(r#"<workbook xmlns:r="{KINDS}"><sheets><sheet name="One" sheetId="1" r:id="r"/></sheets></workbook>"#);
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", &sheet),
        ("xl/sharedStrings.xml", strings),
    ])
}

/// One row of two cells, `a` and `b`. The row and the second cell are repeated so many times.
pub fn ods(rows: u64, columns: u64) -> Vec<u8> {
    ods_of(&format!(
        r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell
        office:value-type="string"><text:p>a</text:p></table:table-cell><table:table-cell
        table:number-columns-repeated="{columns}"
        office:value-type="string"><text:p>b</text:p></table:table-cell></table:table-row>"#
    ))
}

fn ods_of(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="One">
        {rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    archive(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

pub const NO_STRINGS: &str = "<sst></sst>";

#[test]
fn the_first_sheet_is_read_as_its_csv_would_be() {
    let folder = Folder::with(&[]);
    let about = |bytes: Vec<u8>, printed: &str| {
        folder.write("book", &bytes);
        folder.maze(&["-e", &format!("maze m = load(\"book\"); print {printed}")])
    };
    let table =
        [("B3", "From"), ("C3", "To"), ("D3", "Length"), ("B4", "a, b"), ("C4", "7"), ("D4", "0.30000000000000004")];
    let run = about(xlsx(&table, NO_STRINGS), "m.places, (solve m from 7 to \"a, b\").length");
    assert_eq!((run.answer(), &*run.stderr), (r#"["a, b", "7"] 0.3"#, ""));
    let grid = [("A1", "S"), ("B1", "#"), ("C1", "G"), ("D1", "#"), ("D2", "#"), ("A3", "#"), ("B3", "#"), ("D3", "#")];
    assert_eq!(about(xlsx(&grid, NO_STRINGS), "(solve m).steps").answer(), "4");
    assert_eq!(about(ods(2, 1), "m.passages").answer(), r#"["a -- b", "a -- b"]"#);
    about(xlsx(&[], NO_STRINGS), "1").fails(1, "first sheet is empty");
}

#[test]
fn merged_cells_are_filled_and_a_formula_needs_its_result() {
    let cell = |more: &str, text: &str| {
        format!(r#"<table:table-cell {more} office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let passages = |second_row: &str| {
        let first_row = cell(r#"table:number-rows-spanned="2""#, "a") + &cell("", "b");
        let rows = [&first_row, second_row].map(|cells| format!("<table:table-row>{cells}</table:table-row>"));
        let folder = Folder::with(&[]);
        folder.write("book.ods", &ods_of(&rows.concat()));
        folder.maze(&["-e", "load(\"book.ods\").passages"])
    };
    let covered = "<table:covered-table-cell/>";
    assert_eq!(passages(&format!("{covered}{}", cell("", "c"))).answer(), r#"["a -- b", "a -- c"]"#);
    assert_eq!(passages(covered).answer(), r#"["a -- b"]"#);
    passages(&format!(r#"{covered}<table:table-cell table:formula="of:=[.B1]"/>"#)).fails(1, "B2");
}

#[test]
fn another_sheet_is_named_until_one_is_chosen() {
    let row = |names: [&str; 2]| {
        let opening = r#"<table:table-cell office:value-type="string">"#;
        let cell = |name| format!("{opening}<text:p>{name}</text:p></table:table-cell>");
        format!("<table:table-row>{}</table:table-row>", names.map(cell).concat())
    };
    let next = |name: &str| format!(r#"</table:table><table:table table:name="{name}">"#);
    let folder = Folder::with(&[]);
    folder.write("book.ods", &ods_of(&[row(["a", "b"]), next("Empty"), next("South"), row(["c", "d"])].concat()));
    let places = |options: &str| folder.maze(&["-e", &format!("load(\"book.ods\"{options}).places")]);
    places("").fails(0, "and not `South`");
    let run = places(", sheet: \"south\"");
    assert_eq!((run.answer(), &*run.stderr), (r#"["c", "d"]"#, ""));
    places(", sheet: \"West\"").fails(1, "it has `One`, `Empty` and `South`");
}

#[test]
fn a_guest_list_is_seated_as_it_is_from_csv() {
    let folder = Folder::with(&[("list.csv", "name,not with\nAnn,Bob\nBob,\nZoë,Bob\n")]);
    let heads = [("A1", "Our party"), ("B3", "Name"), ("C3", "Not With")];
    let guests = [("B4", "Ann"), ("C4", "Bob"), ("B5", "Bob"), ("B7", "Zoë"), ("C7", "Bob")];
    folder.write("list.xlsx", &xlsx(&[&heads[..], &guests].concat(), NO_STRINGS));
    let [from_text, from_book] = ["list.csv", "list.xlsx"].map(|file| folder.maze(&["seat", file, "--tables", "2x2"]));
    assert!(from_book.stdout.lines().any(|table| table.contains("Ann") && table.contains("Zoë")));
    assert_eq!(from_book.stdout, from_text.stdout);
}
