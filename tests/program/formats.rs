//! Each text format: what it means, how people vary it, and what is said when it is wrong.

use crate::support::Folder;

/// What a script prints about the maze `m` in a file.
#[track_caller]
pub fn about(name: &str, text: &str, options: &str, printed: &str) -> String {
    let script = format!("maze m = load(\"{name}\"{options}); print {printed}");
    Folder::with(&[(name, text)]).maze(&["-e", &script]).answer().to_owned()
}

/// Checks the one diagnostic that a file gets.
#[track_caller]
pub fn says(name: &str, text: &str, place: &str, words: &str) {
    let run = Folder::with(&[(name, text)]).maze(&["check", "--format", "json", name]);
    let [found] = &run.json()[..] else { panic!("not one diagnostic for:\n{text}\n{run:?}") };
    let said = format!("{} {}", found["message"].as_str().unwrap(), found["help"].as_str().unwrap_or_default());
    assert!(said.contains(words), "no `{words}` in: {said}");
    assert_eq!(format!("{}:{}", found["line"], found["column"]), place, "{said}");
}

pub const TRAILS: &str = "from,to,length\nmill,café,2.5\ncafé,St Mary,1\nmill,St Mary,4\n";

/// A file in each format, the ends to ask about, and its format, places, passages and shortest length.
pub const SAMPLES: [(&str, &str, &str, &str); 13] = [
    ("box.txt", "┌───┬───┐\n│ S │ G │\n│   ╵   │\n│       │\n└───────┘\n", "", "box 4 3 3"),
    ("compact.txt", "╷ ╶─┬─┐\n│ ╷ ╵ │\n└─┴─╴ ╵\n", "", "box 6 5 3"),
    ("under.txt", " _ _ _\n|_  | |\n|_ _ _|\n", "from (1, 1) to (1, 3)", "underscores 6 5 4"),
    ("matrix.csv", "1,S,1,1\n1,0,0,1\n1,1,F,1\n", "", "matrix 4 3 3"),
    ("matrix.py", "[[2, 1, 3, 1],\n [0, 0, 0, 1]]\n", "", "matrix 5 4 4"),
    ("level.lay", "%%%%%%\n%P G.%\n%o%% %\n%.   %\n%%%%%%\n", "", "pacman 10 10 2"),
    (
        "field.map",
        "type octile\nheight 2\nwidth 3\nmap\n.GT\nS..\n",
        "from (1, 1) to (2, 3)",
        "movingai 5 7 2.414213562",
    ),
    ("mouse.num", "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n", "from (2, 1) to (2, 2)", "mms 4 3 3"),
    ("py.csv", "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n", "from (1, 1) to (1, 2)", "pyamaze 2 1 1"),
    ("town.gv", "graph {\n  mill -- café [length=2.5]\n  café -- inn\n}\n", "from mill to inn", "dot 3 2 3.5"),
    ("trails.csv", TRAILS, "from mill to \"St Mary\"", "csv 3 3 3.5"),
    ("bare.tsv", "mill\tcafé\t2\ncafé\tSt Mary\n", "from mill to \"St Mary\"", "csv 3 2 3"),
    ("edges.txt", "# trails\nmill café 2.5\nmill café 2 # short\ncafé inn\n", "from mill to inn", "edges 3 3 3"),
];

pub fn summary(ends: &str) -> String {
    format!("(analyze m).format, len(m.places), len(m.passages), (solve m {ends}).length")
}

#[test]
fn each_format_is_known_by_its_content() {
    for (name, text, ends, expected) in SAMPLES {
        assert_eq!(about(name, text, "", &summary(ends)), expected, "{name}");
        if !name.ends_with(".num") {
            assert_eq!(about("file.dat", text, "", &summary(ends)), expected, "{name}");
        }
    }
}

#[test]
fn a_cell_table_may_have_other_columns() {
    let ends = summary("from (1, 1) to (1, 2)");
    for text in [
        ",cell,E,W,N,S\n0,\"(1, 1)\",1,0,0,0\n1,\"(1, 2)\",0,1,0,0\n",
        "No.;Cell;N;S;E;W\n1;(1, 1);0;0;1;0\n2;(1, 2);0;0;0;1\n",
        "```csv\nS,N,W,E,cell\n0.0,0,0,1.0,\"(1, 1)\"\n0,0,1e0,0,\"(1, 2)\"\n```\n",
    ] {
        assert_eq!(about("py.csv", text, "", &ends), "pyamaze 2 1 1", "{text}");
    }
    let noted = "cell,E,W,N,S,note\n\"(1, 1)\",1,0,0,0,way in\n\"(1, 2)\",0,1,0,0,\n";
    let run = Folder::with(&[("py.csv", noted)]).maze(&["check", "--format", "json", "py.csv"]);
    assert!(run.json().iter().any(|found| found["message"] == "this column is not read"), "{run:?}");
}

