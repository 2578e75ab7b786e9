/** What the engine tells, as parts of the page. */

import type { Answer, Problem, Table } from "../built/protocol";
import { button, download, make, picture, quiet, worded } from "./dom";
import type { Told } from "./engine/engine";

const LONGEST_LARGE_NUMBER = 60;

export function problemCard(problem: Problem, ...buttons: HTMLElement[]): HTMLElement {
  const { severity, code, message, help, figure, line, elsewhere } = problem;
  const kind = severity === "warning" ? "Warning: " : "";
  const place = line ? `Line ${line}: ` : elsewhere ? `${elsewhere}: ` : "";
  const card = make("div", { className: `problem ${severity}` }, make("b", {}, kind, place, ...worded(message)));
  if (figure) card.append(make("pre", { className: "figure", tabIndex: 0 }, figure));
  if (help) card.append(make("p", {}, ...worded(help)));
  if (code === "maze::unreadable_file" && line) {
    card.append(quiet("A script can read a file once you have chosen it under Bring a file."));
  }
  if (buttons.length > 0) card.append(make("div", { className: "bar" }, ...buttons));
  return card;
}

/** For a problem in the script that a form has written, which the user does not see. */
export function formProblemCard(problem: Problem): HTMLElement {
  const help =
    problem.help
      ?.replace(/^name a font that has it, as in `.*?`/, "choose a font that has it")
      .replace(/^give it `plan.seats`.*/, "choose the CSV of a plan, as it was downloaded from here") ?? null;
  return problemCard({ ...problem, line: null, help });
}

function tableOf({ headings, rows, more }: Table): HTMLElement[] {
  const row = (tag: "th" | "td", cells: string[]): HTMLElement =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const table = make("table", {}, row("th", headings), ...rows.map((cells) => row("td", cells)));
  return more ? [table, quiet(`and ${more} more rows`)] : [table];
}

function textOf({ text, more, isNumber }: Answer): HTMLElement {
  const className = isNumber ? `number ${text.length > LONGEST_LARGE_NUMBER ? "long" : ""}` : "";
  return make("pre", { className }, text + (more ? `… and ${more} more characters` : ""));
}

/** `heading` stands above it. */
export function answerCard(answer: Answer, ...heading: HTMLElement[]): HTMLElement {
  const { svg, table, text, note } = answer;
  const card = make("div", { className: "answer" });
  if (heading.length > 0) card.append(make("div", { className: "bar" }, ...heading));
  if (svg) card.append(picture(svg, table ? "A chart of the table below" : text.slice(0, 200)));
  card.append(...(table ? tableOf(table) : [textOf(answer)]));
  if (note) card.append(quiet(note));
  return card;
}

/** For news that is no answer. Some has nothing to show. */
export function asideCard(news: Told): HTMLElement | undefined {
  switch (news.kind) {
    case "warning":
      return problemCard(news.problem);
    case "remark":
      return make("p", { className: "quiet" }, news.text);
    case "saved": {
      const save = button(`Download ${news.name}`, () => download(news.name, news.bytes));
      return make("div", { className: "bar" }, save);
    }
  }
}
