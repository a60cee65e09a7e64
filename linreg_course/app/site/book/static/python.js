// The one Python that a page shares. It lives in a worker, so the page scrolls while it thinks.

export const FAILED =
  "Sorry, Python could not run this. Check your connection, and try again. If that does not help, " +
  "reload the page, or use a newer browser.";
const STORED = "linreg-course: Python was downloaded";

let worker, doing;
let requests = 0;
const waiting = new Map(); // by each request's number

export function startPython() {
  if (worker) return;
  doing = { text: "Starting Python…" };
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => {
    if (data.broken) return giveUp(data.broken);
    if (data.doing) {
      doing = data.doing;
      return waiting.forEach(({ onProgress }) => onProgress?.(doing));
    }
    const { resolve, reject } = waiting.get(data.number);
    waiting.delete(data.number);
    if (data.error) return reject(new Error(data.error));
    resolve(JSON.parse(data.result));
  };
  worker.onerror = (event) => giveUp(event.message);
}

// Once the reader has chosen to download Python, later pages need not wait for a touch.
export function startPythonIfStored() {
  if (localStorage.getItem(STORED)) startPython();
}

// Call a function of worker.py.
export function askPython(name, request, onProgress) {
  startPython();
  onProgress?.(doing);
  worker.postMessage({ number: ++requests, name, request: JSON.stringify(request) });
  const result = new Promise((resolve, reject) => waiting.set(requests, { resolve, reject, onProgress }));
  if (onProgress) result.then(() => localStorage.setItem(STORED, "yes")).catch(() => {});
  return result;
}

function giveUp(cause) {
  worker.terminate();
  worker = undefined; // so the next request tries again
  waiting.forEach(({ reject }) => reject(new Error(cause)));
  waiting.clear();
}
