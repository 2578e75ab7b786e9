import { button, byId, make, worded } from "./dom";

const NOTICE_MS = 6000;

const notice = make("div", { className: "toast", id: "notice" });
let timer = 0;

addEventListener("hashchange", () => notice.remove());

/** Says something that is in view wherever the user is, and moves nothing. It goes away by itself. */
export function notify(message: string): void {
  clearTimeout(timer);
  notice.replaceChildren(make("span", {}, ...worded(message)));
  byId("toasts").append(notice);
  timer = setTimeout(() => notice.remove(), NOTICE_MS);
}

/** It stays until it is taken up or put off. */
export function offer(message: string, label: string, accept: () => void): void {
  const later = button("Later", () => toast.remove());
  const toast = make("div", { className: "toast" }, make("span", {}, message), button(label, accept), later);
  byId("toasts").append(toast);
}
