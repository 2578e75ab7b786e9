//! The fuzzers' seeds, cut, spliced and changed at random: a quick and repeatable stand-in for fuzzing.

use std::path::Path;

use crate::fuzzing;
use crate::random::Random;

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

#[test]
fn no_mangled_seed_causes_a_panic() {
    let mut parsers = 0;
    for folder in Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").read_dir().unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        let accepts = |bytes: &[u8]| match name.as_str() {
            "script" => fuzzing::script(bytes),
            "image" => fuzzing::image(bytes),
            format => fuzzing::text_file(bytes, format),
        };
        for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
            let (seed, mut random) = (std::fs::read(file.path()).unwrap(), Random::new(1));
            let refused = (0..150).filter(|_| !accepts(&mangled(&seed, &mut random))).count();
            accepts(&seed);
            assert!(refused > 0, "{:?} is accepted whatever is done to it", file.path());
        }
        parsers += 1;
    }
    assert!(parsers > 10);
}
