//! Cutting a script into tokens.

use maze_core::base::random::Random;
use maze_lang::syntax::tokens::{TokenKind, significant_tokens, tokens};

#[test]
fn no_byte_of_any_text_is_lost() {
    let parts =
        ["\"", "\"\"\"", "“", "{", "}", "(", "\\", "#", "//", "\n", " ", "é", "1", ".", "-", "–", ">", "<", "🙂"];
    let mut random = Random::new(1);
    for _ in 0..20_000 {
        let text: String = (0..random.below(12)).map(|_| parts[random.below(parts.len())]).collect();
        assert_eq!(tokens(&text).map(|token| token.text).collect::<String>(), text);
    }
}

#[test]
fn a_string_is_one_token_whatever_it_inserts() {
    let text = r##"print "a {f("#", "}")} b", 1..2.5 # "note"##;
    let found: Vec<&str> = significant_tokens(text).map(|token| token.text).collect();
    assert_eq!(found, ["print", r##""a {f("#", "}")} b""##, ",", "1", "..", "2.5"]);
    assert_eq!(tokens(text).last().map(|token| token.kind), Some(TokenKind::Comment));
}
