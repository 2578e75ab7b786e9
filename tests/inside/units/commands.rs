//! The commands of the prompt.

#[test]
fn commands_and_what_they_take_are_completed() {
    let entries = |folder: &str| vec![format!("in {folder}"), "other".into()];
    for (text, expected) in [("u", "undo"), ("help trem", "tremaux"), ("load mazes/i", "in mazes/"), ("undo ", "")] {
        assert_eq!(
            maze_lang::cli::repl::commands::complete(text, text.len(), &entries).1.join(" "),
            expected,
            "{text}"
        );
    }
}
