#![no_main]

use std::sync::LazyLock;

static FORMAT: LazyLock<String> = LazyLock::new(|| std::env::var("MAZE_FORMAT").expect("MAZE_FORMAT names a format"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    maze_lang::fuzzing::text_file(bytes, &FORMAT);
});
