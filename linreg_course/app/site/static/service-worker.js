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

// A page's answer does not say which request it is for, so two notebooks that ask at once could
// get each other's files. We pass on one request at a time. A request that fails gets no answer.
const LONGEST_WAIT = 30_000;
const lines = new Map();

async function inLine(request, url) {
  const page = (await request.clone().json()).browsingContextId;
  const ask = () =>
    new Promise((answer) => {
      const timer = setTimeout(answer, LONGEST_WAIT, new Response("", { status: 500 }));
      broadcastOne(request, url).then(answer).finally(() => clearTimeout(timer));
    });
  lines.set(page, (lines.get(page) ?? Promise.resolve()).then(ask));
  return lines.get(page);
}

self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const place = event.request.url.slice(self.registration.scope.length);
  if (!event.request.url.startsWith(self.registration.scope)) {
    if (!url.pathname.endsWith("heartbeat")) event.stopImmediatePropagation();
  } else if (place.startsWith("api/drive")) {
    event.respondWith(inLine(event.request, url));
  } else if (place.startsWith("turns?take")) {
    event.respondWith(takeTurn());
  } else if (place.startsWith("turns?end")) {
    turns.get(url.searchParams.get("end"))?.();
    turns.delete(url.searchParams.get("end"));
    event.respondWith(new Response(""));
  } else if (/^(files\/|api\/contents\/|extensions\/course\/|jupyter-lite)/.test(place)) {
    // These change with each version of the site, and keep their names.
    event.respondWith(fetch(url, { cache: "no-cache" }).catch(() => fetch(url, { cache: "force-cache" })));
  }
});

