// Prints the types of the protocol, as the engine that has just been built declares them.
import { readFileSync } from "node:fs";
import { initSync, typescript } from "../built/whole.js";

initSync({ module: readFileSync(new URL("../built/whole_bg.wasm", import.meta.url)) });
console.log(typescript());
