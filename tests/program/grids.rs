//! Grids of symbols as people type them and programs print them.

use crate::formats::{about, says};
use crate::support::Folder;

const ROWS: [&str; 5] = ["#########", "#S#   # #", "# # # # #", "#   #  G#", "#########"];
const FACTS: &str = "m.starts, m.goals, len(m.places), (solve m).steps";

fn quoted(text: &str) -> String {
    format!("\"{text}\"")
}

/// The ways to write rows of cells in a file.
fn spellings(rows: &[Vec<String>]) -> Vec<String> {
    let lines = |line: &dyn Fn(&[String]) -> String| rows.iter().map(|row| line(row) + "\n").collect::<String>();
    let listed = |row: &[String]| Vec::from_iter(row.iter().map(|cell| quoted(cell))).join(", ");
    vec![
        lines(&|row| row.concat()),
        lines(&|row| row.join(",")),
        lines(&|row| row.join(";") + "\r"),
        format!("5 9\n{}", lines(&|row| row.concat())),
        format!("9\n5\n{}", lines(&|row| row.join(" "))),
        format!("Level 3: the cave\n\n{}", lines(&|row| row.concat())),
        format!("maze = [\n{}]\n", lines(&|row| format!("    {},", quoted(&row.concat())))),
        format!("char[][] maze = {{\n{}}};\n", lines(&|row| format!("  {{{}}},", listed(row)))),
        serde_json::to_string_pretty(rows).unwrap(),
    ]
}

#[test]
fn any_two_symbols_in_any_spelling_give_the_same_maze() {
    let folder = Folder::with(&[]);
    for [wall, floor] in [["#", " "], ["#", "-"], ["X", "O"], ["*", "."], ["1", "0"], ["0", "1"], ["⬛", "⬜"]] {
        let cell = |c: char| String::from(c).replace('#', wall).replace(' ', floor);
        for text in spellings(&ROWS.map(|row| row.chars().map(cell).collect())) {
            folder.write("m.txt", text.as_bytes());
            let run = folder.maze(&["-e", &format!("maze m = load(\"m.txt\"); print {FACTS}")]);
            assert_eq!(run.stdout, "[\"(2, 2)\"] [\"(4, 8)\"] 15 12\n", "{text}\n{}", run.stderr);
            assert_eq!(run.stderr.is_empty(), wall != "0", "{text}\n{}", run.stderr);
        }
    }
}

