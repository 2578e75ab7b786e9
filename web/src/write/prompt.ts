import { insertNewlineAndIndent } from "@codemirror/commands";
import { closeCompletion, selectedCompletion } from "@codemirror/autocomplete";
import { EditorState, Prec } from "@codemirror/state";
import { type EditorView, keymap, placeholder } from "@codemirror/view";
import { assistance, viewIn } from "./assistance";

/** The line under the answers. Enter asks, unless a block is open, and Up and Down go through what has been asked. */
export class Prompt {
  private readonly view: EditorView;
  private readonly asked: string[] = [];
  /** Which of those is shown; past the last, it is the draft. */
  private shown = 0;
  private draft = "";

  /** `before` gives all that has been run. */
  constructor(
    place: HTMLElement,
    before: () => string,
    private readonly ask: (entry: string) => void,
  ) {
    this.view = viewIn(place);
    const keys = keymap.of([
      { key: "Enter", run: () => this.enter(), shift: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.recall(-1) },
      { key: "ArrowDown", run: () => this.shown < this.asked.length && this.recall(1) },
    ]);
    const extensions = [
      Prec.highest(keys),
      assistance("Ask another question", before),
      placeholder("Ask more, or type help"),
    ];
    this.view.setState(EditorState.create({ extensions }));
  }

  submit(): boolean {
    const entry = this.view.state.doc.toString().trim();
    if (!entry) return true;
    if (this.asked.at(-1) !== entry) this.asked.push(entry);
    this.shown = this.asked.length;
    this.show("");
    this.ask(entry);
    return true;
  }

  private enter(): boolean {
    const { state } = this.view;
    if (selectedCompletion(state)) return false;
    return hasOpenBlock(state.doc.toString()) ? insertNewlineAndIndent(this.view) : this.submit();
  }

  /** False if the key has its usual work to do, among lines or completions. */
  private recall(step: number): boolean {
    const { state } = this.view;
    const line = state.doc.lineAt(state.selection.main.head).number;
    if (selectedCompletion(state) || line !== (step < 0 ? 1 : state.doc.lines)) return false;
    if (this.shown === this.asked.length) this.draft = state.doc.toString();
    this.shown = Math.max(this.shown + step, 0);
    this.show(this.asked[this.shown] ?? this.draft);
    return true;
  }

  private show(insert: string): void {
    closeCompletion(this.view);
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert },
      selection: { anchor: insert.length },
    });
  }
}

/** Of braces, or of lines in triple quotes. The engine is not asked, since a key cannot wait while it is busy. */
function hasOpenBlock(text: string): boolean {
  const code = text.replace(/"""[^]*?"""|("""[^]*)|"(?:\\.|[^"\\])*"|#.*/g, (_, unclosed) => (unclosed ? "{" : ""));
  return code.split("{").length > code.split("}").length;
}
