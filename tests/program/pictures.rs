//! Pictures of blocks and of posts: their ends, their drawings and their errors.

use crate::support::{Folder, GARDEN, YARD, maze, one_error, piped, prints, script};

/// The rows of `picture` are separated by `/`.
fn declared(picture: &str) -> String {
    format!("maze m = picture \"\"\"\n{}\n\"\"\"\n", picture.replace('/', "\n"))
}

#[track_caller]
fn has_ends(picture: &str, starts: &[&str], goals: &[&str]) {
    prints(&format!("{}print m.starts, m.goals", declared(picture)), &format!("{starts:?} {goals:?}"));
}

#[test]
fn letters_are_ends_only_where_no_other_is_written() {
    has_ends("S.G.E", &["(1, 1)"], &["(1, 3)"]);
    has_ends("E.S", &["(1, 3)"], &["(1, 1)"]);
    has_ends("B.A", &["(1, 3)"], &["(1, 1)"]);
    has_ends("S.G.K", &[], &[]);
}

#[test]
fn gaps_in_the_outer_wall_are_ends() {
    has_ends("#   #/#   #/#   #/# ###", &["(1, 3)"], &["(4, 2)"]);
    has_ends("## ##/#   #/#   #/#   #/#####", &["(1, 3)"], &["(3, 3)"]);
    has_ends("## ##/    #/#    /#   #/#####", &["(1, 3)", "(2, 1)", "(3, 5)"], &["(3, 3)"]);
    has_ends("#####/#S  #/#    /#####", &["(2, 2)"], &["(3, 5)"]);
    has_ends("#####/#   #/#####", &[], &[]);
    has_ends("+  +--+/|     |/+--+  +", &["(1, 1)"], &["(1, 2)"]);
}

#[test]
fn a_margin_does_not_move_the_centre() {
    let room =
        |margin: &str| ["## ##", "#   #", "#   #", "#   #", "#####"].map(|row| format!("{row}{margin}\n")).concat();
    let bare = piped(&["solve", "-"], &room(""));
    assert!(bare.answer().ends_with("to (3, 3): 2 steps"));
    assert_eq!(piped(&["solve", "-"], &room("      ")).answer(), bare.answer());
    let indented: String = room("").lines().map(|row| format!("    {row}\n")).collect();
    assert!(piped(&["solve", "-"], &indented).answer().ends_with("to (3, 7): 2 steps"));
}

#[test]
fn a_route_is_drawn_on_its_picture() {
    let drawn = "#####\n#S#G#\n#***#\n#####\na route from (2, 2) to (2, 4): 4 steps";
    prints(&(declared("█████/█S█G█/█. .█/█████") + "solve"), drawn);
    let drawn = "+---+---+\n| S | G |\n+ * + * +\n| * * * |\n+---+---+\na route from (1, 1) to (1, 2): 3 steps";
    prints(&(declared("o-o-o/|S|G|/o o o/|   |/o-o-o") + "solve"), drawn);
}

#[test]
fn a_drawing_reads_back_as_the_same_maze() {
    for picture in [GARDEN, YARD] {
        let first = piped(&["solve", "-"], picture);
        let (drawing, _) = first.answer().rsplit_once('\n').unwrap();
        assert_eq!(piped(&["solve", "-"], drawing).answer(), first.answer());
        assert_eq!(piped(&["count", "-"], drawing).answer(), "2");
    }
}

#[test]
fn a_micromouse_maze_with_no_letters_is_offered_its_usual_ends() {
    assert!(maze(&["solve", "examples/micromouse.txt"]).answer().ends_with("from (16, 1) to (8, 9): 54 steps"));
    let unmarked = include_str!("../../examples/micromouse.txt").replace(['S', 'G'], " ");
    piped(&["solve", "-"], &unmarked).fails(1, "from (16, 1) to (8, 8), (8, 9), (9, 8), (9, 9)");
}

#[test]
fn other_walls_are_named_with_an_option() {
    let folder = Folder::with(&[("x.txt", "XXXXX\nXSXGX\nX   X\nXXXXX"), ("mixed.txt", "#####\n#S@G#\n#   #\n#####")]);
    assert!(folder.maze(&["solve", "x.txt"]).answer().ends_with("4 steps"));
    folder.maze(&["solve", "mixed.txt"]).fails(1, "wall=#@");
    for load in [r#"load("x.txt", wall: "X")"#, r##"load("mixed.txt", wall: "#@")"##] {
        assert_eq!(folder.maze(&["-e", &format!("(solve {load}).steps")]).answer(), "4");
    }
}

