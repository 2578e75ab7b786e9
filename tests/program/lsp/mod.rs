//! `maze lsp`, by its protocol and through a real editor.

mod client;
mod fields;
mod protocol;

use client::{Client, edited, range_of};
use serde_json::{Value as Json, json};

const MONK: &str = "bridges monk {\n  a: near -- island; b: near -- island\n  island -- far times 2\n  \
             \"😀\": near -- far\n  start near\n}\nprint \"😀\"; count monk\n";

fn start_of(text: &str, word: &str) -> Json {
    json!({ "position": range_of(text, word)["start"] })
}

fn fields<'a>(items: &'a Json, name: &str) -> Vec<&'a Json> {
    items.as_array().unwrap().iter().map(|item| &item[name]).collect()
}

#[test]
fn a_mistake_has_its_place_its_code_and_its_fix() {
    let (mut client, text) = (Client::with(&[]), format!("{MONK}print \"😀é\"; count monk to islnd\nlet f(x, x) = 1"));
    let found = client.open("my puzzle.maze", &text.replace('\n', "\r\n"));
    assert_eq!((&found[0]["range"], &found[0]["code"]), (&range_of(&text, "islnd"), &json!("maze::unknown_place")));
    assert_eq!(found[1]["relatedInformation"][0]["location"]["uri"], client.uri("my puzzle.maze"));
    let params = json!({ "range": found[0]["range"], "context": { "diagnostics": [found[0]] } });
    let actions = client.ask("codeAction", "my puzzle.maze", params);
    let edits = &actions[0]["edit"]["changes"][client.uri("my puzzle.maze")];
    assert_eq!(edited(&text, edits), text.replace("islnd", "island"));
    client.change("my puzzle.maze", json!({ "range": edits[0]["range"], "text": "island" }));
    assert_eq!(fields(&client.diagnostics("my puzzle.maze"), "code"), ["maze::duplicate_name"]);
}

#[test]
fn a_script_is_checked_again_when_a_file_that_it_reads_changes() {
    let (mut client, text) =
        (Client::with(&[("lib.maze", "let n = 1 +")]), "import \"lib.maze\"\ncount load(\"level.txt\")");
    let found = client.open("main.maze", text);
    assert_eq!(found[1]["range"], range_of(text, "\"lib.maze\""));
    assert_eq!(found[1]["relatedInformation"][0]["location"]["uri"], client.uri("lib.maze"));
    client.open("lib.maze", "let n = 1");
    assert_eq!(fields(&client.diagnostics("main.maze"), "code"), ["maze::unreadable_file"]);
    client.folder.write("new.txt", b"S..\n..G\n");
    std::fs::rename(client.folder.path().join("new.txt"), client.folder.path().join("level.txt")).unwrap();
    assert_eq!(client.diagnostics("main.maze"), json!([]));
    client.await_hint("main.maze", 1, "4");
    assert_eq!(fields(&client.open("shut.txt", "#####\n#S#G#\n#####\n"), "code"), ["maze::unreachable_goal"]);
}

#[test]
fn completion_offers_words_names_places_fields_options_and_paths() {
    let mut client = Client::with(&[("levels/one.txt", "")]);
    for (typed, expected) in [
        ("coun", "count"),
        ("print \"😀\", mo", "monk"),
        ("count from isl", "island"),
        ("monk.pas", "passages"),
        ("carve(grid(2, 2), me", "method: "),
        ("carve(grid(2, 2), method: \"ba", "\"backtracker\""),
        ("load(\"levels/o", "one.txt\""),
        ("let f(width) {\n  let area = 2\n  return wi", "width"),
    ] {
        let before = format!("{MONK}{typed}");
        client.open("a.maze", &format!("{before}\nmaze later {{ x -- y }}"));
        let offered = client.ask("completion", "a.maze", json!({ "position": range_of(&before, typed)["end"] }));
        let edits = fields(&offered["items"], "textEdit");
        let edit =
            edits.iter().find(|edit| edit["newText"] == expected).unwrap_or_else(|| panic!("{typed}: {offered}"));
        let done = edited(&before, &json!([edit]));
        assert!(done.starts_with(&before) && done.ends_with(expected), "{done}");
    }
}

