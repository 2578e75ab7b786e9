//! One token of an example is deleted, doubled or swapped with the next. A script that this breaks should get one
//! error, on that line. `MAZE_SHOW=1 cargo test --test inside mutations -- --nocapture` prints those that do not.

use std::path::Path;

use maze_lang::syntax::tokens::{Token, TokenKind, tokens};

/// Each changed text, with the lines of the change.
fn mutations(text: &str) -> Vec<(String, std::ops::RangeInclusive<usize>)> {
    let all: Vec<Token> =
        tokens(text).filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Space)).collect();
    let line_at = |offset: usize| 1 + text[..offset].matches('\n').count();
    let mut changed = Vec::new();
    for pair in all.windows(2).filter(|pair| pair[0].kind != TokenKind::LineEnd) {
        let [token, next] = pair else { unreachable!() };
        let mut replace = |end: usize, new: String| {
            changed.push((
                format!("{}{new}{}", &text[..token.range.start], &text[end..]),
                line_at(token.range.start)..=line_at(end),
            ));
        };
        replace(token.range.end, " ".into());
        replace(token.range.end, format!("{0} {0}", token.text));
        if next.kind != TokenKind::LineEnd {
            replace(next.range.end, format!(" {} {} ", next.text, token.text));
        }
    }
    changed
}

#[test]
fn nine_in_ten_broken_examples_get_one_error_on_the_right_line() {
    let stride = if std::env::var_os("MAZE_SHOW").is_some() { 1 } else { 11 };
    let (mut broken, mut well_reported) = (0, 0);
    let mut paths: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "maze")) {
        for (text, lines) in mutations(&std::fs::read_to_string(path).unwrap()).into_iter().step_by(stride) {
            let mut errors = maze_lang::check(path, &text);
            errors.retain(maze_lang::Diagnostic::is_error);
            // A brace that is missing is shown at its fellow, and a picture's error within the picture.
            let is_placed = |error: &maze_lang::Diagnostic| {
                lines.contains(&error.position().unwrap().0) || error.message() == "this `{` is never closed"
            };
            let is_well_reported = matches!(&errors[..], [error] if is_placed(error));
            broken += usize::from(!errors.is_empty());
            well_reported += usize::from(is_well_reported);
            if stride == 1 && !errors.is_empty() {
                let said: Vec<String> = errors
                    .iter()
                    .map(|error| {
                        format!(
                            "{}: {} ({})",
                            error.position().unwrap().0,
                            error.message(),
                            error.help().unwrap_or_default()
                        )
                    })
                    .collect();
                let mark = if is_well_reported { "good" } else { "POOR" };
                println!(
                    "{mark} {}: {} => {}",
                    lines.start(),
                    text.lines().nth(lines.start() - 1).unwrap(),
                    said.join(" | ")
                );
            }
        }
    }
    println!("{well_reported} of {broken}");
    assert!(broken > 500 && 10 * well_reported >= 9 * broken, "{well_reported} of {broken}");
}
