//! Graph files never drop lengths, double passages or make places of headings without a word.

use crate::formats::{about, says};
use crate::support::Folder;

const FACTS: &str = "m.places, m.passages, (solve m from A to C).length";

#[test]
fn one_graph_in_many_formats() {
    let folder = Folder::with(&[]);
    for (arrow, text) in [
        ("--", "Origin,Destination,Total distance\nA,B,2\nB,C,4\n"),
        ("--", "from,to,distanceKm\n# by road\nA,B,2\nB,C,4\n"),
        ("--", "3 2\nA B 2\nB C 4\n"),
        ("--", "from to cost\nA B 2\nB C 4\n"),
        ("->", "# Directed graph (each unordered pair of nodes is saved once)\nA\tB\t2\nB\tC\t4\n"),
        ("->", "% asym posweighted\n% 2 3 3\nA B 2\nB C 4\n"),
        ("->", "A -> B: 2\nB → C (4)\n"),
        ("--", "A <-> B 2\nB - C 4\n"),
        ("--", ",A,B,C\nA,0,2,0\nB,2,0,4\nC,0,4,0\n"),
        ("--", "  A B C\nA - 2 -\nB 2 - 4\nC - 4 -\n"),
        ("->", ",A,B,C\nA,0,2,0\nB,0,0,4\nC,0,0,0\n"),
        (
            "->",
            r#"{"directed": true, "nodes": [{"id": "A"}, {"id": "B"}, {"id": "C"}],
            "links": [{"source": 0, "target": 1, "weight": 2},
            {"source": "B", "target": "C", "data": {"weight": 4}}]}"#,
        ),
        (
            "--",
            r#"<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key>
            <graph edgedefault="undirected"><edge source="A" target="B"/>
            <edge source="B" target="C"><data key="w">4</data></edge></graph></graphml>"#,
        ),
    ] {
        folder.write("g", text.as_bytes());
        let run = folder.maze(&["-e", &format!("maze m = load(\"g\"); print {FACTS}")]);
        let expected = format!(r#"["A", "B", "C"] ["A {arrow} B", "B {arrow} C"] 6"#);
        assert_eq!((run.answer(), &*run.stderr), (&*expected, ""), "{text}");
    }
}

#[test]
fn mermaid_has_ids_for_places_and_texts_for_labels() {
    let text =
        "```mermaid\ngraph TD;\n  A[Old mill] -->|2| B{Which way?} -- 4 --> C\n  %% later\n  style A fill:#f9f\n```\n";
    assert_eq!(about("g.md", text, ", length: \"label\"", FACTS), r#"["A", "B", "C"] ["A -> B", "B -> C"] 6"#);
    assert_eq!(about("g.md", text, "", "(solve m from \"Old mill\" to C).length"), "2");
}

#[test]
fn numbered_formats_count_from_one_and_double_nothing() {
    for (text, options, passages) in [
        ("p edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", "", r#"["1 -- 2", "2 -- 3"]"#),
        ("p edge 2 2\ne 1 2\ne 1 2\n", "", r#"["1 -- 2", "1 -- 2"]"#),
        ("p tw 3 2\n1 2\n2 3\n", "", r#"["1 -- 2", "2 -- 3"]"#),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n3 2\n", "", r#"["1 -> 2", "3 -> 2"]"#),
        ("%%MatrixMarket matrix array real general\n2 2\n0\n5\n0\n0\n", "", r#"["2 -> 1"]"#),
        ("0 1 0\n1 0 1\n0 1 0\n", ", format: \"adjacency\"", r#"["1 -- 2", "2 -- 3"]"#),
    ] {
        assert_eq!(about("g", text, options, "m.passages"), passages, "{text}");
    }
}

#[test]
fn what_is_in_doubt_is_named() {
    for (name, text, place, words) in [
        ("t.csv", "from,to,toll\na,b,10\n", "1:9", "`toll` is passed over"),
        ("t.csv", "from;to;length\na;b;950\nb;c;1.200\n", "3:5", "could be 1200"),
        ("e.txt", "a b {'toll': 3}\n", "1:14", "`toll` is passed over"),
        ("g.dot", "graph { a -- b [label=\"2 km\"] }", "1:23", "`label` is passed over"),
        ("g.json", r#"{"edges": [{"source": 1, "target": 2, "value": 3}]}"#, "1:48", "`value` is passed over"),
        ("g.mmd", "flowchart LR\na ---|3| b\n", "2:7", "`label` is passed over"),
        ("g", "graph [\n  node [ id 1 ]\n]\n", "1:1", "GML"),
        ("g", "*Vertices 2\n*Edges\n1 2\n", "1:1", "Pajek"),
        ("g", "1 mill\n2 inn\n#\n1 2\n", "1:1", "TGF"),
        ("g", "<gexf><graph/></gexf>", "1:1", "GEXF"),
        ("g", "<osm version=\"0.6\"><node id=\"1\"/></osm>", "1:1", "OpenStreetMap"),
        ("g", r#"{"type": "FeatureCollection", "features": []}"#, "1:1", "GeoJSON"),
        ("g", "<map tilewidth=\"8\"/>", "1:1", "Tiled"),
    ] {
        says(name, text, place, words);
    }
    let unknown_header = Folder::with(&[("t.csv", "von,nach\na,b\nb,c\nc,a\n")]).maze(&["check", "t.csv"]);
    assert!(unknown_header.stderr.contains("it may be a header"), "{}", unknown_header.stderr);
    Folder::with(&[("p", "\0\0\0\x18ftypheic\0\0\0\0")]).maze(&["solve", "p"]).fails(1, "HEIC");
}

#[test]
fn another_encoding_is_named() {
    let folder = Folder::with(&[]);
    folder.write("t.csv", b"from,to\n\x93\x8c\x8b\x9e,\x8b\x9e\x93\x73\n");
    assert_eq!(folder.maze(&["-e", "load(\"t.csv\", encoding: \"shift_jis\").places"]).answer(), r#"["東京", "京都"]"#);
    folder.maze(&["solve", "t.csv", "--with", "encoding=utf-8"]).fails(1, "not text in UTF-8");
}

#[test]
fn a_slip_in_a_table_of_distances_is_shown_where_it_is() {
    says("a.csv", ",A,B,C\nA,0,2,0\nB,2,0,about 4\nC,0,4,0\n", "3:7", "about 4");
}