#[test]
fn hover_and_signature_help_say_what_is_there() {
    let (mut client, text) = (
        Client::with(&[]),
        format!(
            "{MONK}maze yard = grid(2, 3)\nsolve yard\nlet area(w, h) = w * h\n\
             area(len(\"😀\"), 7)\ncarve(yard, seed: 3)"
        ),
    );
    client.open("a.maze", &text);
    for (word, says) in [
        ("solve", "Finds one way"),
        ("yard", "from (1, 1) to (2, 3)\n+---+---+---+\n| S"),
        ("near", "3 bridges, a start\na: near -- island"),
    ] {
        let hover = client.ask("hover", "a.maze", start_of(&text, word));
        assert!(
            hover["contents"]["value"].as_str().unwrap().contains(says) && hover["range"] == range_of(&text, word),
            "{hover}"
        );
    }
    for (word, label, active) in [("7", "area(w, h)", 1), ("3", "carve(shape, seed: 1, method:", 1)] {
        let help = client.ask("signatureHelp", "a.maze", start_of(&text, word));
        assert!(
            help["signatures"][0]["label"].as_str().unwrap().starts_with(label) && help["activeParameter"] == active,
            "{help}"
        );
    }
}

#[test]
fn names_and_places_are_found_and_renamed_across_imports() {
    let library = "maze town { \"😀\" -- mill -- inn }\nmaze other { mill -- pond }\nlet size = 2\n";
    let main = "import \"lib.maze\"\nmaze quiet = town { remove inn; start mill }\n\
             let f(size) = size\nprint \"😀{size}\", (size), degree(town, \"mill\"); \
             count other from mill to pond\nsolve from \"mill\" to any";
    let third = "import \"../lib.maze\"\ncount town from mill to inn\nsize";
    let mut client = Client::with(&[("lib.maze", library), ("more/third.maze", third)]);
    client.open("main.maze", main);
    let found = client.ask("definition", "main.maze", start_of(main, "\"mill\""));
    assert_eq!(
        found,
        json!({ "uri": client.uri("lib.maze"), "range": range_of(library.lines().next().unwrap(), "mill") })
    );
    let mut params = start_of(main, "size");
    params["context"] = json!({ "includeDeclaration": true });
    assert_eq!(client.ask("references", "main.maze", params).as_array().unwrap().len(), 4);
    let mut renamed = |word: &str, new: &str| {
        let mut params = start_of(main, word);
        params["newName"] = new.into();
        let reply = client.ask("rename", "main.maze", params);
        let edits = [(main, "main.maze"), (library, "lib.maze"), (third, "more/third.maze")]
            .map(|(text, name)| Some(edited(text, reply["changes"].get(client.uri(name))?)));
        edits.into_iter().collect::<Option<String>>().unwrap_or_else(|| reply["message"].to_string())
    };
    let all = [main, library, third].concat();
    assert_eq!(renamed("size", "n"), all.replace("size", "n").replace("f(n) = n", "f(size) = size"));
    let expected = all
        .replace("\"mill\"", "mill")
        .replace("mill", "\"old mill\"")
        .replace("{ \"old mill\"", "{ mill")
        .replace("other from \"old mill\"", "other from mill");
    assert_eq!(renamed("\"mill\"", "old mill"), expected);
    assert!(
        renamed("\"mill\"", "inn").contains("in use")
            && renamed("size", "town").contains("in use")
            && renamed("size", "count").contains("cannot be")
    );
}

#[test]
fn a_script_has_an_outline_folds_colours_and_a_style() {
    let (mut client, text) = (Client::with(&[]), format!("# one\n# two\n{MONK}let  n=1"));
    client.open("a.maze", &text);
    let outline = client.ask("documentSymbol", "a.maze", json!({}));
    assert_eq!(
        (fields(&outline, "name"), &outline[0]["range"]["end"]["line"]),
        (vec![&json!("monk"), &json!("n")], &json!(7))
    );
    assert_eq!(fields(&client.ask("foldingRange", "a.maze", json!({})), "endLine"), [1, 6]);
    let edits = client.ask("formatting", "a.maze", json!({}));
    assert_eq!(edited(&text, &edits), text.replace("let  n=1", "let n = 1\n"));
    client.open("b.maze", "let to = \"😀\"; to");
    assert_eq!(
        client.ask("semanticTokens/full", "b.maze", json!({}))["data"],
        json!([0, 0, 3, 0, 0, 0, 4, 2, 5, 0, 0, 5, 4, 2, 0, 0, 6, 2, 5, 0])
    );
}

