/** Ways to build the page in which text is never taken for markup. */

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, label);
}

export function quiet(text: string): HTMLElement {
  return make("p", { className: "quiet" }, ...worded(text));
}

/** A message, with what it has between backticks as code. */
export function worded(message: string): (Node | string)[] {
  return message.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? make("code", {}, piece) : piece));
}

export function picture(svg: string, alt: string): HTMLImageElement {
  return make("img", { alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A press and release of the main button in one place. Unlike a click, it outlasts a new drawing under the pointer. */
export function onTap(element: HTMLElement, take: (event: MouseEvent) => void): void {
  const SLACK_PIXELS = 8;
  let press: PointerEvent | undefined;
  element.addEventListener("pointerdown", (event) => (press = event.isPrimary ? event : undefined));
  element.addEventListener("pointerup", (event) => {
    const moved = press ? Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) : Infinity;
    press = undefined;
    if (event.button === 0 && moved <= SLACK_PIXELS) take(event);
  });
}
