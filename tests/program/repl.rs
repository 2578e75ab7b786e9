//! The prompt, on a pseudo-terminal. Each expected answer differs from all that is typed, which is echoed.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::support::{Folder, GARDEN, PATIENCE, PROGRAM};

struct Prompt(PtySession);

fn command(home: &Folder, arguments: &[&str], terminal: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments).current_dir(home.path()).env("TERM", terminal).env("NO_COLOR", "1");
    // Each of these asks for colour, whatever the terminal.
    command.env_remove("CI").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command.env("HOME", home.path()).env("XDG_STATE_HOME", home.path().join("state"));
    command
}

fn on_terminal(home: &Folder, arguments: &[&str], terminal: &str) -> PtySession {
    spawn_command(command(home, arguments, terminal), Some(PATIENCE.as_millis() as u64)).unwrap()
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
fn an_open_block_shows_that_it_goes_on_and_takes_commands() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.press("maze m {\n");
    prompt.shows("  ... ");
    prompt.press("mill -- church times 111\n:help times\n");
    prompt.shows("parallel");
    prompt.shows("  ... ");
    prompt.answers("start mi\t; goal ch\t }; (count m) * 3", "333");
    prompt.press("maze open {\n");
    prompt.shows("  ... ");
    prompt.leaves_on(":quit\n");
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
    prompt.press("sum([111,\n");
    prompt.shows("  ... ");
    prompt.answers("222])", "333");
    prompt.leaves_on(":quit\n");
}

#[test]
fn answers_sent_to_a_file_come_without_the_prompt() {
    let home = Folder::with(&[]);
    let mut shell = Command::new("sh");
    shell.args(["-c", "exec \"$0\" > log", PROGRAM]).current_dir(home.path()).env("TERM", "xterm");
    shell.env("HOME", home.path()).env("XDG_STATE_HOME", home.path().join("state"));
    let mut prompt = Prompt(spawn_command(shell, Some(PATIENCE.as_millis() as u64)).unwrap());
    prompt.shows("maze> ");
    prompt.leaves_on("111 * 3\n:quit\n");
    assert_eq!(std::fs::read_to_string(home.path().join("log")).unwrap(), "333\n");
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
    prompt.press("maze open {\n");
    prompt.shows("  ... ");
    prompt.press("\x03");
    prompt.shows("maze> ");
    prompt.answers("n * 3", "333");
    prompt.leaves_on("\x04");
}

#[test]
fn an_entry_that_cannot_stop_is_given_up() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &["--timeout", "1"]);
    prompt.answers("let n = 111; n * 2", "222");
    prompt.answers("let n = 0; let huge = 3 ^ 200000000", "maze::timeout");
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
    let said = script.0.exp_eof().unwrap().replace('\r', "");
    let first_lines: Vec<&str> = said[said.find("maze::").unwrap()..].lines().take(2).collect();
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("interrupted", first_lines.join("\n"));
    });
    let status = script.0.process().wait().unwrap();
    assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, 130)), "{status:?}");
}

#[test]
fn declaring_is_answered_with_a_line_and_with_warnings() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.press("maze town { inn -- church -- mill -- chruch; start inn }\n");
    prompt.shows("maze::similar_name");
    prompt.shows("town: a maze of 4 places and 3 passages, from inn");
    prompt.answers("maze line(n) = grid(1, n)", "line(n): a family of mazes");
    prompt.answers("let n = 1 / 4; :list", "maze::syntax");
    prompt.answers("let n = 1 / 4", "");
    prompt.answers(":list", "n: 0.25");
    prompt.answers(":help Trémaux", "rules always find");
    prompt.answers(":help cut_off", "Wrong:");
    prompt.answers(":lsit", "did you mean `:list`");
    prompt.leaves_on(":quit\n");
}

#[test]
fn undo_takes_back_one_entry_at_a_time() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("let n = 111; n * 2", "222");
    prompt.answers("let n = it + 1; n * 2", "446");
    prompt.answers(":undo", "undone: let n = it + 1");
    prompt.answers("n + it", "333");
    prompt.answers(":undo", "undone");
    prompt.answers(":undo", "undone");
    prompt.answers("n", "maze::unknown_name");
    prompt.answers(":undo", "nothing to undo");
    prompt.leaves_on("\x04");
}

