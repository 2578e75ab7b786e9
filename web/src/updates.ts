import { offer } from "./notices";

/** Keeps the site for use offline, and offers each new version once that has been fetched. */
export async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker?.register("./offline.js").catch(() => undefined);
  if (!registration) return;
  let isOffered = false;
  const offerIfWaiting = (): void => {
    if (isOffered || !registration.waiting || !registration.active) return;
    isOffered = true;
    offer("There is a new version of this page.", "Reload", () => {
      // Another tab may have let it in already.
      if (!registration.waiting) return location.reload();
      navigator.serviceWorker.oncontrollerchange = () => location.reload();
      registration.waiting.postMessage("take over");
    });
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.onupdatefound = follow;
  follow();
  offerIfWaiting();
  // A tab may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => undefined));
}
