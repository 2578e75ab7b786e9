import { Bring } from "./bring/bring";
import { Pasted } from "./bring/pasted";
import { namedAnew } from "./engine/files";
import { Gallery } from "./gallery";
import { Help } from "./help/help";
import { Maker } from "./make";
import { Play } from "./play/play";
import { go, route } from "./router";
import { Seat } from "./seat/seat";
import { keepOffline } from "./updates";
import { Script } from "./write/script";
import { takeLinked } from "./write/shelf";
import { Desk } from "./write/write";

const script = new Script(takeLinked());

function open(text: string): void {
  script.open(text);
  go("write");
}

function play(text: string): void {
  script.open(text);
  go("play");
}

addEventListener("hashchange", () => {
  const linked = takeLinked();
  if (linked !== null) script.open(linked);
});

const help = new Help(open);
const desk = new Desk(script, help);
const bring = new Bring(open);
new Seat();
route({
  write: {},
  play: new Play(script),
  bring: new Pasted(play, (file) => void bring.take(namedAnew(file))),
  make: new Maker(open, play),
  seat: {},
  examples: new Gallery(open, play),
  help,
});

// The rest of the site is fetched only after the first answers.
if (import.meta.env.PROD) void desk.firstRun.then(keepOffline);