#[test]
fn a_fault_is_shown_where_it_stands_in_the_picture() {
    let fault = |picture, place, words| one_error(&declared(picture), "bad_maze_file", place, words);
    fault("  ####/  #S?#/  ####", (3, 5), "neither wall nor floor");
    fault("####/#\t#/####", (3, 2), "tab");
    fault("+--+--+/|S   |/+--+--+", (3, 6), "not in line");
    fault("+--+--+/|     |/+- +--+", (4, 3), "partly drawn");
    fault("+--+/|    G/+--+", (3, 6), "in no cell");
    fault("+--+/|  |", (3, 1), "cut off");
}

#[test]
fn a_picture_between_braces_is_only_comments() {
    one_error("maze m {\n#####\n#S G#\n#####\n}\nsolve m", "no_end", (6, 1), "picture");
}

#[test]
fn a_border_of_one_letter_is_no_wall_in_a_word_square() {
    let folder = Folder::with(&[("hannah.txt", "HHHHHH\nHAAAAH\nHANNAH\nHANNAH\nHAAAAH\nHHHHHH")]);
    assert_eq!(folder.maze(&["-e", "count walks in load(\"hannah.txt\") spelling \"HAN\""]).answer(), "8");
    prints("count walks in picture \"\"\"\nAAA\nABA\nAAA\n\"\"\" spelling \"ABA\"", "16");
    folder.write("w.txt", b"WWWWW\nWSCCW\nWWWCW\nWGCCW\nWWWWW");
    assert!(folder.maze(&["solve", "w.txt"]).answer().ends_with("6 steps"));
}

#[test]
fn a_picture_says_what_it_cannot_show() {
    let note = |changes: &str| {
        let run = script(&format!("maze m = picture \"\"\"\nS..\n.#.\n..G\n\"\"\" {{ {changes} }}\nsolve m"));
        run.answer().lines().find_map(|line| line.strip_prefix("not shown in the picture: ")).map(String::from)
    };
    assert_eq!(note("").as_deref(), None);
    assert_eq!(note("(1, 1) -- (3, 3)").as_deref(), Some("1 portal"));
    assert_eq!(note("remove (1, 1) -- (1, 2); (1, 1) -> (1, 2)").as_deref(), Some("1 one-way passage"));
    assert_eq!(note("remove (1, 1) -- (1, 2); (1, 1) -- attic").as_deref(), Some("1 portal and 1 closed passage"));
}

#[test]
fn only_parallel_passages_are_numbered() {
    let walk =
        |body: &str| script(&format!("maze m {{ {body} }}; print \"{{solve m from a to b}}\"")).answer().to_owned();
    assert_eq!(walk("a -> b; b -> a"), "a -> b");
    assert_eq!(walk("a -> b; a -- b length 2"), "a --#1-> b");
}

#[test]
fn a_picture_of_digits_is_drawn_with_them() {
    let folder = Folder::with(&[]);
    let pixels = |digits: &str| {
        folder.piped(&["-"], &format!("save picture \"\"\"\n{digits}\n\"\"\" as \"d.png\"")).answer();
        image::open(folder.path().join("d.png")).unwrap().into_bytes()
    };
    assert_ne!(pixels("234\n567"), pixels("765\n432"));
}

#[test]
fn lines_with_a_gap_in_one_row_are_no_table_of_names() {
    let picture = "┌───────╴╷\n│ ┌╴╶╴╷╷ │\n│╷└───┼┼╴│\n│└╴╷╶┐╵│╶┤\n└──┴─┴─┘╶┘\n";
    let run = Folder::with(&[("m.txt", picture)]).maze(&["-e", "(solve load(\"m.txt\")).places"]);
    assert_eq!(run.answer(), r#"["(1, 9)", "(2, 9)", "(3, 9)", "(3, 8)", "(4, 8)"]"#);
}

#[test]
fn a_table_of_names_may_have_no_entries() {
    let run = Folder::with(&[("m.csv", ",A,B\nA,,\nB,,\n")]).maze(&["-e", "len(load(\"m.csv\").places)"]);
    assert_eq!(run.answer(), "2");
}
