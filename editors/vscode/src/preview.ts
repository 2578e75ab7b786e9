import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface Shown {
  text: string;
  svg: string | null;
}

const PAUSE_MS = 150;

/** The drawing is an image and the words are escaped, so that nothing in a script can run here. */
function page({ text, svg }: Shown): string {
  const words = text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const image = svg ? `<img alt="" src="data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}">` : "";
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">`;
  return `<!doctype html>${policy}<p>${image}</p><pre>${words}</pre>`;
}

/** A pane that draws the maze or the answer under the cursor. */
export class Preview {
  private panel?: vscode.WebviewPanel;
  private timer?: NodeJS.Timeout;

  constructor(private readonly client: () => LanguageClient | undefined) {}

  open(): void {
    const editor = vscode.window.activeTextEditor;
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel("maze", "Maze", {
        viewColumn: vscode.ViewColumn.Beside,
        preserveFocus: true,
      });
      this.panel.onDidDispose(() => (this.panel = undefined));
      this.panel.webview.html = page({ text: "Put the cursor on a maze or a question.", svg: null });
    }
    this.panel.reveal(undefined, true);
    this.follow(editor);
  }

  follow(editor: vscode.TextEditor | undefined): void {
    if (!this.panel || editor?.document.languageId !== "maze") return;
    clearTimeout(this.timer);
    const timer = setTimeout(async () => {
      const { line, character } = editor.selection.active;
      const place = { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
      // An edit makes the server refuse, and brings a new request.
      const shown = await this.client()
        ?.sendRequest<Shown | null>("maze/preview", place)
        .catch(() => null);
      if (shown && this.panel && this.timer === timer) this.panel.webview.html = page(shown);
    }, PAUSE_MS);
    this.timer = timer;
  }
}
