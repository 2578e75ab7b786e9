import { byId } from "../dom";
import { Viewport } from "./viewport";

const dialog = byId<HTMLDialogElement>("enlarged");
const viewport = new Viewport(byId("enlarged-stage"));
byId("enlarged-close").onclick = () => dialog.close();

/** Shows a drawing over the whole page, where it can be zoomed. */
export function enlarge(svg: string): void {
  dialog.showModal();
  viewport.show(svg);
  viewport.fit();
}