#[test]
fn a_saved_sitting_gives_the_same_answers_from_another_folder() {
    let level =
        "maze level = load(\"garden.txt\")  # beside this file\nlet name = \"garden\"; count load(\"{name}.txt\")\n";
    let home = Folder::with(&[("in/garden.txt", GARDEN), ("in/level.maze", level), ("out/old.maze", "1")]);
    let mut prompt = Prompt::open(&home, &["repl", "in/level.maze"]);
    prompt.answers("(solve level).steps * 100  # long", "1400");
    prompt.answers("it + 11; 1 / 0; 5", "division by zero");
    prompt.answers("let it2 = 0; 77 * 2", "154");
    prompt.answers(":undo", "undone");
    prompt.answers(":load in/garden.txt", "m: a maze of 18 places");
    prompt.answers("for i in 1..2 {\nprint it * (count m) * i\n}", "5644");
    prompt.answers(":save out/old.maze", "to replace it all the same");
    prompt.answers(":save out/old.maze", "saved 7 statements");
    prompt.leaves_on("\x04");
    assert_eq!(home.maze(&["out/old.maze"]).answer(), "2\n1400\n1411\n2822\n5644");
}

#[test]
fn a_pasted_script_runs_whole() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    let script = std::fs::read_to_string(crate::support::root().join("examples/konigsberg.maze")).unwrap();
    prompt.answers(&format!("\x1b[200~{script}\tlet it = 111\n1\nit * 3\x1b[201~"), "333");
    prompt.leaves_on("\x04");
}

#[test]
fn tab_completes_and_the_history_can_be_searched() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("maze town { mill -- church times 111 }", "town: a maze");
    prompt.answers("(cou\t tow\t fr\t mi\t to ch\t) * 3", "333");
    prompt.answers("it + 1", "334");
    prompt.answers("\x12from mill\x05 * 2", "666");
    prompt.leaves_on("\x04");
}

#[test]
fn a_huge_value_is_shortened_but_never_by_print_or_in_a_pipe() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("10 ^ 5000", "(5001 digits; `print it` shows it whole)");
    prompt.answers("print it", &"0".repeat(5000));
    prompt.answers("1..1000", "]\r\n(1000 items;");
    prompt.leaves_on("\x04");
    assert_eq!(home.maze(&["-e", "10 ^ 5000"]).answer().len(), 5001);
}

#[test]
fn what_is_typed_is_coloured_unless_that_is_unwanted() {
    let home = Folder::with(&[]);
    let echo = |no_colour: &str, terminal: &str| {
        let mut command = command(&home, &[], terminal);
        command.env("NO_COLOR", no_colour);
        let mut prompt = Prompt(spawn_command(command, Some(PATIENCE.as_millis() as u64)).unwrap());
        prompt.shows("maze> ");
        prompt.press("menage 10\n");
        let echo = prompt.0.exp_string("439792").unwrap() + &prompt.0.exp_string("maze> ").unwrap();
        prompt.leaves_on(":quit\n");
        echo
    };
    assert!(echo("", "xterm").contains("\x1b[1m\x1b[35mmenage\x1b[0m \x1b[36m10"));
    assert!(!echo("1", "xterm").contains("\x1b[0m"));
    assert!(!echo("", "dumb").contains('\x1b'));
}

#[test]
fn a_saved_sitting_keeps_its_comments_and_is_not_lost_to_a_saved_maze() {
    let home = Folder::with(&[("mine.maze", "# Mine.\nmaze m = grid(2, 2)\n")]);
    let mut prompt = Prompt::open(&home, &["repl", "mine.maze"]);
    prompt.answers(":save day.xlsx", "whose name ends in");
    prompt.answers(":save day.maze", "saved 1 statement");
    prompt.answers("save m as \"day.maze\"", "is not replaced");
    prompt.leaves_on("\x04");
    assert_eq!(std::fs::read_to_string(home.path().join("day.maze")).unwrap(), "# Mine.\nmaze m = grid(2, 2)\n");
}

#[test]
fn an_answer_names_the_promises_that_it_rests_on() {
    let home = Folder::with(&[]);
    let mut prompt = Prompt::open(&home, &[]);
    prompt.answers("puzzle p { start n = 0; move n = n + 1; estimate 3 - n; alike n; goal n = 3 }", "can change");
    prompt.answers("solve p", "rests on the puzzle's promises `estimate` and `alike`");
    prompt.answers("count shortest p", "rests on the puzzle's promise `estimate`");
}
