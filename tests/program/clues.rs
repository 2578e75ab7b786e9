//! Puzzles with clues, as a setter meets them: in files, in the check, saved, and composed.

use crate::support::{Folder, maze, one_error, piped, prints, script};

const KINDS: [&str; 6] = ["hashi", "slitherlink", "masyu", "numberlink", "yajilin", "simple_loop"];
const FENCE: &str = "...1\n3.2.\n..13\n33..\n";

#[test]
fn clues_are_read_however_they_were_saved() {
    for text in [
        "4 4\r\n- - - 1\r\n3 - 2 -\r\n- - 1 3\r\n3 3 - -\r\n\r\n",
        "\u{feff}Sunday puzzle\n\n...1\n3.2.\n..13\n33..",
        ",,,1\n3,,2,\n,,1,3\n3,3,,\n",
        "\t\t\t1\n3\t\t2\t\n\t\t1\t3\n3\t3\t\t\n",
        "…1\n3.2.\n..13\n33..\n\nby Annabel, May 2025\n",
        ";;;1.0\n3;;2;\n;;1;3\n3;3;;\n",
    ] {
        let run = Folder::with(&[("p.txt", text)]).maze(&["-e", "load(\"p.txt\", format: \"slitherlink\").clues"]);
        assert_eq!(run.answer().replace(' ', "") + "\n", FENCE, "{text:?}");
    }
}

#[test]
fn a_wrong_clue_and_a_conflict_are_shown_in_the_file_that_has_them() {
    for (text, place) in [
        (FENCE.replace('2', "7"), "p.txt:2:3: error[maze::wrong_clue]"),
        (FENCE.replace("33..", "33."), "error[maze::wrong_clue]: row 4 has 3 cells, and row 1 has 4"),
        (format!("{FENCE}\n{FENCE}"), "there is an empty line below row 4"),
        ("Sunday puzzle,,\n,,\n3,3,\n,,\n".into(), "the empty row under the title"),
        (FENCE.replace("33..", "33.0"), "p.txt:3:4: error[maze::no_solution]"),
        (FENCE.replace("33..", ".3.."), "error[maze::several_solutions]"),
    ] {
        let folder = Folder::with(&[("p.txt", &text)]);
        folder.maze(&["check", "--format", "short", "p.txt", "--with", "format=slitherlink"]).fails(1, place);
    }
}

#[test]
fn a_conflict_in_a_kind_of_ones_own_names_the_values_of_its_loop() {
    let text =
        "maze m = grid(2, 3) {\n  ask unique cycles\n  for c in 1..2 { require uses((1, c), (1, c + 1)) == 0 }\n}";
    piped(&["check", "-"], text).fails(1, "with c = 1 and with c = 2");
    one_error("count grid(2, 2) where (uses(\"mil\") > 0)", "unknown_place", (1, 30), "mil");
}

#[test]
fn the_page_on_clues_shows_what_the_check_says() {
    let page = std::fs::read_to_string(crate::support::root().join("docs/clues.md")).unwrap();
    for last_row in ["33.0", "3..."] {
        let text = format!("maze fence = slitherlink(\"\"\"\n  ...1\n  3.2.\n  ..13\n  {last_row}\n  \"\"\")\n");
        let run = Folder::with(&[("fence.maze", &text)]).maze(&["check", "fence.maze"]);
        let (finding, _) = run.stderr.split_once("\nchecked 1 file").unwrap();
        assert!(page.contains(finding), "{finding}");
    }
}

#[test]
fn each_kind_is_saved_and_addressed_whole() {
    let folder = Folder::with(&[]);
    for kind in KINDS {
        let text = format!(
            r#"let m = compose("{kind}", 5, 7, seed: 2)
            assert {kind}(address(m)).clues == m.clues
            for format in ["maze", "json", "svg", "png"] {{
              save m as "{kind}.{{format}}"
              let again = load("{kind}.{{format}}")
              assert again.clues == m.clues and "{{solve again}}" == "{{solve m}}"
            }}
            save m as "m.dot""#
        );
        folder.maze(&["-e", &text]).fails(1, "`.dot` cannot hold the rules");
    }
}

#[test]
fn rules_and_a_question_of_ones_own_are_saved() {
    let text = r#"maze m = grid(4, 4) {
          ferry: (1, 1) -- (2, 2) length 0.5
          let passes(place) = 1 if uses(place) > 0 else 0
          require sum([passes((r, r)) for r in 2..3]) == 1 or uses("ferry") / 3 > 0.25
          require uses((1, 2), (1, 3)) in [0, 5]
          ask trails to (4, 1), (4, 4) via (3, 2) avoiding (2, 4) steps <= 11 where (uses((3, 3)) != 4)
        }
        for format in ["maze", "json", "svg", "png"] {
          save m as "m.{format}"
          let again = load("m.{format}")
          assert (count again by steps) == (count m by steps) and (count cycles in again) == (count cycles in m)
        }
        0 < count m and (count cycles in m) < (count cycles in grid(4, 4))"#;
    assert_eq!(Folder::with(&[]).maze(&["-e", text]).answer(), "true");
}

#[test]
fn nothing_ignores_a_rule() {
    for work in
        ["shade m", "reduce m", "carve(m)", "chance(m, 0.5)", "solve m by tremaux", "count walks in m steps < 5"]
    {
        script(&format!("maze m = grid(3, 3) {{ require uses((2, 2)) == 0 }}\n{work}")).fails(1, "rule");
    }
}

