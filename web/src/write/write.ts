import { problemCard } from "../cards";
import { byId, download, make } from "../dom";
import { refusal } from "../engine/engine";
import type { Help } from "../help/help";
import { notify } from "../notices";
import { afterPause } from "../timing";
import { fileStem } from "../words";
import { consult } from "./assistance";
import { Conversation } from "./conversation";
import { Editor } from "./editor";
import { Prompt } from "./prompt";
import type { Script } from "./script";
import * as shelf from "./shelf";

const TYPING_PAUSE_MS = 250;

/** The editor and its buttons, the answers and the prompt. */
export class Desk {
  private settle = (): void => undefined;
  readonly firstRun = new Promise<void>((resolve) => (this.settle = resolve));
  private readonly conversation = new Conversation(() => this.settle());
  /** What has been asked under each script that has been open. */
  private readonly entries = new Map<string, string[]>();
  private shownKey = "";

  constructor(
    private readonly script: Script,
    private readonly help: Help,
  ) {
    const editor = new Editor(byId("editor"), script, (text, problems) => {
      if (text === script.text) this.conversation.showChecked(problems);
    });
    const prompt = new Prompt(
      byId("entry"),
      () => this.conversation.texts.join("\n"),
      (entry) => void this.take(entry),
    );
    byId("answers").append(this.conversation.place);
    byId("ask").onclick = () => prompt.submit();
    byId("clear").onclick = () => this.conversation.clear();
    byId<HTMLSelectElement>("scripts").onchange = () => script.choose(byId<HTMLSelectElement>("scripts").value);
    byId("new").onclick = () => {
      script.open("");
      editor.focus();
    };
    byId("format").onclick = () => this.format();
    byId("share").onclick = () => this.share();
    byId("download").onclick = () => download(`${fileStem(script.title)}.maze`, script.text);
    byId("delete").onclick = () => confirm(`Delete “${script.title}”?`) && script.delete();
    script.on(["open", "edit", "shelf"], () => this.list());
    script.on(["open"], () => this.open());
    script.on(["files"], () => this.conversation.followFiles());
    script.on(
      ["edit"],
      afterPause(TYPING_PAUSE_MS, () => this.runIfEdited()),
    );
    this.list();
    this.open();
  }

  private list(): void {
    const option = (key: string) => make("option", { value: key, selected: key === this.script.key }, shelf.title(key));
    byId("scripts").replaceChildren(...shelf.keys().map(option));
  }

  private open(): void {
    this.entries.set(this.shownKey, this.conversation.texts.slice(1));
    this.shownKey = this.script.key;
    this.conversation.setScript(this.script.text, this.entries.get(this.shownKey) ?? []);
    byId("answers").scrollTop = 0;
  }

  private runIfEdited(): void {
    if (this.conversation.texts[0] !== this.script.text) this.conversation.setScript(this.script.text);
  }

  private async take(entry: string): Promise<void> {
    const asksHelp = /^(?::\s*(?:help|h|\?)|help)(?:\s+(.*))?$/is.exec(entry);
    if (asksHelp) return this.conversation.aside(entry, await this.help.card(asksHelp[1] ?? ""));
    if (entry === ":undo") return this.conversation.undo();
    if (entry === ":clear") return this.conversation.clear();
    if (entry.startsWith(":")) {
      const problem = refusal("The page has no such command.", "It has `:help WORD`, `:undo` and `:clear`.");
      return this.conversation.aside(entry, problemCard(problem));
    }
    this.runIfEdited();
    this.conversation.ask(entry);
  }

  private async format(): Promise<void> {
    const { text } = this.script;
    const { result, errors } = await consult("format", { text });
    if (result === undefined) notify(`First mend this: ${errors[0].message}`);
    else if (result === text) notify("It is tidy already.");
    else if (text === this.script.text) this.script.edit(result);
  }

  private async share(): Promise<void> {
    const link = shelf.link(this.script.text);
    try {
      await navigator.clipboard.writeText(link);
      notify("A link to this script has been copied.");
    } catch {
      prompt("Copy this link:", link);
    }
  }
}
