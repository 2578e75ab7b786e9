/* global FILES, VERSION */
// The service worker, which keeps the whole site for use offline. The build puts its two constants first.
const OWN = `maze ${self.registration.scope} `;

self.addEventListener("install", (event) => {
  // The browser's own cache may still hold the last version's page. The other files have their hash in their name.
  const requests = FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));
  event.waitUntil(caches.open(OWN + VERSION).then((cache) => cache.addAll(requests)));
});

// The user has asked for this version.
self.addEventListener("message", () => self.skipWaiting());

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
