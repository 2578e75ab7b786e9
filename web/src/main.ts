import { bring } from "./bring";
import { gallery } from "./gallery";
import { maker } from "./make";
import { Play } from "./play";
import { takeLinked } from "./shelf";
import { Desk } from "./write";

const desk = new Desk();
const play = new Play(desk);
const onFirstShow = new Map([
  ["make", maker(open)],
  ["learn", gallery(open)],
]);

function show(view: string): void {
  for (const part of document.querySelectorAll<HTMLElement>("[data-in]"))
    part.hidden = !part.dataset.in?.split(" ").includes(view);
  for (const tab of document.querySelectorAll<HTMLElement>("[data-view]"))
    tab.ariaCurrent = `${tab.dataset.view === view}`;
  onFirstShow.get(view)?.();
  onFirstShow.delete(view);
  void play.refresh();
}

function open(script: string): void {
  show("write");
  desk.open(script);
  document.querySelector<HTMLElement>("[data-view=write]")?.focus();
}

bring(open, () => show("bring"));
for (const tab of document.querySelectorAll<HTMLElement>("[data-view]"))
  tab.onclick = () => show(tab.dataset.view ?? "");
addEventListener("hashchange", () => {
  const linked = takeLinked();
  if (linked !== null) open(linked);
});
show("write");

// The rest of the site is fetched only after the first answers.
if (import.meta.env.PROD)
  desk.addEventListener("ran", () => void navigator.serviceWorker?.register("./offline.js").catch(() => undefined), {
    once: true,
  });
