//! The quick reader of plain passages, against the grammar.

use maze_core::base::budget::Budget;
use maze_core::base::random::Random;
use maze_core::base::source::{Contents, Sources};

#[test]
fn a_plain_line_gives_the_tree_that_the_grammar_gives() {
    let places = [
        "a", "_b2", "007", "0", "let", "length", "start", "\"x y\"", "\"é\"", "(1, 2.5)", "(1,000)", "3rd", "1.5",
        "\"\"", "é",
    ];
    let joins = [" -- ", "->", "\t<-  ", " — ", "←", " - ", ", ", " ", "\u{b}--"];
    let tails = ["", "", " ", " length 2", " length 0.25", " length 1.2.3", " length 2x", " length", " times 2", " --"];
    let (mut random, mut plain) = (Random::new(1), 0);
    for _ in 0..20_000 {
        let steps = random.below(3);
        let mut one_of = |choices: &[&'static str]| choices[random.below(choices.len())];
        let mut line = one_of(&places).to_owned();
        (0..steps).for_each(|_| line.extend([one_of(&joins), one_of(&places)]));
        line += one_of(&tails);
        let source =
            |end| Sources::default().add("".as_ref(), Contents::Text(format!("maze m {{\n{line}{end}}}"))).unwrap();
        let parsed = |end| format!("{:?}", maze_lang::syntax::parse(&source(end), &Budget::default()));
        if maze_lang::syntax::plain_line::read(&source('\n'), 9).is_some() {
            // A semicolon leaves the line to the grammar.
            assert_eq!(parsed('\n'), parsed(';'), "{line}");
            plain += 1;
        }
    }
    assert!(plain > 500, "{plain}");
}
