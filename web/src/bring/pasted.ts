import { byId } from "../dom";
import { offerKinds } from "../kinds";
import type { View } from "../router";
import { quoted } from "../words";

/** The form in which a maze is pasted, to be solved, or a pencil puzzle, to be played. */
export class Pasted implements View {
  private readonly form = byId<HTMLFormElement>("pasted");
  private readonly kind = this.form.elements.namedItem("kind") as HTMLSelectElement;

  constructor(play: (script: string) => void, bring: (file: File) => void) {
    this.form.onsubmit = (event) => {
      event.preventDefault();
      const clues = (this.form.elements.namedItem("clues") as HTMLTextAreaElement).value;
      const isAddress = /^\S*\?\S+\/\S+$/.test(clues.trim());
      if (isAddress) return play(`# A pasted puzzle\nmaze pasted = load(${quoted(clues.trim())})\npasted\n`);
      if (!this.kind.value) return bring(new File([clues], "pasted.txt"));
      const rows = clues.replaceAll('"', "").replace(/^(?=.)/gm, "  ");
      const title = this.kind.selectedOptions[0].text;
      play(`# A pasted ${title}\nmaze pasted = ${this.kind.value}("""\n${rows}\n  """)\npasted\n`);
    };
  }

  show(): void {
    void offerKinds(this.kind);
  }
}
