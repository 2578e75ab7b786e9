//! Messages on standard input and output.

use std::io::{self, BufRead, Read};

use lsp_server::Message;
use serde_json::json;

const LENGTH: &[u8] = b"content-length:";

/// The next message; `None` at the end of the input. It begins at the next length, so that one bad message spoils no
/// other.
pub(super) fn receive(input: &mut impl BufRead) -> Option<io::Result<Message>> {
    let mut matched = 0;
    input.by_ref().bytes().map_while(Result::ok).find(|byte| {
        let byte = byte.to_ascii_lowercase();
        matched = if byte == LENGTH[matched] { matched + 1 } else { usize::from(byte == LENGTH[0]) };
        matched == LENGTH.len()
    })?;
    let mut line = Vec::new();
    input.by_ref().take(32).read_until(b'\n', &mut line).ok()?;
    let length = String::from_utf8_lossy(&line)
        .trim()
        .parse::<u64>()
        .ok()
        .filter(|&length| length <= crate::base::limits::FILE_BYTES);
    let Some(length) = length else { return Some(Err(io::Error::other("the length of a message is wrong"))) };
    Message::read(&mut format!("Content-Length: {length}\r\n").as_bytes().chain(input)).transpose()
}

/// If the editor has gone, the input ends too.
pub(super) fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

/// The answer to a message whose id cannot be known, which the library cannot write.
pub(super) fn complain(error: &io::Error) {
    let message: String = error.to_string().chars().take(200).collect();
    let error = json!({ "code": lsp_server::ErrorCode::ParseError as i32, "message": message });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    let mut output = io::stdout().lock();
    let _ = io::Write::write_all(&mut output, format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .and_then(|()| io::Write::flush(&mut output));
}
