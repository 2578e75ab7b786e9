//! The server keeps to what the protocol and the editor allow.

use serde_json::{Value as Json, json};

use super::client::{Client, range_of};
use super::{fields, start_of};

/// Its check is one step that cannot stop, and takes minutes.
const HUGE: &str = "let huge = [3 ^ 200000000]\nsolve grid(2, 2)";

#[test]
fn an_editor_is_sent_nothing_that_it_has_not_declared() {
    let few_folds = json!({ "textDocument": { "foldingRange": { "rangeLimit": 1 } } });
    let (mut client, ours) = Client::declaring(few_folds, &[]);
    assert_eq!((&ours["renameProvider"], ours.get("codeActionProvider")), (&json!(true), None));
    let text = "let f(x, x) {\n  let y = 1\n  return y\n}\nlet g(n) {\n  let z = n\n  return z\n}\nsolve grid(2, 3)";
    let found = client.open("a.maze", text);
    assert_eq!((&found[0]["code"], found[0].get("relatedInformation")), (&json!("maze::duplicate_name"), None));
    let hover = &client.ask("hover", "a.maze", start_of(text, "solve"))["contents"];
    assert!(hover["kind"] == "plaintext" && !hover["value"].as_str().unwrap().contains("```"), "{hover}");
    let symbols = client.ask("documentSymbol", "a.maze", json!({}));
    let last = symbols.as_array().unwrap().last().unwrap();
    assert_eq!((&last["name"], &last["containerName"]), (&json!("z"), &json!("g")));
    let help = client.ask("signatureHelp", "a.maze", start_of(text, "3"));
    assert_eq!(fields(&help["signatures"][0]["parameters"], "label"), ["rows", "columns"]);
    assert_eq!(client.ask("foldingRange", "a.maze", json!({})).as_array().unwrap().len(), 1);
}

#[test]
fn fixes_are_offered_only_where_they_are_asked_for() {
    let mut client = Client::with(&[]);
    let text = "let total = 1\ntotl";
    client.open("a.maze", text);
    for (only, offered) in [("quickfix", true), ("refactor", false)] {
        let params = json!({ "range": range_of(text, "totl"), "context": { "diagnostics": [], "only": [only] } });
        assert_eq!(client.ask("codeAction", "a.maze", params)[0].is_object(), offered);
    }
}

#[test]
fn each_way_to_write_a_file_uri_finds_the_files_beside_it() {
    let mut client = Client::with(&[("my lib.maze", "let n = 1")]);
    for scheme in ["file:", "FILE://", "file://localhost"] {
        let uri = client.uri("a.maze").replace("file://", scheme);
        let document = json!({ "uri": uri, "languageId": "maze", "version": 0, "text": "import \"my lib.maze\"\nn" });
        client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        assert_eq!(client.next(|message| message["params"]["uri"] == uri)["params"]["diagnostics"], json!([]));
    }
}

#[test]
fn hover_completion_and_shutdown_do_not_wait_for_a_long_check() {
    let mut client = Client::with(&[]);
    client.open_without_waiting("a.maze", HUGE);
    let hover = client.ask("hover", "a.maze", start_of(HUGE, "huge"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("known when the script is run"), "{hover}");
    assert_ne!(client.ask("completion", "a.maze", start_of(HUGE, "grid"))["items"], json!([]));
    assert_eq!(client.request("shutdown", Json::Null).get("result"), Some(&Json::Null));
    assert!(!client.has_diagnostics());
}

#[test]
fn hover_does_not_work_out_the_digits_of_a_huge_number() {
    let mut client = Client::with(&[]);
    let text = "let huge = [(n: 2 ^ 300000000)]\nlen(huge)";
    client.open("a.maze", text);
    let hover = client.ask("hover", "a.maze", start_of(text, "huge"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("more than 30,000 digits"), "{hover}");
}
