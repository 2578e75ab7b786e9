import { arrivals, keepOnly } from "../engine/files";
import { notify } from "../notices";
import { quoted } from "../words";
import * as shelf from "./shelf";

const WELCOME = `# A round maze. Change anything!
maze hedge = carve(circles(8), seed: 7)
solve hedge

# Corner to corner, never twice in one place:
count grid(9, 9)
`;

/**
 * The script that is open: the one thing that the views share. Its events are `open` when it becomes another script,
 * `edit` when its text changes, `files` when a file that it may read does, and `shelf` when the list of scripts does.
 */
export class Script extends EventTarget {
  private ownKey = "";
  private ownText = "";

  constructor(linked: string | null) {
    super();
    this.choose(linked === null ? (shelf.current() ?? shelf.add(WELCOME)) : shelf.add(linked));
    addEventListener("storage", () => this.followOtherTab());
    arrivals.addEventListener("change", () => this.dispatchEvent(new Event("files")));
    const isNamed = (file: string) => shelf.keys().some((key) => shelf.read(key)?.includes(quoted(file)));
    this.on(["open", "edit", "files"], () => void keepOnly(isNamed));
  }

  get key(): string {
    return this.ownKey;
  }

  get text(): string {
    return this.ownText;
  }

  get title(): string {
    return shelf.title(this.key);
  }

  on(events: ("open" | "edit" | "files" | "shelf")[], listen: () => void): void {
    for (const event of events) this.addEventListener(event, listen);
  }

  /** As a script of its own. */
  open(text: string): void {
    this.choose(shelf.add(text));
  }

  choose(key: string): void {
    this.ownKey = key;
    this.ownText = plain(shelf.read(key) ?? "");
    shelf.choose(key);
    this.dispatchEvent(new Event("open"));
  }

  edit(text: string): void {
    if (text === this.text) return;
    this.ownText = text;
    if (!shelf.write(this.key, text)) notify("This browser will not keep your script. Download it before you leave.");
    this.dispatchEvent(new Event("edit"));
  }

  delete(): void {
    shelf.remove(this.key);
    this.choose(shelf.current() ?? shelf.add(WELCOME));
  }

  /** It writes nothing back, which could undo a later keystroke in that tab. */
  private followOtherTab(): void {
    const text = shelf.read(this.key);
    if (text === undefined) {
      notify("The script that was open here has been deleted in another tab.");
      return this.choose(shelf.current() ?? shelf.add(WELCOME));
    }
    const isEdited = plain(text) !== this.text;
    this.ownText = plain(text);
    this.dispatchEvent(new Event(isEdited ? "edit" : "shelf"));
  }
}

/** The editor's offsets are of a text with `\n` alone. */
function plain(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
