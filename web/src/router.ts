/** The address says which view is open, so that Back and a reload work: `#play`, or `#help/words/count`. */

export interface View {
  /** `path` is what follows the view's name in the address. */
  show?(path: string[], isFromElsewhere: boolean): void;
  hide?(): void;
}

const FIRST = "write";

/** At once, and also if that address is open already. */
export function go(address: string): void {
  if (location.hash !== `#${address}`) history.pushState(null, "", `#${address}`);
  dispatchEvent(new Event("hashchange"));
}

export function route(views: Record<string, View>): void {
  const tabs = document.querySelectorAll<HTMLElement>("nav [data-view]");
  let open: View | undefined;
  const follow = (): void => {
    const [wanted, ...path] = location.hash.slice(1).split("/");
    const name = Object.hasOwn(views, wanted) ? wanted : FIRST;
    document.body.dataset.view = name;
    for (const part of document.querySelectorAll<HTMLElement>("[data-in]")) {
      part.hidden = !part.dataset.in?.split(" ").includes(name);
    }
    for (const tab of tabs) tab.ariaCurrent = `${tab.dataset.view === name}`;
    document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
    open?.hide?.();
    const isFromElsewhere = open !== views[name];
    open = views[name];
    open.show?.(path, isFromElsewhere);
  };
  for (const tab of tabs) tab.onclick = () => go(tab.dataset.view ?? FIRST);
  addEventListener("hashchange", follow);
  follow();
}
