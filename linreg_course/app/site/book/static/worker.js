// Starts the site's Python, and passes the page's requests to worker.py.

import { start } from "../../runtime/boot.js";

const tell = ({ text, share }) => postMessage({ doing: { text: text || "Working it out…", share } });

async function load() {
  const code = fetch("worker.py").then((response) => response.text());
  const pyodide = await start({ onProgress: tell });
  tell({ text: "Loading the course's libraries…" });
  pyodide.runPython(await code);
  tell({});
  return pyodide.globals.get("call");
}

const ready = load().catch((error) => postMessage({ broken: String(error) }));

onmessage = async ({ data: { number, name, request } }) => {
  const call = await ready;
  try {
    if (call) postMessage({ number, result: call(name, request) });
  } catch (error) {
    postMessage({ number, error: String(error) });
  }
};
