//! An editor that counts in UTF-16.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value as Json, json};

use crate::support::{Folder, PATIENCE, PROGRAM};

pub struct Client {
    pub folder: Folder,
    pub server: Child,
    inbox: Receiver<Json>,
    unread: Vec<Json>,
    count: u64,
}

/// Where the last `word` of a text begins and ends.
pub fn range_of(text: &str, word: &str) -> Json {
    let start = text.rfind(word).unwrap();
    let position = |before: &str| {
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({ "line": before.matches('\n').count(), "character": character })
    };
    json!({ "start": position(&text[..start]), "end": position(&text[..start + word.len()]) })
}

pub fn edited(text: &str, edits: &Json) -> String {
    let mut units: Vec<u16> = text.encode_utf16().collect();
    let offset = |at: &Json| {
        text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize).flat_map(str::encode_utf16).count()
            + at["character"].as_u64().unwrap() as usize
    };
    for edit in edits.as_array().unwrap().iter().rev() {
        units.splice(
            offset(&edit["range"]["start"])..offset(&edit["range"]["end"]),
            edit["newText"].as_str().unwrap().encode_utf16(),
        );
    }
    String::from_utf16(&units).unwrap()
}

impl Client {
    pub fn with(files: &[(&str, &str)]) -> Client {
        let offsets = json!({ "parameterInformation": { "labelOffsetSupport": true } });
        let document = json!({
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } } },
            "publishDiagnostics": { "relatedInformation": true },
            "signatureHelp": { "signatureInformation": offsets },
            "rename": { "prepareSupport": true },
        });
        Client::declaring(json!({ "textDocument": document }), files).0
    }

    /// Also gives what the server declares in return.
    pub fn declaring(capabilities: Json, files: &[(&str, &str)]) -> (Client, Json) {
        let mut server = Command::new(PROGRAM).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, inbox)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![
                        0;
                        std::mem::take(&mut header).trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()
                    ];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
            }
        });
        let mut client = Client { folder: Folder::with(files), server, inbox, unread: Vec::new(), count: 0 };
        let reply = client.request("initialize", json!({ "rootUri": client.uri(""), "capabilities": capabilities }));
        assert_eq!(reply["result"]["capabilities"]["positionEncoding"], "utf-16");
        (client, reply["result"]["capabilities"].clone())
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}/{}", self.folder.path().canonicalize().unwrap().display(), name.replace(' ', "%20"))
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Json) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn next(&mut self, is_wanted: impl Fn(&Json) -> bool) -> Json {
        while !self.unread.iter().any(&is_wanted) {
            self.unread.push(self.inbox.recv_timeout(PATIENCE).unwrap());
        }
        self.unread.remove(self.unread.iter().position(is_wanted).unwrap())
    }

    pub fn request(&mut self, method: &str, params: Json) -> Json {
        self.count += 1;
        let id = self.count;
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string());
        self.next(|message| message["id"] == id)
    }

    /// The result of a request about a document, or else its error.
    pub fn ask(&mut self, method: &str, name: &str, mut params: Json) -> Json {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        let reply = self.request(
            &if method.starts_with("maze/") { method.into() } else { format!("textDocument/{method}") },
            params,
        );
        reply.get("result").unwrap_or(&reply["error"]).clone()
    }

    pub fn diagnostics(&mut self, name: &str) -> Json {
        let uri = self.uri(name);
        self.next(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].clone()
    }

    pub fn open(&mut self, name: &str, text: &str) -> Json {
        self.open_without_waiting(name, text);
        self.diagnostics(name)
    }

    pub fn open_without_waiting(&mut self, name: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": self.uri(name), "languageId": "maze", "version": 0, "text": text } }),
        );
    }

    /// Whether the check of any document has ended.
    pub fn has_diagnostics(&self) -> bool {
        self.unread.iter().any(|message| message["method"] == "textDocument/publishDiagnostics")
    }

    pub fn change(&mut self, name: &str, change: Json) {
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": self.uri(name), "version": 1 }, "contentChanges": [change] }),
        );
    }

    pub fn hints(&mut self, name: &str) -> Vec<(u64, String)> {
        let hints = self.ask(
            "inlayHint",
            name,
            json!({ "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 999, "character": 0 } } }),
        );
        hints
            .as_array()
            .unwrap()
            .iter()
            .map(|hint| (hint["position"]["line"].as_u64().unwrap(), hint["label"].as_str().unwrap().into()))
            .collect()
    }

    /// Asks until the hint on a line is this, since those of a first round may be all there are yet.
    pub fn await_hint(&mut self, name: &str, line: u64, label: &str) {
        let began = std::time::Instant::now();
        while let hints = self.hints(name)
            && !hints.contains(&(line, label.into()))
        {
            assert!(began.elapsed() < PATIENCE, "{hints:?}");
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
