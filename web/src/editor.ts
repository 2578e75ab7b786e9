import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  lineNumbers,
  type Tooltip,
} from "@codemirror/view";
import { afterPause, make } from "./dom";
import { Engine } from "./engine";
import type { Details, Reply, Results } from "./protocol";

/** A check gives up sooner, unless it is in a step that cannot stop. */
const LONGEST_WAIT_MS = 8000;

const recolour = StateEffect.define<DecorationSet>();
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(recolour))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

const theme = EditorView.theme({
  "&": { height: "var(--height)", fontSize: "0.92rem" },
  "&.cm-focused": { outline: "2px solid var(--line)", outlineOffset: "2px", borderRadius: "0.3rem" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", paddingRight: "0.5rem", backgroundColor: "var(--card)", color: "var(--quiet)" },
  ".cm-tooltip, .cm-panels": {
    border: "1px solid var(--line)",
    borderRadius: "0.4rem",
    backgroundColor: "var(--well)",
    color: "var(--ink)",
  },
  ".cm-diagnostic": { maxWidth: "32rem" },
  ".note": { margin: 0, padding: "0.5rem", maxWidth: "36rem", overflow: "auto", lineHeight: "1.25" },
  ".keyword": { color: "var(--keyword)" },
  ".comment": { color: "var(--quiet)" },
  ".string": { color: "var(--string)" },
  ".number": { color: "var(--number)" },
  ".operator, .enumMember": { color: "var(--accent)" },
  ".function, .class": { color: "var(--name)" },
});

/** The script, with what the `ide` room of the engine knows about it. */
export class Editor {
  private readonly engine = new Engine();
  private readonly view: EditorView;
  private readonly paintSoon = afterPause(30, () => void this.paint());

  constructor(
    place: HTMLElement,
    private readonly onEdit: () => void,
  ) {
    // In a shadow root CodeMirror needs no inline style sheet, which the page's policy forbids.
    const root = place.attachShadow({ mode: "open" });
    this.view = new EditorView({ parent: root, root });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With a history of its own, so that Undo cannot bring one script into another. */
  open(doc: string): void {
    const extensions = [
      lineNumbers(),
      history(),
      closeBrackets(),
      colours,
      theme,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Script", tabindex: "0" }),
      EditorState.languageData.of(() => [
        { commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "[", "{"] } },
      ]),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      autocompletion({ override: [(context) => this.complete(context)], icons: false, selectOnOpen: false }),
      hoverTooltip((_, at) => this.hover(at)),
      linter(() => this.check(), { delay: 300 }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        this.paintSoon();
        this.onEdit();
      }),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
    void this.paint();
  }

  replace(from: number, to: number, insert: string): void {
    this.view.dispatch({ changes: { from, to, insert } });
  }

  async ask<Kind extends keyof Results>(kind: Kind, details?: Details): Promise<Reply<Results[Kind]>> {
    const [text, timer] = [this.text, setTimeout(() => this.engine.stop(), LONGEST_WAIT_MS)];
    const reply = await this.engine.ask(kind, text, details);
    clearTimeout(timer);
    return text === this.text ? reply : {};
  }

  private async paint(): Promise<void> {
    const { result } = await this.ask("colours");
    const marks = result?.map(([from, to, name]) => Decoration.mark({ class: name }).range(from, to));
    if (marks) this.view.dispatch({ effects: recolour.of(Decoration.set(marks)) });
  }

  private async check(): Promise<Diagnostic[]> {
    const { result = [] } = await this.ask("check");
    return result.map(({ range: [from, to], severity, message, help, fix }) => {
      const apply = (_: EditorView, now: number): void =>
        void (fix && this.replace(fix.range[0] + now - from, fix.range[1] + now - from, fix.text));
      return {
        from,
        to,
        severity,
        message: help ? `${message}\n${help}` : message,
        actions: fix ? [{ name: `Change to ${fix.text}`, apply }] : [],
      };
    });
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    if (!context.explicit && !context.matchBefore(/[\p{L}_."]$/u)) return null;
    const { result } = await this.ask("complete", { at: context.pos });
    return result ? { from: result.from, options: result.words.map((label) => ({ label })), filter: false } : null;
  }

  private async hover(at: number): Promise<Tooltip | null> {
    const { result } = await this.ask("hover", { at });
    if (!result) return null;
    const prose = result.prose?.replace(/\[(.*?)\]\(.*?\)/g, "$1").replaceAll("`", "");
    return {
      pos: result.range[0],
      end: result.range[1],
      create: () => ({ dom: make(prose ? "p" : "pre", { className: "note" }, prose ?? result.lines ?? "") }),
    };
  }
}
