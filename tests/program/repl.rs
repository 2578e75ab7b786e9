//! The prompt, on a pseudo-terminal. Each expected answer differs from all that is typed, which is echoed.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::support::{Folder, GARDEN, PATIENCE, PROGRAM};

struct Prompt(PtySession);

fn on_terminal(home: &Folder, arguments: &[&str], terminal: &str) -> PtySession {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(home.path()).env("TERM", terminal).env("NO_COLOR", "1");
    command.env("HOME", home.path()).env("XDG_STATE_HOME", home.path().join("state"));
    spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap()
}

impl Prompt {
    fn open(home: &Folder, arguments: &[&str]) -> Prompt {
        let mut prompt = Prompt(on_terminal(home, arguments, "xterm"));
        prompt.shows("maze> ");
        prompt
    }

    fn press(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    #[track_caller]
    fn shows(&mut self, text: &str) {
        self.0.exp_string(text).unwrap();
    }

    #[track_caller]
    fn answers(&mut self, entry: &str, expected: &str) {
        self.press(&format!("{entry}\n"));
        self.shows(expected);
        self.shows("maze> ");
    }

    #[track_caller]
    fn leaves_on(mut self, keys: &str) {
        self.press(keys);
        self.0.exp_eof().unwrap();
    }
}

#[test]
fn an_entry_may_take_several_lines() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("maze m {\na --\nb times 111\n}\n(count from a to b) * 3", "333");
    prompt.answers("count picture \"\"\"\nS.\n.G\n\"\"\"", "routes (no place twice) from (1, 1) to (2, 2)");
    prompt.leaves_on("\x04");
}

#[test]
fn a_needless_rule_is_pointed_out() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("table t {\ncouple a, b\napart a, b\n}", "maze::needless_apart");
    prompt.answers("menage t", "seatings of 1 couple round a table");
    prompt.leaves_on("\x04");
}

#[test]
fn a_terminal_that_cannot_edit_takes_several_lines_too() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt(on_terminal(&home, &[], "dumb"));
    prompt.shows("maze> ");
    prompt.answers("sum([111,\n222])", "333");
    prompt.leaves_on(":quit\n");
}

#[test]
fn a_statement_that_fails_changes_nothing() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("let n = 111; n * 2", "222");
    prompt.answers("for i in 1..2 { let n = 0; print 1 / n }", "division by zero");
    prompt.answers("let n = ?", "maze::syntax");
    prompt.answers("n * 3", "333");
    prompt.answers("help", "Ctrl-D");
    prompt.leaves_on("quit\n");
}

#[test]
fn ctrl_c_stops_the_work_or_the_entry_and_loses_nothing() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.press("let n = 111; n * 2; for i in 1..10 ^ 15 { let n = 0 }\n");
    prompt.shows("222");
    prompt.press("\x03");
    prompt.shows("maze::interrupted");
    prompt.shows("maze> ");
    prompt.press("maze unfinished {\n\x03");
    prompt.shows("maze> ");
    prompt.answers("n * 3", "333");
    prompt.leaves_on("\x04");
}

#[test]
fn history_lasts_from_one_prompt_to_the_next() {
    const UP: &str = "\x1b[A";
    let home = Folder::with(&[]);
    let mut first = Prompt::open(&home, &[]);
    first.answers("menage 10", "439792");
    first.leaves_on("\x04");
    let mut second = Prompt::open(&home, &[]);
    second.answers(UP, "439792");
    second.leaves_on("\x04");
}

#[test]
fn the_prompt_can_start_with_a_maze_file() {
    let home = Folder::with(&[("garden.txt", GARDEN)]);
    let mut prompt = Prompt::open(&home, &["repl", "garden.txt"]);
    prompt.answers("solve", "14 steps");
    prompt.leaves_on("\x04");
}

#[test]
fn ctrl_c_ends_a_script_with_status_130() {
    let home = Folder::with(&[]);
    let mut script = Prompt(on_terminal(&home, &["-e", "111 * 2; for i in 1..10 ^ 15 {}"], "xterm"));
    script.shows("222");
    script.press("\x03");
    script.0.exp_eof().unwrap();
    let status = script.0.process().wait().unwrap();
    assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, 130)), "{status:?}");
}
