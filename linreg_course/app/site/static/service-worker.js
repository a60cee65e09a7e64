// This goes in front of JupyterLite's service worker, which carries files to and from Python.

const LONGEST_TURN = 5000; // milliseconds: a notebook may be closed in the middle of its turn
const turns = new Map();
let queue = Promise.resolve();

function takeTurn() {
  return new Promise((begin) => {
    queue = queue.then(
      () =>
        new Promise((end) => {
          const name = crypto.randomUUID();
          turns.set(name, end);
          setTimeout(end, LONGEST_TURN);
          begin(new Response(name));
        }),
    );
  });
}

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const place = event.request.url.slice(self.registration.scope.length);
  if (!event.request.url.startsWith(self.registration.scope)) {
    if (!url.pathname.endsWith("heartbeat")) event.stopImmediatePropagation();
  } else if (place.startsWith("turns?take")) {
    event.respondWith(takeTurn());
  } else if (place.startsWith("turns?end")) {
    turns.get(url.searchParams.get("end"))?.();
    turns.delete(url.searchParams.get("end"));
    event.respondWith(new Response(""));
  } else if (/^(files\/|api\/contents\/|extensions\/course\/|jupyter-lite)/.test(place)) {
    // These change with each version of the site, and keep their names.
    event.respondWith(fetch(event.request.url, { cache: "no-cache" }));
  }
});

