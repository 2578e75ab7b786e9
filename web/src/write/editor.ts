import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
  type Tooltip,
} from "@codemirror/view";
import type { Mistake, Problem } from "../../built/protocol";
import { make, worded } from "../dom";
import { afterPause } from "../timing";
import { assistance, consult, viewIn } from "./assistance";
import type { Script } from "./script";

const recolour = StateEffect.define<DecorationSet>();
const recheck = StateEffect.define<null>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(recolour))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** The script's text, with what the engine knows about it. */
export class Editor {
  private readonly view: EditorView;
  private readonly paintSoon = afterPause(30, () => void this.paint());

  constructor(
    place: HTMLElement,
    private readonly script: Script,
    private readonly onChecked: (text: string, problems: Problem[]) => void,
  ) {
    this.view = viewIn(place);
    script.on(["open"], () => this.open());
    script.on(["edit"], () => this.follow());
    script.on(["files"], () => this.view.dispatch({ effects: recheck.of(null) }));
    this.open();
  }

  focus(): void {
    this.view.focus();
  }

  /** With a history of its own, so that Undo cannot bring one script into another. */
  private open(): void {
    const extensions = [
      lineNumbers(),
      colours,
      assistance("Script"),
      keymap.of(lintKeymap),
      hoverTooltip((_, at) => this.hover(at)),
      placeholder("Type a script, such as:\n\nmaze yard = grid(4, 4)\nsolve yard\ncount yard"),
      linter(() => this.check(), {
        delay: 300,
        needsRefresh: ({ transactions }) =>
          transactions.some(({ effects }) => effects.some((effect) => effect.is(recheck))),
      }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && this.script.edit(state.doc.toString())),
    ];
    this.view.setState(EditorState.create({ doc: this.script.text, extensions }));
    void this.paint();
  }

  /** An edit from elsewhere replaces only what differs, so that the cursor stays where it is. */
  private follow(): void {
    const shown = this.view.state.doc.toString();
    const { text } = this.script;
    this.paintSoon();
    if (shown === text) return;
    const shorter = Math.min(shown.length, text.length);
    let from = 0;
    while (from < shorter && shown[from] === text[from]) from++;
    let kept = 0;
    while (from + kept < shorter && shown.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({ changes: { from, to: shown.length - kept, insert: text.slice(from, text.length - kept) } });
  }

  private async paint(): Promise<void> {
    const { text } = this.script;
    const { result } = await consult("colours", { text });
    if (!result || text !== this.script.text) return;
    const marks = result.map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to));
    this.view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
  }

  private async check(): Promise<Diagnostic[]> {
    const { text } = this.script;
    const { result = [] } = await consult("check", { text });
    this.onChecked(
      text,
      result.map(({ problem }) => problem),
    );
    return result.map(diagnostic);
  }

  private async hover(at: number): Promise<Tooltip | null> {
    const { text } = this.script;
    const { result } = await consult("hover", { text, at });
    if (!result || text !== this.script.text) return null;
    const dom = result.isProse
      ? make("p", { className: "note" }, ...worded(result.text.replace(/\[([^\]]*)\]\(.*?\)|\*\*/g, "$1")))
      : make("pre", { className: "note" }, result.text);
    return { pos: result.range[0], end: result.range[1], create: () => ({ dom }) };
  }
}

function diagnostic({ range: [from, to], problem: { severity, message, help, figure }, fix }: Mistake): Diagnostic {
  const whole = help ? `${message}\n${help}` : message;
  const actions = [];
  if (fix) {
    const apply = (view: EditorView, now: number): void => {
      const moved = now - from;
      view.dispatch({ changes: { from: fix.range[0] + moved, to: fix.range[1] + moved, insert: fix.text } });
    };
    actions.push({ name: `Change to ${fix.text}`, apply });
  }
  const renderMessage = () => make("span", {}, ...worded(whole), figure ? make("pre", {}, figure) : "");
  return { from, to, severity, message: whole, renderMessage, actions };
}
