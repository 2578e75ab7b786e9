//! The formatter keeps the meaning of scripts whose spaces, signs and comments have been stirred at random.

use std::path::Path;

use maze_core::base::random::Random;
use maze_lang::fuzzing;
use maze_lang::syntax::tokens::{TokenKind, tokens};

fn stirred(script: &str, random: &mut Random) -> String {
    let mut text = String::new();
    let rarity = 2 + random.below(60);
    for token in tokens(script) {
        let curled = format!("“{}”", token.text.trim_matches('"'));
        let others: &[&str] = match (token.kind, token.text) {
            (TokenKind::Space, _) => &["", "\t", "   ", "\u{a0}", "\n", " # here\n"],
            (TokenKind::LineEnd, _) => &[";", " ;\n", "\n\n\n", "  # allow: cut_off \n", "\n# é\n", "\r\n", ";;"],
            (TokenKind::Text, _) => &[&curled],
            (_, "--") => &["–", "—", "--\n"],
            (_, "->") => &["→", "–>", "←"],
            (_, "-") => &["–", "−", "–\n", "- -"],
            (_, "<") => &["<-", "<-\n", "<–"],
            (_, "==") => &["!==", "! =="],
            (_, "(") => &[" (", "(\n", "( "],
            (_, "[") => &[" [", "[\n\n"],
            (_, ",") => &[" ,", ",\n"],
            (_, "}") => &[";}", "\n}"],
            (_, "..") => &[" .. ", "..-"],
            _ => &[],
        };
        text += others.get(random.below(rarity * others.len().max(1))).unwrap_or(&token.text);
    }
    text
}

#[test]
fn formatting_keeps_the_tree_and_the_comments_and_then_changes_nothing() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = [
        "examples",
        "tests/cases/scripts/language",
        "tests/cases/scripts/seatings",
        "tests/cases/scripts/threading",
        "tests/compatibility",
        "fuzz/seeds/script",
    ];
    let files = folders.into_iter().flat_map(|folder| root.join(folder).read_dir().unwrap());
    let mut scripts: Vec<String> =
        files.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect();
    scripts.sort();
    let (mut random, mut parsed) = (Random::new(1), 0);
    for script in scripts.iter().filter(|script| fuzzing::format(script.as_bytes())) {
        for paragraph in script.split("\n\n").chain(script.lines()) {
            parsed += (0..6).filter(|_| fuzzing::format(stirred(paragraph, &mut random).as_bytes())).count();
        }
    }
    assert!(parsed > 2000, "{parsed}");
}