#[test]
fn spreadsheets_vary_a_table_and_the_answer_stays() {
    let ends = summary("from mill to \"St Mary\"");
    for text in [
        &TRAILS.replace(',', "\t"),
        &TRAILS.replace(',', ";").replace('.', ","),
        &TRAILS.replace(',', " , "),
        &TRAILS.replace('\n', ",,\n,,,,\n\n"),
        &TRAILS.replace("2.5", "\"2,5\""),
        &TRAILS.replace("2.5", "25E-1"),
        &TRAILS.replace("from,to,length", "FROM,To,Distance (km)"),
        &TRAILS.replace("from,to,length", "\"Source\",\"Target\",\"Weight\""),
        &TRAILS.replace("from,to,length\n", ""),
        &format!("Trails, as of \"May\n,,\n{TRAILS}"),
        &format!("```csv\n{TRAILS}```\n"),
        &format!("sep=,\n{TRAILS}"),
        "id;cost;node2;Node 1\n1;2,50;café;mill\n2;1;St Mary;café\n3;4;St Mary;mill\n",
    ] {
        assert_eq!(about("t.csv", text, "", &ends), "csv 3 3 3.5", "{text}");
    }
}

#[test]
fn columns_and_options_give_names_directions_and_lengths() {
    let text = "from,to,name,one_way,km,minutes\na,'-b,ferry,TRUE,1,20\n'-b,c,,false,2,30\nd\n";
    let printed = "m.places, m.passages, (solve m from a to c).length";
    assert_eq!(
        about("t.csv", text, ", length: \"minutes\"", printed),
        r#"["a", "-b", "c", "d"] ["ferry", "-b -- c"] 50"#
    );
    assert_eq!(about("t.txt", "a b\nb c\n", ", one_way: true", "m.passages"), r#"["a -> b", "b -> c"]"#);
    assert_eq!(about("t.txt", "a b {}\nb c {'weight': 2.5}\n", "", "(solve m from a to c).length"), "3.5");
    assert_eq!(about("t.map", SAMPLES[6].1, ", diagonals: false", "len(m.passages)"), "5");
    let shared = "from,to,name\na,b,Blue\nb,c,Blue\nc,d,a\n";
    assert_eq!(about("t.csv", shared, "", "m.passages"), r#"["Blue (1)", "Blue (2)", "a (1)"]"#);
    says("t.csv", shared, "4:5", "more than one thing");
    says(
        "t.csv",
        "from,to\nmill,inn\nInn,a\nA,ford\na,mill\nford,mill\n",
        "3:1",
        "`Inn` and `inn` are read as two places",
    );
    let fine = "a b 0.12345678951\nb c 1e-12\n";
    assert_eq!(about("t.txt", fine, "", "(solve m from a to c).length"), "0.12345679");
    says("t.txt", fine, "1:5", "rounded");
    Folder::with(&[("t.txt", "a b\n")])
        .maze(&["-e", "load(\"t.txt\", speck: 3)"])
        .fails(1, "does not go with an edge list");
}

#[test]
fn what_programs_print_is_read_as_they_meant_it() {
    for (text, ends, expected) in [
        ("3 5\n# ###\n#   #\n### #\n", "", "blocks 5 4 4"),
        ("5 3\n10111\n10001\n11101\n", "", "matrix 5 4 4"),
        ("3 5\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n", "", "matrix 5 4 4"),
        ("# . # # #\n# . . . #\n# # # . #\n", "", "blocks 5 4 4"),
        ("# # # # #\n# S # G #\n#       #\n# # # # #\n", "", "blocks 5 4 4"),
        ("S . # G\n. . # .\n# . . .\n", "", "blocks 9 9 7"),
        ("array([[1, 2, 1],\n       [1, 0, 3]], dtype=int8)\n", "", "matrix 3 2 2"),
        ("+-----+--+\n|S    |G |\n|  +--+  |\n|        |\n+--------+\n", "", "posts 6 5 4"),
        ("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "from \"(0, 0)\" to \"(1, 1)\"", "edges 3 2 2"),
        ("a b {'hue': 'red', 'weight': np.float64(2.5)}\nb c {'hue': 'red'}\n", "from a to c", "edges 3 2 3.5"),
        ("% 2 3\n\"St Mary\" inn 2\ninn mill 3\n", "from \"St Mary\" to mill", "edges 3 2 5"),
        ("from,to\na,b\nfrom,to\nb,c\n", "from a to c", "csv 3 2 2"),
    ] {
        assert_eq!(about("t.txt", text, "", &summary(ends)), expected, "{text}");
    }
    let spaced = "# # # # #\n# S # G #\n# # # # #\n";
    assert_eq!(about("t.txt", spaced, ", format: \"blocks\"", "m.goals"), r#"["(2, 7)"]"#);
}

#[test]
fn dot_is_read_whole() {
    for (text, passages) in [
        ("graph { a -- {b c} -- d }", "a -- b, a -- c, b -- d, c -- d"),
        ("strict graph { a -- b; b -- a; a -- a; a -- a }", "a -- b, a -- a"),
        ("STRICT DiGraph \"g\" { a -> b; b -> a; a -> b }", "a -> b, b -> a"),
        (
            "digraph { a -> b [dir=back]; edge [dir=none]; b -> c; {edge [dir=forward] c -> d} d -> e }",
            "b -> a, b -- c, c -> d, d -- e",
        ),
        ("graph { a -- b [dir=forward][color=red; w=1,] }", "a -> b"),
        ("/* x */ graph {\n# 1 \"f\"\n a:p:n -- <<b>B</b>>:s // y\n }", "a -- <b>B</b>"),
        ("graph { \"a\" + \" \\\"b\\\"\" -- \"c\\\nd\" -- -1.5 }", "a \"b\" -- cd, cd -- -1.5"),
        (
            "graph { rankdir=LR; subgraph s { a; { b } } subgraph s { c } -- d, e }",
            "a -- d, a -- e, b -- d, b -- e, c -- d, c -- e",
        ),
        ("graph { a -- b [key=1]; a -- b [key=1]; a -- b [key=2] }", "a -- b, a -- b"),
    ] {
        let folder = Folder::with(&[("g.dot", text)]);
        let run = folder.maze(&["-e", "for p in load(\"g.dot\").passages { print p }"]);
        assert_eq!(run.answer().replace('\n', ", "), passages, "{text}");
    }
    let weighted = "graph { 1 [label=Mill, start=true]; 3 [goal=true]; 1 -- 2 -- 3 [weight=\"2.5\"] }";
    assert_eq!(about("g.dot", weighted, "", "(solve m from Mill).length"), "2");
    assert_eq!(about("g.dot", weighted, ", length: \"weight\"", "(solve m).length"), "5");
}

#[test]
fn a_bad_file_is_pointed_into() {
    for (name, text, place, words) in [
        ("p.txt", "+--+--+\n|  |  |\n+--+-+\n", "3:6", "ragged"),
        ("b.txt", "┌───┬───┐\n│   │   │\n│   ╵   │\n│      │\n└───────┘\n", "4:8", "not in line"),
        ("b.txt", "┌───┬───┐\n│   │   │\n│   ╵   │\n│       │\n", "4:1", "cut off"),
        ("u.txt", " _ _ _\n|_  | |\n|_ ? _|\n", "3:4", "does not belong"),
        ("u.txt", " _ _ _\n|_\t| |\n|_ _ _|\n", "2:3", "tab"),
        ("m.csv", "1,1,1,1\n1,0,0\n1,1,1,1\n", "2:5", "3 cells"),
        ("m.csv", "1,1,1,1\n1,0,7,1\n1,1,1,1\n", "2:5", "`7` is neither"),
        ("f.map", "type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "2:1", "cut off"),
        ("f.map", "type octile\nheight 1\nwidth 2\nmap\n.#\n", "5:2", "neither wall nor floor"),
        ("m.num", "0 0 1 0 1 1\n1 0 1 1 1 1\n", "2:11", "disagree"),
        ("m.num", "0 0 1 1 1 1\n1 1 1 1 1 1\n", "2:1", "no line for the cell 0 1"),
        ("t.csv", "from,to\na,\"b\nc,d\n", "2:3", "never closed"),
        ("t.csv", "from,to\na,\"b\nc,\"d\"\n", "2:3", "never closed"),
        ("t.csv", "from,to,length\na,b,2 km\n", "2:5", "`2 km` is not a length"),
        ("t.csv", "from,to,length\na,b,-1\n", "2:5", "0 or more"),
        ("t.csv", "from,to,length\na,b,2,5\n", "2:7", "more fields"),
        ("t.csv", "from,to,length\na,b,1\nb,c,\n", "3:1", "no length"),
        ("t.csv", "from,to,length\na,b,\"1,234\"\n", "2:5", "1.234 or 1234"),
        ("t.csv", "from;to;length\na;b;2,5\nb;c;1.234\n", "3:5", "thousands"),
        ("t.csv", "from,to,distance,cost\na,b,1,2\n", "1:18", "--with length=distance"),
        ("t.csv", "city,other,km\na,b,1\n", "1:1", "which columns"),
        ("t.csv", "My trails\na,b\nb,c\n", "1:1", "a title or a header"),
        ("e.txt", "a b 1\nb c far\nc d 2\n", "2:5", "`far` is not a length"),
        ("e.txt", "4 3\n11 12\n12 13\n13 14\n", "1:1", "numbers of places and passages"),
        ("g.dot", "graph { a -> b }", "1:11", "write `--`"),
        ("g.dot", "graph {\n a -- \"b\n}", "2:7", "never closed"),
        ("g.dot", "graph {\n a -- b\n", "1:7", "never closed"),
        ("g.dot", "graph { a -- 2b }", "1:14", "needs quotes"),
        ("g.dot", "graph { a -- node }", "1:14", "needs quotes"),
        ("g.dot", "graph { a -- b [length=far] }", "1:24", "not a length"),
        ("g.dot", "graph { a } graph { b }", "1:13", "one graph"),
        ("letter.txt", "Dear reader of this file\nthere is no maze here at all\n", "1:1", "unknown format"),
        ("m.csv", "#REF!,1,1,1,1\n0,0,0,0,1\n1,0,1,0,0\n1,1,1,1,1\n", "1:1", "`#REF!` is neither"),
        ("e.txt", "mill: inn\ninn: ford\n", "1:1", "list of neighbours"),
        ("e.txt", "(5, 6)\n(6, 7)\n", "1:1", "brackets"),
        ("a.txt", "0 1 1 0\n1 0 1 1\n1 1 0 0\n0 1 0 0\n", "1:1", "adjacency"),
    ] {
        says(name, text, place, words);
    }
}

#[test]
fn a_file_that_could_be_two_formats_names_both() {
    let text = "0 1\n1 0\n";
    says("t.txt", text, "1:1", "a matrix of walls or an edge list");
    says("t.txt", text, "1:1", "--with format=matrix");
    assert_eq!(about("t.txt", text, ", format: \"matrix\"", "m.places"), r#"["(1, 1)", "(2, 2)"]"#);
    assert_eq!(about("t.txt", text, ", format: \"edge list\"", "m.places"), r#"["0", "1"]"#);
}

#[test]
fn likely_lengths_and_directions_are_not_passed_over_in_silence() {
    for (name, text, words) in [
        ("t.csv", "from,to,toll\na,b,10\n", "--with length=toll"),
        ("t.csv", "from,to,km,minutes\na,b,10,4\n", "--with length=minutes"),
        ("t.csv", "from,to,direction\na,b,north\n", "--with one_way=true"),
        ("t.csv", "Source,Target,Type,Weight\na,b,Undirected,1\n", "0 warnings"),
        ("t.csv", "from,to,length,minutes\na,b,1,2\n", "0 warnings"),
        ("g.dot", "graph { a -- b [weight=3]; b -- c [weight=4] }", "--with length=weight"),
        ("g.dot", "graph { a -- b [weight=3]; b -- c }", "`weight` is passed over"),
    ] {
        Folder::with(&[(name, text)]).maze(&["check", name]).fails(0, words);
    }
}

#[test]
fn a_warning_points_at_where_its_place_is_first_declared() {
    for (name, text, place, words) in [
        ("g.dot", "// the folly is shut\ngraph {\n  mill -- inn [name=\"folly road\"]\n  folly\n}\n", "4:3", "cut off"),
        ("e.txt", "# 7 is far\n11 12 7\n12 13 1\n7 8 1\n", "4:1", "cut off"),
        ("t.csv", "from,to,note\nmill,inn,folly\nfolly\n", "3:1", "cut off"),
        ("g.col", "c 4\np edge 4 2\ne 1 2\ne 3 4\nt 1 4\n", "4:5", "cannot be reached"),
        ("b.txt", "3 5\n#####\n#S#G#\n#####\n", "3:4", "cannot be reached"),
        ("m.txt", "[[1, 1, 1, 1],\n [2, 0.0, 1, 3],\n [1, 1, 1, 1]]\n", "2:14", "cannot be reached"),
        ("p.txt", "+-+-----+\n|S|  G  |\n+-+-----+\n", "2:6", "cannot be reached"),
    ] {
        says(name, text, place, words);
    }
}

#[test]
fn labels_come_back_from_dot_as_they_were() {
    let script = r#"maze m { a -- b -- c; label "x\ny": a; label x: b; label "\"\\n\n": b; label y: c }
        save m as "m.dot"; maze n = load("m.dot")
        print [(solve n from "x\ny" to c).steps, (solve n from x to a).steps, (solve n from y to a).steps]
        print (solve n from "\"\\n\n" to a).places"#;
    assert_eq!(Folder::with(&[]).piped(&["-"], script).answer(), "[2, 1, 2]\n[\"b\", \"a\"]");
}

#[test]
fn a_column_counts_however_far_down_it_begins() {
    let rows = String::from_iter((0..2000).map(|place| format!("{place},{},\n", place + 1)));
    let text = format!("from,to,Type\n{rows}a,b,one-way\n");
    assert_eq!(about("t.csv", &text, "", "(solve m from b to a).found"), "false");
}
