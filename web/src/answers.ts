import { download, make, picture } from "./dom";
import type { Answer, News, Problem } from "./protocol";

const quiet = (text: string): HTMLElement => make("p", { className: "quiet" }, text);

export function problemCard({ severity, message, help, line }: Problem): HTMLElement {
  const heading = make(
    "b",
    {},
    `${severity === "warning" ? "Warning: " : ""}${line ? `Line ${line}: ` : ""}${message}`,
  );
  return make("div", { className: `problem ${severity}` }, heading, help ? `\n${help}` : "");
}

function tableOf({ headings, rows, more }: NonNullable<Answer["table"]>): HTMLElement[] {
  const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  return [
    make("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells))),
    ...(more ? [quiet(`and ${more} more rows`)] : []),
  ];
}

function answerCard(answer: Answer, label: string, watch?: (answer: Answer) => void): HTMLElement {
  const { svg, table, text, note, more } = answer;
  const card = make("div", { className: "answer" });
  const heading = make("div", { className: "bar" }, quiet(label));
  if (watch && answer.canBeWatched) heading.append(make("button", { onclick: () => watch(answer) }, "Watch"));
  if (label) card.append(heading);
  if (svg) card.append(picture(svg, table ? "A chart of the table below" : text.slice(0, 200)));
  const className = answer.type === "number" ? `number ${text.length > 60 ? "long" : ""}` : "";
  card.append(
    ...(table ? tableOf(table) : [make("pre", { className }, text + (more ? `… and ${more} more characters` : ""))]),
  );
  if (note) card.append(quiet(note));
  return card;
}

/** `label` gives what to show above an answer. */
export function newsCard(
  { answer, warning, remark, saved }: News,
  label: (answer: Answer) => string,
  watch?: (answer: Answer) => void,
): HTMLElement {
  if (answer) return answerCard(answer, label(answer), watch);
  if (warning) return problemCard(warning);
  if (saved)
    return make(
      "div",
      { className: "bar" },
      make("button", { onclick: () => download(saved.name, saved.bytes) }, `Download ${saved.name}`),
    );
  return quiet(remark ?? "");
}