#[test]
fn each_kind_is_composed_at_the_easier_levels_and_no_two_seeds_agree() {
    for kind in KINDS {
        let text = format!(
            "for level in 1..2 {{
               let made = [compose(\"{kind}\", 7, 7, seed: seed, level: level) for seed in 1..3]
               print len(set([m.clues for m in made])), set([difficulty(m).level for m in made])
             }}"
        );
        prints(&text, "3 [1]\n3 [2]");
    }
    maze(&["-e", "compose(\"hashi\", 4, 4, level: 3)"]).fails(1, "no Hashi of level 3");
    maze(&["-e", "compose(\"hashi\", 400, 4)"]).fails(3, "too large");
}

#[test]
fn no_clue_of_a_composed_loop_can_be_left_out() {
    for kind in ["slitherlink", "masyu"] {
        let text = format!(
            "let clues = clue_board(compose(\"{kind}\", 6, 6).clues)
             let without(cell) {{ let clues[cell] = \".\"; return count {kind}(clues) }}
             print count {kind}(clues), min([without(cell) for cell in clues.given]) > 1"
        );
        prints(&text, "1 true");
    }
}

#[test]
fn reasoning_leaves_open_whatever_two_answers_differ_in() {
    let square = "[\"(1, 1)\", \"(1, 3)\", \"(3, 1)\", \"(3, 3)\"]";
    prints("print unsettled(hashi(\"3.3\\n...\\n3.3\"), level: 2)", square);
    prints("print unsettled(hashi(\"3.3\\n...\\n1.1\"), level: 2)", "[]");
    script("unsettled(hashi(\"8.1\"))").fails(1, "no answer");
}

#[test]
fn a_booklet_refuses_a_puzzle_without_just_one_answer() {
    for (clues, finding) in [("3.3\\n...\\n3.3", "more than one answer"), ("2.1", "no answer")] {
        let run = script(&format!("booklet([hashi(\"1.1\"), hashi(\"{clues}\")])"));
        run.fails(1, &format!("item 2 of this booklet cannot be printed: this puzzle has {finding}"));
    }
}

#[test]
fn a_puzzle_with_no_rule_to_blame_has_its_reason() {
    for (puzzle, reason) in [
        ("numberlink(\"A.BC\\n....\\nB.AC\")", "(1, 1) -- (3, 3) and (1, 3) -- (3, 1) cannot both be joined"),
        ("numberlink(\"1.1\\n...\\n2.2\", fill: true)", "the pairs can be joined, but"),
        ("hashi(\"1.1\\n...\\n.1.\")", "no way leads from (1, 1) to (3, 2)"),
    ] {
        piped(&["check", "-"], puzzle).fails(1, reason);
    }
}

#[test]
fn clues_that_are_checked_as_a_picture_get_a_warning() {
    let folder = Folder::with(&[("pearls.txt", "..W.\n....\nB...\n....\n")]);
    folder.maze(&["check", "--deny-warnings", "pearls.txt"]).fails(1, "--with format=masyu");
    folder.maze(&["solve", "pearls.txt"]).fails(1, "format");
}

#[test]
fn a_copy_cannot_change_what_a_rule_or_an_ask_means() {
    for (text, words) in [
        (
            "maze m = grid(3, 3) { label \"p\": (1, 3); require uses(\"p\", (2, 3)) == 0 }
             maze n = m { label \"p\": (3, 1) }",
            "labels 2 places",
        ),
        ("maze m { a -- b; require uses(\"a -- b\") == 1 }\nmaze n = m { a -- b }", "matches 2 passages"),
        ("maze m { a -- b -- c -- a; ask cycles avoiding a -- b }\nmaze n = m { a -- b }", "now more of those"),
        ("maze m = grid(3, 3) { ask routes via (2, 2) }\nmaze n = m { remove (2, 2) }", "removed here"),
        ("maze m = grid(3, 3) { ask cycles }\ncount joining (1, 1) -- (1, 3)", "`routes` only"),
        ("maze m = grid(3, 3) { ask routes where (uses((1, 2)) == 0) }\nsolve by tremaux", "cannot heed"),
        ("maze m = grid(3, 3) { ask routes to (1, 2) }\nreduce m", "cannot heed"),
        ("count ring(4) where (uses((1, 2)) == 1)", "this maze has none"),
        ("address(numberlink(\"1.1\", fill: true))", "cannot say `fill: true`"),
    ] {
        script(text).fails(1, words);
    }
}

#[test]
fn an_odd_ask_or_board_is_saved_as_it_is() {
    for value in [
        "grid(3, 3) { ask routes from ([]) }",
        "grid(2, 3) { ask routes via (1, 3), all avoiding (1, 3), (2, 3) from any to any }",
        "ring(4) { \"any\" -- 1, 2; ask cycles via \"any\" }",
        "numberlink([[\"2\", \"x\", \"3\"], [\".\", \".\", \".\"], [\"2\", \"x\", \"3\"]])",
    ] {
        let text = format!("maze m = {value}\nsave m as \"m.maze\"\n(count m) == (count load(\"m.maze\"))");
        assert_eq!(Folder::with(&[]).maze(&["-e", &text]).answer(), "true", "{value}");
    }
}
