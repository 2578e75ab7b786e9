/* global FILES, VERSION */
// The service worker, which keeps the whole site for use offline. The build puts its two constants first.
const OWN = `maze ${self.registration.scope} `;

self.addEventListener("install", (event) =>
  event.waitUntil(caches.open(OWN + VERSION).then((cache) => cache.addAll(FILES))),
);

self.addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(OWN) && name !== OWN + VERSION;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const wanted = event.request.mode === "navigate" ? "./" : event.request;
  event.respondWith(
    caches.match(wanted, { cacheName: OWN + VERSION, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
  );
});