#[test]
fn ends_are_letters_or_arrows() {
    for (text, ends) in [
        ("#####\n#f s#\n#####\n", r#"["(2, 4)"] ["(2, 2)"]"#),
        ("#####\n#S1F#\n#####\n", r#"["(2, 2)"] ["(2, 4)"]"#),
        ("1,1,1,1,1\n1,B,0,A,1\n1,1,1,1,1\n", r#"["(2, 4)"] ["(2, 2)"]"#),
        ("#####\n<   <\n#####\n", r#"["(2, 5)"] ["(2, 1)"]"#),
        ("# ###\n#\n#####\n", r#"["(1, 2)"] ["(2, 5)"]"#),
        ("#####\n#SXG#\n#####\n", "[] []"),
    ] {
        assert_eq!(about("m.txt", text, "", "m.starts, m.goals"), ends, "{text}");
    }
}

#[test]
fn a_maze_with_no_route_is_not_turned_inside_out() {
    let text = "1 1 1 1 1\n1 S 1 G 1\n1 0 1 0 1\n1 1 1 1 1\n";
    assert_eq!(about("m.txt", text, "", "len(m.places), (solve m).found"), "4 false");
}

#[test]
fn options_say_what_the_symbols_mean() {
    assert_eq!(about("m.txt", "#####\n#S~G#\n#. .#\n#####\n", ", floor: \"~\"", "(solve m).steps"), "2");
    assert_eq!(about("m.txt", "#####\n#S~G#\n#. .#\n#####\n", ", wall: \"#~\"", "(solve m).steps"), "4");
    let both_ways = "(solve m from (1, 1) to (2, 3)).length, (solve m from (2, 2) to (1, 1)).length";
    assert_eq!(about("m.csv", "1,9,9\n1,2,1\n", ", cost: \"digits\"", both_ways), "4 2");
}

#[test]
fn a_hint_is_offered_only_if_it_gives_a_route() {
    let folder = Folder::with(&[("m.txt", "#######\n#S.~.G#\n#######\n")]);
    let run = folder.maze(&["solve", "m.txt"]);
    run.fails(1, "--with 'floor=~'");
    assert!(!run.stderr.contains("wall="), "{}", run.stderr);
    assert!(folder.maze(&["solve", "m.txt", "--with", "floor=~"]).answer().contains("4 steps"));
    says("m.txt", "#######\n#S.~.G#\n#######\n", "2:4", "neither wall nor floor");
}

#[test]
fn each_command_that_reads_a_file_takes_options() {
    let folder = Folder::with(&[("t.csv", "from,to,toll\na,b,10\nb,c,5\n")]);
    folder.maze(&["check", "t.csv"]).fails(0, "--with length=toll");
    folder.maze(&["check", "--deny-warnings", "t.csv", "--with", "length=toll"]).answer();
    let run = folder.piped(&["repl", "t.csv", "--with", "length=toll"], "print (solve m from a to c).length\n");
    assert!(run.answer().ends_with("15"));
    assert_eq!(folder.maze(&["count", "t.csv", "--with", "one_way=true", "from", "c", "to", "a"]).answer(), "0");
    folder.maze(&["solve", "t.csv", "--with", "lenght=toll"]).fails(2, "`length`");
    folder.maze(&["solve", "t.csv", "--with", "one_way=perhaps"]).fails(2, "`true` or `false`");
}

#[test]
fn the_centre_is_the_central_room() {
    let text = "# #########\n#         #\n# ####### #\n# # #   # #\n# # #     #\n\
                #   #   # #\n# ####### #\n#         #\n###########\n";
    assert_eq!(about("m.txt", text, "", "m.goals"), r#"["(5, 7)"]"#);
}

#[test]
fn a_binary_micromouse_maze_begins_at_the_bottom_left() {
    let outer =
        |x: u8, y: u8| u8::from(y == 15) | u8::from(x == 15) << 1 | u8::from(y == 0) << 2 | u8::from(x == 0) << 3;
    let mut bytes: Vec<u8> = (0..=255).map(|at| outer(at / 16, at % 16)).collect();
    (bytes[0], bytes[16]) = (bytes[0] | 2, bytes[16] | 8);
    let folder = Folder::with(&[]);
    folder.write("m.maz", &bytes);
    let script = "maze m = load(\"m.maz\"); print m.starts, (solve m).steps, (solve m to (16, 2)).steps";
    assert_eq!(folder.maze(&["-e", script]).answer(), r#"["(16, 1)"] 14 3"#);
    bytes[16] &= !8;
    folder.write("m.maz", &bytes);
    folder.maze(&["solve", "m.maz"]).fails(1, "disagree");
}

#[test]
fn blanks_left_at_the_ends_of_the_lines_are_no_way_round_an_open_border() {
    for end in ["", " ", "   "] {
        let text = ["S..#.", ".###.", "....G"].map(|row| format!("{row}{end}\n")).concat();
        assert_eq!(about("a.txt", &text, "", "len(m.places), count m"), "11 1", "{text}");
    }
}

#[test]
fn a_wide_digit_is_that_digit() {
    for text in ["１,S,1,1\n1,０,0,1\n1,1,F,1\n", "１S11\n1０01\n11F1\n"] {
        let run = Folder::with(&[("m.txt", text)]).maze(&["-e", "load(\"m.txt\").places"]);
        assert_eq!(run.answer(), r#"["(1, 2)", "(2, 2)", "(2, 3)", "(3, 3)"]"#);
    }
}
