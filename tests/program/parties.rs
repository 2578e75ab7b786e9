//! Parties, from a guest list to a printed plan.

use crate::support::{Folder, one_error, piped, prints, root, script};

const LIST: &str = "name,family,table,with,not with,meal\nAnn Lee,Lee,2,,,fish\nBob Lee,Lee,,,,beef\n\
                    Cat Roe,,,Ann Lee,,fish\nDan Poe,,,,Cat Roe; Bob Lee,\n";
const SEATED: &str = "1 Dan Poe \n2 Ann Lee fish\n2 Bob Lee beef\n2 Cat Roe fish";

fn seats_of(list: &str) -> crate::support::Run {
    let text = "party p = load(\"g.csv\", format: \"guests\") { tables 2 seats 3 }\n\
                for line in sorted([\"{s.table} {s.guest} {s.meal}\" for s in (solve p).seats]) { print line }";
    Folder::with(&[("g.csv", list)]).maze(&["-e", text])
}

#[test]
fn a_guest_list_is_read_however_it_was_saved() {
    let in_two_columns = "Last Name\tFirst name\tHousehold\tTable\tWith\tAvoid\tMeal\n\
                          Lee\tAnn\tLee\tTable 2\t-\t\tfish\nLee\tBob\t lee \t\t\t\tbeef\n\
                          Roe\tCat\t\t\tann  lee\t\tfish\nPoe\tDan\t\t\t\tCat Roe, Bob Lee\n";
    for list in [
        LIST.into(),
        format!("\u{feff}Guests\n,,,,,\n{}\n,,,,,\n", LIST.replace('\n', "\r\n")),
        LIST.replace("Cat Roe; Bob Lee", "\"Cat Roe|Bob Lee\"").replace([',', '|'], ";").replace(";2;", ";2.0;"),
        in_two_columns.into(),
        format!("```\n{}```\n", LIST.replace("Bob Lee,Lee", "Bob Lee,Ｌｅｅ.")),
    ] {
        assert_eq!(seats_of(&list).answer(), SEATED, "{list:?}");
    }
}

#[test]
fn each_mistake_in_a_guest_list_is_shown_at_its_cell() {
    let check =
        |list: &str| Folder::with(&[("g.csv", list)]).maze(&["check", "--deny-warnings", "--format", "short", "g.csv"]);
    assert_eq!(check(LIST).answer(), "");
    let run = check(&(LIST.replace(",Ann Lee,,", ",Anne Lee,,") + "bob lee\n,,,,,fish\n"));
    for finding in
        ["g.csv:4:11: error[maze::unknown_guest]", "g.csv:6:1: error[maze::duplicate_name]", "g.csv:7:6: error"]
    {
        run.fails(1, finding);
    }
    check(&LIST.replace("Dan Poe,,", "Dan Poe,Lee,")).fails(1, "warning[maze::no_seating]");
    seats_of(&LIST.replace(",2,", ",7,")).fails(1, "there is no table called `7`");
    seats_of("who,meal\nAnn,fish\n").fails(1, "no column of names");
}

#[test]
fn maze_seat_fails_where_there_is_no_plan_and_writes_nothing() {
    let folder = Folder::with(&[("g.csv", LIST)]);
    folder.maze(&["seat", "g.csv", "--tables", "1x3", "-o", "p.csv"]).fails(1, "no table called `2`");
    folder.maze(&["seat", "g.csv", "--tables", "1x2,1x1", "-o", "p.csv"]).fails(1, "4 guests have only 3 chairs");
    folder.maze(&["seat", "g.csv", "--tables", "4x1", "-o", "p.csv"]).fails(1, "2 guests must share a table");
    folder.maze(&["seat", "g.csv", "--tables", "2xx"]).fails(1, "does not say what tables there are");
    assert!(!folder.path().join("p.csv").exists());
}

#[test]
fn after_a_change_only_those_who_must_move_do() {
    let wedding = std::fs::read_to_string(root().join("examples/wedding.csv")).unwrap();
    let without_one = Vec::from_iter(wedding.lines().filter(|row| !row.starts_with("Bob,Smith"))).join("\n");
    let folder = Folder::with(&[("g.csv", &wedding), ("h.csv", &(without_one + "\n=New,Guest,,,,,fish\n"))]);
    let tables = "Top:6 straight,11x8";
    folder.maze(&["seat", "g.csv", "--tables", tables, "-o", "old.csv"]).answer();
    folder.maze(&["seat", "h.csv", "--tables", tables, "--keep", "old.csv", "--seed", "5", "-o", "new.csv"]).answer();
    let moved = "let seats(file) = [(row.guest, row.table, row.chair) for row in rows(file)]\n\
                 [guest for (guest, _, _) in seats(\"new.csv\") - seats(\"old.csv\")]";
    assert_eq!(folder.maze(&["-e", moved]).answer(), "[\"'=New Guest\"]");
}

