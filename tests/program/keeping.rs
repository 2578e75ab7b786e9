//! Nothing that a user wrote is lost to a save, to `maze fmt` or to `maze check --fix`.

use crate::support::Folder;

const ROADS: &str = "from,to,note\nmill,inn,steep\n";
const TOWN: &str = "# My notes.\nmaze town { mill -- inn }\nsave town as \"town.maze\"\n";

fn read(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_file_that_is_not_utf8_is_not_rewritten() {
    let utf16 = Vec::from_iter("\u{feff}print  1 && 2\n".encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [&b"print  \"Z\xc3\xbcrich\" && 1\n# r\xe9sum\xe9\n"[..], b"print  1 && 2 # \xeb\xe0\xe1\n", &utf16] {
        let folder = Folder::with(&[]);
        folder.write("a.maze", bytes);
        folder.maze(&["check", "--fix", "a.maze"]).fails(1, "UTF-8");
        assert_eq!(read(&folder, "a.maze"), bytes);
    }
    let folder = Folder::with(&[]);
    folder.write("a.maze", b"print  1 # r\xe9sum\xe9\n");
    folder.maze(&["fmt", "a.maze"]).fails(1, "UTF-8");
    assert_eq!(read(&folder, "a.maze"), b"print  1 # r\xe9sum\xe9\n");
}

#[test]
fn a_rewrite_keeps_the_byte_order_mark_and_each_line_end() {
    let folder = Folder::with(&[("a.maze", "\u{feff}print 1\r\nprint  2\nprint \"e\u{301}\"\r\nprint 4\n")]);
    folder.maze(&["fmt", "a.maze"]).answer();
    assert_eq!(read(&folder, "a.maze"), "\u{feff}print 1\r\nprint 2\nprint \"e\u{301}\"\r\nprint 4\n".as_bytes());
}

#[test]
fn a_division_is_not_fixed_into_a_comment() {
    for text in ["print (7\n  // 2\n)\n", "print [7\n// 2]\n", "print 7 // 2\n"] {
        let folder = Folder::with(&[("a.maze", text)]);
        folder.maze(&["check", "--fix", "a.maze"]);
        assert!(!read(&folder, "a.maze").contains(&b'#'), "{text}");
    }
}

#[test]
fn every_way_of_saving_spares_what_was_read_or_written_by_hand() {
    let files = [("town.maze", TOWN), ("roads.csv", ROADS), ("work.maze", "# Mine.\n"), ("WORK.MAZE", "# Mine.\n")];
    for arguments in [
        &["town.maze"][..],
        &["-e", r#"save load("roads.csv") as "roads.csv""#],
        &["-e", r#"let text = read("roads.csv"); save grid(2, 2) as "./roads.csv""#],
        &["-e", r#"save grid(2, 2) as "work.maze""#],
        &["-e", "grid(2, 2)", "-o", "WORK.MAZE"],
        &["solve", "roads.csv", "from", "mill", "to", "inn", "-o", "roads.csv"],
        &["make", "-o", "work.maze"],
    ] {
        let folder = Folder::with(&files);
        let are_whole = || files.iter().all(|(name, text)| read(&folder, name) == text.as_bytes());
        folder.maze(arguments).fails(1, "--overwrite");
        assert!(are_whole(), "{arguments:?}");
        folder.maze(&[arguments, &["--overwrite"]].concat()).answer();
        assert!(!are_whole(), "{arguments:?}");
    }
}

#[test]
fn a_script_that_save_wrote_is_replaced_until_it_is_edited() {
    let folder = Folder::with(&[]);
    let make = |seed: &str| folder.maze(&["make", "--seed", seed, "-o", "level.maze"]);
    make("1").answer();
    let first = read(&folder, "level.maze");
    make("2").answer();
    assert_ne!(read(&folder, "level.maze"), first);
    for edited in [[b"# Mine.\n", &first[..]].concat(), [&first[..], b"solve m\n"].concat()] {
        folder.write("level.maze", &edited);
        make("3").fails(1, "somebody's work");
        assert_eq!(read(&folder, "level.maze"), edited);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_link_or_a_pipe_does_not_get_round_the_guard() {
    let folder = Folder::with(&[("roads.csv", ROADS), ("work.maze", "# Mine.\n")]);
    folder.shell("ln -s roads.csv same.csv; ln -s work.maze work.txt; mkfifo pipe.maze", "").answer();
    folder.maze(&["-e", r#"save load("roads.csv") as "same.csv""#]).fails(1, "read as input");
    folder.shell("$0 solve - from mill to inn -o roads.csv < roads.csv", "").fails(1, "read as input");
    folder.maze(&["make", "-o", "work.txt"]).fails(1, "somebody's work");
    folder.maze(&["make", "-o", "pipe.maze"]).fails(1, "not an ordinary file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_rewrite_keeps_the_owner_and_the_permissions() {
    let folder = Folder::with(&[("a.maze", "1+1\n")]);
    // Only root can give the file away. For anybody else, this shows the permissions alone.
    let show = "stat -c %u:%g:%a a.maze";
    let run = folder.shell(&format!("chown 1234:567 a.maze; chmod 640 a.maze; {show}; $0 fmt a.maze; {show}"), "");
    let [before, after] = run.stdout.lines().collect::<Vec<&str>>()[..] else { panic!("{run:?}") };
    assert_eq!((after, &read(&folder, "a.maze")[..]), (before, &b"1 + 1\n"[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_in_a_save_leaves_no_temporary_file() {
    let folder = Folder::with(&[("a.maze", "let text = \"{1..100000}\"; while true { save text as \"out/a.txt\" }")]);
    for signal in ["TERM", "HUP"] {
        // The signal is sent as soon as a temporary file is seen.
        let line = format!(
            "mkdir -p out; $0 a.maze & until ls -A out | grep -q tmp; do :; done; kill -{signal} $!; wait; ls -A out"
        );
        assert_eq!(folder.shell(&line, "").stdout, "a.txt\n");
    }
}
