/** What the script's editor and the prompt share: their look, and completion. */

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Requests } from "../../built/protocol";
import { Engine, type Kind, type Outcome } from "../engine/engine";

/** A check gives up sooner, unless it is in a step that cannot stop. */
const LONGEST_WAIT_MS = 20_000;

const engine = new Engine();

export async function consult<Asked extends Kind>(
  kind: Asked,
  request: Requests[Asked]["request"],
): Promise<Outcome<Requests[Asked]["result"]>> {
  const timer = setTimeout(() => engine.stop(), LONGEST_WAIT_MS);
  const outcome = await engine.ask(kind, request);
  clearTimeout(timer);
  return outcome;
}

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--typing)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-placeholder": { color: "var(--quiet)" },
  ".cm-gutters": { border: "none", paddingRight: "0.5rem", backgroundColor: "var(--card)", color: "var(--quiet)" },
  ".cm-tooltip, .cm-panels": {
    border: "1px solid var(--line)",
    borderRadius: "0.4rem",
    backgroundColor: "var(--well)",
    color: "var(--ink)",
  },
  ".cm-diagnostic": { maxWidth: "32rem" },
  code: { fontFamily: "var(--mono)", color: "var(--name)" },
  ".note": { margin: 0, padding: "0.5rem", maxWidth: "36rem", overflow: "auto", lineHeight: "1.25" },
  ".keyword": { color: "var(--keyword)" },
  ".comment": { color: "var(--quiet)" },
  ".string": { color: "var(--string)" },
  ".number": { color: "var(--number)" },
  ".operator, .enumMember": { color: "var(--accent)" },
  ".function, .class": { color: "var(--name)" },
});

/** No completion is chosen at first, so that Enter is still Enter. Tab then takes the first. */
function takeCompletion(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

async function complete(context: CompletionContext, before: string | null): Promise<CompletionResult | null> {
  const isWanted = context.matchBefore(/[\p{L}_.]$/u) ?? context.matchBefore(/(?:[(:]|\bas|\bimport) ?"$/);
  if (!context.explicit && !isWanted) return null;
  const { result } = await consult("complete", { before, typed: context.state.sliceDoc(0, context.pos) });
  return result ? { from: result.from, options: result.words.map((label) => ({ label })), filter: false } : null;
}

/** `before` gives what has been run, if the text is an entry at the prompt. */
export function assistance(label: string, before: () => string | null = () => null): Extension {
  return [
    history(),
    closeBrackets(),
    theme,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    // A brace is closed on a later line, where one that had been put in would be doubled.
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, closeBrackets: { brackets: ["(", "["] } }]),
    keymap.of([{ key: "Tab", run: takeCompletion }, ...defaultKeymap, ...historyKeymap]),
    autocompletion({
      override: [(context) => complete(context, before())],
      icons: false,
      selectOnOpen: false,
      interactionDelay: 0,
    }),
  ];
}

/** In a shadow root CodeMirror needs no inline style sheet, which the page's policy forbids. */
export function viewIn(place: HTMLElement): EditorView {
  const root = place.attachShadow({ mode: "open" });
  return new EditorView({ parent: root, root });
}