#[test]
fn a_plan_is_as_a_host_would_have_it() {
    let text = "party p { tables 3 seats 8; guests (1..12); together 1, 5, 9; together 2, 6 }
        let seats = (solve p).seats
        let chairs(guests) = sorted([seat.chair for seat in seats if seat.guest in guests])
        print set([seat.chair for seat in seats]), [len([1 for seat in seats if seat.table == t]) for t in p.tables]
        print chairs([\"1\", \"5\", \"9\"])[3] - chairs([\"1\", \"5\", \"9\"])[1]
        party few { tables 4 seats 6; guests (1..5) }
        let tables = [seat.table for seat in (solve few).seats]
        print min([len(find_all(tables, own)) for own in tables])";
    prints(text, "[1, 2, 3, 4] [4, 4, 4]\n2\n2");
}

#[test]
fn a_plan_claims_only_what_is_proved() {
    let tangled = "party p { tables 6 seats 6; guests (1..36)
        for i in 1..36 { for k in [5, 11, 17] { prefer together (i), (k * i % 37) weight (1 + i % 3) } } }";
    assert!(script(&format!("{tangled}\nsolve p")).answer().ends_with("one that costs less has not been ruled out"));
    let rota = "party p { tables 2 seats 2; guests (1..4); sittings 4; prefer mix tables }; solve p";
    assert!(script(rota).answer().ends_with("at a cost of 2; none costs less"));
    let couples = "party p { tables 5 seats 7; guests (1..32); for i in 1..16 { together (i), (i + 16) } }";
    prints(&format!("{couples}\n(solve p).found"), "false");
}

#[test]
fn mistakes_in_a_party_say_what_to_write() {
    for (lines, code, column, words) in [
        ("family A, B", "syntax", 11, "did you mean `together`"),
        ("tables 2", "syntax", 19, "`tables 11 seats 8`"),
        ("guests A, B; apart A, B weight 2", "syntax", 35, "put `prefer` before"),
        ("guests A, B, A", "duplicate_name", 24, "already a guest"),
        ("guests A, B; beside A", "bad_value", 24, "takes two guests"),
        ("guests A, B; prefer apart A, B weight -1", "bad_value", 49, "from 0 to a million"),
        ("tables 1 seats 5000", "limit", 26, "too many seats"),
    ] {
        one_error(&format!("party p {{ {lines} }}"), code, (1, column), words);
    }
    let party = "party p { tables 1 seats 2; guests A }\n";
    for (question, words) in
        [("solve p via A", "does not go with a party"), ("sample p", "`seed`"), ("count p effort 2", "only `solve`")]
    {
        piped(&["check", "-"], &format!("{party}{question}")).fails(1, words);
    }
}

#[test]
#[ignore = "needs `pdftotext`"]
fn names_stay_text_in_the_pdf_and_the_room() {
    let name = "<b>&Zoë (=1) \\ {x}";
    let folder = Folder::with(&[("g.csv", &format!("name,meal,Notes\n{name},<i>fish,secret\nAnn,\n"))]);
    for file in ["p.pdf", "p.svg"] {
        folder.maze(&["seat", "g.csv", "--tables", "4", "-o", file]).answer();
    }
    let text =
        std::process::Command::new("pdftotext").arg(folder.path().join("p.pdf")).arg("-").output().unwrap().stdout;
    let text = String::from_utf8(text).unwrap();
    assert!(text.contains(name) && text.contains("<i>fish") && text.contains("Guests from A to Z"), "{text}");
    assert!(!text.contains("secret"), "{text}");
    assert!(!std::fs::read_to_string(folder.path().join("p.svg")).unwrap().contains("<b>"));
}

#[test]
fn a_list_that_could_be_misread_is_read_rightly_or_says_why_not() {
    let guests =
        |list: &str| Folder::with(&[("g.csv", list)]).maze(&["-e", "load(\"g.csv\", format: \"guests\").guests"]);
    for (list, warning) in [
        ("Guests\nname\nAnn\nBob\n", ""),
        ("Guests,Updated 3 May\nname,group\nAnn,n/a\nBob,n/a\n", ""),
        ("Guest,role\nAnn,Bride\nBob,Guest\n", ""),
        ("name,RSVP,with\nAnn,yes,Cat\nCat,No,\nBob,,\n", "Cat will not come"),
        ("name,Plus one\nAnn,Tom\nBob,\n", "get no chair"),
    ] {
        let run = guests(list);
        assert_eq!((run.answer(), run.stderr.is_empty()), ("[\"Ann\", \"Bob\"]", warning.is_empty()), "{list}");
        assert!(run.stderr.contains(warning), "{run:?}");
    }
    guests("name,role\nAnn,Bride\nCat,Guest,vegan\n").fails(1, "more fields");
    guests("First name,Last name,Guest\nAnn,Lee,Tom Fox\n").fails(1, "two different names");
    guests("name,Not wiht\nAnn,Cat\nCat,\n").fails(1, "this column names other guests");
    assert!(guests("name\nMr & Mrs Lee\n").stderr.contains("one chair"));
    let folder = Folder::with(&[
        ("g.csv", "Name,Don't sit with\nAnn,Cat\nCat,\n"),
        ("h.csv", "name,meal\nAnn,fish\nAnn,beef\n"),
    ]);
    folder.maze(&["seat", "g.csv", "--tables", "4"]).fails(1, "`separate Ann and Cat`");
    folder.maze(&["check", "h.csv"]).fails(1, "on this list twice");
}

#[test]
fn a_conflict_with_a_mix_blames_no_excused_meeting() {
    let text = "party p { tables 2 seats 4; guests (1..8); sittings 2; mix tables
        for i in 1..4 { together (2 * i - 1), (2 * i) }; seat 1 at 1; seat 3 at 1 }; solve p";
    assert!(script(text).answer().contains("`seat 1 at table 1`, `seat 3 at table 1` and `mix tables`"));
}

#[test]
fn a_crowd_that_is_to_be_apart_is_spread_over_the_tables() {
    let text = "party p(n) { tables 20 seats 10; guests (1..200); prefer apart (1..n) }
        print (solve p(100)).cost, (solve p(101)).cost, (solve p(101)).best";
    prints(text, "0 2 true");
}