#[test]
fn answers_follow_the_text_and_no_script_stalls_the_server_or_saves() {
    let mut client = Client::with(&[]);
    client.open("a.maze", MONK);
    client.await_hint("a.maze", 6, "16");
    let preview = client.ask("maze/preview", "a.maze", start_of(MONK, "times"));
    assert!(preview["svg"].as_str().unwrap().contains(">island<"), "{preview}");
    client.change("a.maze", json!({ "range": range_of(MONK, " times 2"), "text": "" }));
    client.await_hint("a.maze", 6, "6");

    let text = "let n = 1\nlet n = count grid(99, 99)\nn\nfor i in 1..2 { save 1 as \"x.txt\"; print i }\n\
             let w = solve grid(2, 2)\nwhile true {}\nload(\"/dev/stdin\")";
    client.open("b.maze", text);
    assert_ne!(client.ask("completion", "b.maze", start_of(text, "load"))["items"], json!([]));
    client.await_hint("b.maze", 3, "1 (and 1 more)");
    client.await_hint("b.maze", 4, "2 steps");
    client.await_hint("b.maze", 5, "takes too long to show here");
    assert!(client.hints("b.maze").iter().all(|(line, _)| *line != 2));
    assert!(!client.folder.path().join("x.txt").exists());
}

#[test]
fn half_typed_text_and_malformed_messages_do_not_end_it() {
    let mut client = Client::with(&[]);
    client.open("a.maze", "");
    for body in ["{", "[]", "{\"id\": {}}", "{\"method\": \"textDocument/didChange\", \"params\": 3}"] {
        client.send(body);
    }
    client.write(b"nonsense\xff\r\nContent-Length: 99999999999999\r\n\r\nContent-Length: x\r\n\r\n{}");
    assert_eq!(client.next(|message| message["error"].is_object())["error"]["code"], -32700);
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    for (end, _) in MONK.char_indices() {
        client.change("a.maze", json!({ "text": MONK[..end] }));
        for method in [
            "completion",
            "hover",
            "signatureHelp",
            "definition",
            "prepareRename",
            "semanticTokens/full",
            "documentSymbol",
            "foldingRange",
            "formatting",
        ] {
            let reply = client.ask(method, "a.maze", json!({ "position": { "line": end % 8, "character": end % 23 } }));
            assert_ne!(reply["code"], -32603, "{method} at {end}");
        }
    }
    assert_eq!(client.request("shutdown", Json::Null).get("result"), Some(&Json::Null));
    client.notify("exit", Json::Null);
    assert!(client.server.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_edits() {
    let mut client = Client::with(&[]);
    client.open("a.maze", MONK);
    let mut kilobytes_after = |edits: usize| {
        for edit in 0..edits {
            client.change("a.maze", json!({ "text": format!("{MONK}{}let n{edit} = 1", "# padding\n".repeat(500)) }));
            if edit % 10 == 0 {
                client.ask("hover", "a.maze", start_of(MONK, "monk"));
            }
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let (before, after) = (kilobytes_after(1000), kilobytes_after(10_000));
    // Keeping each text would take 50 MB.
    assert!(after < before + 10_000, "{before} and {after}");
}

#[test]
#[ignore = "needs `nvim`, 0.11 or later"]
fn neovim_gets_a_diagnostic_a_completion_a_rename_a_format_and_a_hint() {
    let folder = crate::support::Folder::with(&[("a.maze", &format!("{MONK}print \"😀\",monkk\n"))]);
    let mut command = assert_cmd::Command::new("nvim");
    command.args(["--clean", "--headless", "-l"]).arg(crate::support::root().join("tests/program/lsp/neovim.lua"));
    command
        .current_dir(folder.path())
        .env("MAZE", crate::support::PROGRAM)
        .timeout(crate::support::PATIENCE)
        .assert()
        .success();
    assert_eq!(
        std::fs::read_to_string(folder.path().join("a.maze")).unwrap(),
        format!("{MONK}print \"😀\", monk\n").replace("monk", "friar")
    );
}

#[test]
fn each_clue_of_a_conflict_is_underlined_until_one_is_mended() {
    let (mut client, text) = (Client::with(&[]), "slitherlink(\"\"\"\n  .3\n  .0\n  \"\"\")");
    let found = client.open("fence.maze", text);
    assert_eq!(fields(&found, "code"), ["maze::no_solution"; 2]);
    assert_eq!(fields(&found, "range"), [&range_of(text, "3"), &range_of(text, "0")]);
    client.change("fence.maze", json!({ "text": "slitherlink(\"33\\n..\\n00\")" }));
    assert_eq!(client.diagnostics("fence.maze"), json!([]));
}
