// Start Python, with the course in it. The book and the lab both call this, from a worker.

const here = (name) => new URL(name, import.meta.url).href;
const megabytes = (bytes) => Math.max(1, Math.round(bytes / 1e6));
const ADVICE = "Check your connection. If that does not help, reload this page.";

// onProgress gets a sentence, which is empty once a wait is over, and a share from 0 to 1 or null.
export async function start({ onProgress = () => {}, env = {} } = {}) {
  const say = (text, share = null) => onProgress({ text, share });
  say("Downloading Python", 0);
  const contents = await (await newest("contents.json")).json();
  const early = Object.values(contents.libraries).filter((library) => !library.late);

  const total = [contents.wasm, contents.stdlib, ...early].reduce((sum, { size }) => sum + size, 0);
  let [arrived, stopped] = [0, false];
  const count = (bytes) => {
    if (stopped) return;
    const before = megabytes(arrived);
    arrived += bytes;
    if (arrived >= total) say("Starting Python");
    else if (megabytes(arrived) > before)
      say(`Downloading Python: ${megabytes(arrived)} of ${megabytes(total)} MB`, arrived / total);
  };

  const ready = new Map();
  const [pyodide, late] = await Promise.all([
    interpreter(contents, count, { MPLBACKEND: "agg", ...env }),
    newest("late.py").then((response) => response.text()),
    ...early.map(async ({ file }) => ready.set(file, await download(file, count))),
  ]).catch((error) => {
    stopped = true; // the other downloads go on, but there is no progress to report
    throw error;
  });

  // An import cannot wait for a promise, so a late library comes by a request that blocks.
  const unpack = (name, folder) => {
    const { file, size } = contents.libraries[name];
    if (!ready.has(file)) say(`Downloading ${name.replace("_", "-")} (${megabytes(size)} MB)`);
    const archive = ready.get(file) ?? downloadNow(file);
    if (archive) pyodide.unpackArchive(archive, "zip", { extractDir: folder });
    if (archive && name === "openblas") link(pyodide, folder, "libopenblas.so");
    if (!ready.delete(file)) say("");
    return archive ? "" : `${name} could not be downloaded. ${ADVICE}`;
  };
  const globals = pyodide.toPy({ __name__: "late" });
  pyodide.runPython(late, { globals, filename: "late.py" });
  globals.get("install")(pyodide.toPy(contents.libraries), unpack);
  say("");
  return pyodide;
}

async function interpreter(contents, count, env) {
  const [{ loadPyodide }, wasm, stdlib] = await Promise.all([
    import(here(`${contents.core}pyodide.js`)),
    download(contents.wasm.file, count),
    download(contents.stdlib.file, count),
  ]);
  // Pyodide has no option for a compressed interpreter, so we answer its request ourselves.
  const usual = self.fetch;
  const unzipped = new Blob([wasm]).stream().pipeThrough(new DecompressionStream("gzip"));
  self.fetch = async (url, options) =>
    String(url).endsWith("pyodide.asm.wasm")
      ? new Response(unzipped, { headers: { "Content-Type": "application/wasm" } })
      : usual(url, options);
  const stdLibURL = URL.createObjectURL(new Blob([stdlib]));
  try {
    return await loadPyodide({ indexURL: here(contents.core), stdLibURL, env });
  } finally {
    self.fetch = usual;
    URL.revokeObjectURL(stdLibURL);
  }
}

// scipy's compiled parts ask for this library by its bare name.
function link({ FS, _module }, folder, name) {
  const fs = { findObject: () => true, readFile: () => FS.readFile(`${folder}/${name}`) };
  _module.loadDynamicLibrary(name, { global: true, nodelete: true, fs });
}

function failed() {
  throw new Error(`Python could not be downloaded. ${ADVICE}`);
}

async function get(file, options) {
  const response = await fetch(here(file), options).catch(failed);
  return response.ok ? response : failed();
}

// Without a connection, the last copy will do: a learner can still run cells, and save their work.
const newest = (file) => get(file, { cache: "no-cache" }).catch(() => get(file, { cache: "force-cache" }));

// The name of such a file changes with its content, so a copy of any age will do.
async function download(file, count) {
  const counter = new TransformStream({
    transform(part, onward) {
      count(part.length);
      onward.enqueue(part);
    },
  });
  const response = await get(file, { cache: "force-cache" }).catch(() => get(file, { cache: "reload" }));
  return new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(failed);
}

function downloadNow(file) {
  const request = new XMLHttpRequest();
  request.open("GET", here(file), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? request.response : null;
}
