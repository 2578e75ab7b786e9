//! `maze fmt` and `maze check --fix`.

use crate::support::{Folder, maze, piped};

const UNTIDY: &str = "\n\nmaze  town{\n\n\tmill—inn→“St Mary”   # one\n a--b,\nc;# allow: cut_off\n\n\n\n\
             # two\n    start(1,1) ;}\nlet f (x)=[x ,\n-x–1 ,[\n5 !\n],\n]\n\
             if f(1) [ 1 ]<-1{print 1 .. 2;}else{ }\nlet p = picture \"\"\"\n   S.  \n   .G\n\"\"\"";
const TIDY: &str = "maze town {\n  mill -- inn -> \"St Mary\"  # one\n  a -- b,\n    c  # allow: cut_off\n\n  \
             # two\n  start (1, 1) }\nlet f(x) = [x,\n  -x - 1, [\n    5!\n  ],\n]\n\
             if f(1)[1] < -1 { print 1..2 } else {}\nlet p = picture \"\"\"\n   S.  \n   .G\n\"\"\"\n";

fn read(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn a_script_is_rewritten_in_one_style() {
    assert_eq!(piped(&["fmt", "-"], UNTIDY).stdout, TIDY);
    assert_eq!(piped(&["fmt", "-"], &UNTIDY.replace('\n', "\r\n")).stdout, TIDY.replace('\n', "\r\n"));
    assert_eq!(piped(&["fmt", "-"], "1 # a\n1+22 # b\n").stdout, "1       # a\n1 + 22  # b\n");
    assert_eq!(piped(&["fmt", "-"], " \n").stdout, "");
}

#[test]
fn only_sound_scripts_are_changed_and_a_check_changes_none() {
    let files = [
        ("a/good.maze", "1+1\n"),
        ("a/broken.maze", "1+ +\n"),
        ("a/notes.txt", "1+1\n"),
        ("a/picture.maze", "#####\n#S G#\n#####\n"),
    ];
    let folder = Folder::with(&files);
    let run = folder.maze(&["fmt", "--check", "a/good.maze"]);
    assert!(run.status == Some(1) && run.stdout.ends_with("-1+1\n+1 + 1\n"), "{run:?}");
    assert_eq!(read(&folder, "a/good.maze"), "1+1\n");
    folder.maze(&["fmt", "a"]).fails(1, "broken.maze");
    assert_eq!(read(&folder, "a/good.maze"), "1 + 1\n");
    files[1..].iter().for_each(|(name, text)| assert_eq!(read(&folder, name), *text));
    folder.maze(&["fmt", "a/picture.maze"]).fails(1, "not a script");
    assert_eq!(folder.maze(&["fmt", "--check", "a/good.maze"]).answer(), "");
}

#[test]
fn a_check_shows_its_changes_as_diff_does() {
    let script = "1\n2\n3\n4\n5+5\n6\n7\n8\n9\n10\n11\n12\n13";
    let run = Folder::with(&[("a.maze", script)]).maze(&["fmt", "--check", "a.maze"]);
    let expected = "--- a.maze\n+++ a.maze\n\
                    @@ -2,7 +2,7 @@\n 2\n 3\n 4\n-5+5\n+5 + 5\n 6\n 7\n 8\n\
                    @@ -10,4 +10,4 @@\n 10\n 11\n 12\n-13\n\\ No newline at end of file\n+13\n";
    assert_eq!(run.stdout, expected);
}

#[test]
fn the_examples_are_formatted() {
    assert_eq!(maze(&["fmt", "--check", "examples"]).answer(), "");
}

#[test]
fn certain_fixes_are_applied_and_guesses_are_not() {
    let folder = Folder::with(&[
        ("a.maze", "// sums\r\ndef f(x) { return x ** 2 }\r\nif f(2) = 4 && 1 ≤ 2 { print \"&&\" }\r\n"),
        ("b.maze", "let total = 1\nprint totl\nx = 2\n"),
    ]);
    folder.maze(&["check", "--fix", "a.maze"]).fails(0, "fixed 6 mistakes");
    assert_eq!(
        read(&folder, "a.maze"),
        "# sums\r\nlet f(x) { return x ^ 2 }\r\nif f(2) == 4 and 1 <= 2 { print \"&&\" }\r\n"
    );
    folder.maze(&["check", "--fix", "b.maze"]).fails(1, "totl");
    assert_eq!(read(&folder, "b.maze"), "let total = 1\nprint totl\nx = 2\n");
}
