//! The fuzzers' seeds, cut, spliced and changed at random: a quick and repeatable stand-in for fuzzing.

use std::path::Path;

use maze_core::base::random::Random;
use maze_lang::fuzzing;

fn mangled(seed: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..=random.below(3) {
        let start = random.below(bytes.len() + 1);
        let end = (start + random.below(6)).min(bytes.len());
        let from = random.below(seed.len());
        match random.below(5) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..end, [random.below(256) as u8])),
            _ => drop(bytes.splice(start..end, seed[from..].iter().copied().take(random.below(12)))),
        }
    }
    bytes
}

/// Calls `visit` with each seed, and with the parser that it is for.
fn each_seed(mut visit: impl FnMut(&Path, &[u8], &dyn Fn(&[u8]) -> bool)) {
    let mut parsers = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").read_dir().unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        let accepts = |bytes: &[u8]| match name.as_str() {
            "script" => fuzzing::script(bytes),
            "image" => fuzzing::image(bytes),
            format => fuzzing::text_file(bytes, format),
        };
        for file in folder.path().read_dir().unwrap().map(|file| file.unwrap().path()) {
            visit(&file, &std::fs::read(&file).unwrap(), &accepts);
        }
        parsers += 1;
    }
    assert!(parsers > 10);
}

#[test]
fn no_mangled_seed_causes_a_panic() {
    each_seed(|file, seed, accepts| {
        let mut random = Random::new(1);
        let refused = (0..150).filter(|_| !accepts(&mangled(seed, &mut random))).count();
        assert!(accepts(seed), "{file:?} is refused as it is");
        assert!(refused > 0, "{file:?} is accepted whatever is done to it");
    });
}

#[test]
fn no_number_at_the_edge_of_a_word_causes_a_panic() {
    let edges = [31, 32, 63, 64].into_iter().flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits]).map(|n| n.to_string());
    for edge in edges {
        each_seed(|_, seed, accepts| {
            let runs: Vec<&[u8]> = seed.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
            for at in (0..runs.len()).filter(|&at| runs[at][0].is_ascii_digit()).take(20) {
                accepts(&[&runs[..at], &[edge.as_bytes()], &runs[at + 1..]].concat().concat());
            }
        });
        assert!(fuzzing::text_file(format!("{edge} 0").as_bytes(), "edges"), "a passage, and no size of a picture");
    }
}
