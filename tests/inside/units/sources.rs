//! Decoding a text, and positions in it.

use maze_core::base::source::{Contents, Sources, decode};

#[test]
fn every_encoding_gives_the_same_text() {
    let utf16: Vec<u8> = "\u{feff}mé–".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in ["mé–".into(), "\u{feff}mé–".into(), utf16] {
        assert!(matches!(decode(bytes), Some(Contents::Text(text)) if text == "mé–"));
    }
    assert!(matches!(decode(b"m\xe9\x96".to_vec()), Some(Contents::Guessed(text)) if text == "mé–"));
    assert!(decode(b"\x89PNG\0\0".to_vec()).is_none());
}

#[test]
fn columns_count_characters_after_any_line_end() {
    let source = Sources::default().add("".as_ref(), Contents::Text("a\r\nb\rné x".into())).unwrap();
    assert_eq!(source.position(source.text.find('x').unwrap()), (3, 4));
}
