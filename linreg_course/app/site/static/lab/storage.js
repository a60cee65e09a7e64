// What we change about the way JupyterLite stores files in the browser.

const TEXT = /\.(csv|tsv|txt|md|py|toml|html|svg|ipynb)$/i;

export const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: () => reject(reader.error) });
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf("base64,") + 7));
    reader.readAsDataURL(blob);
  });

export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// "ready" is a promise. Nothing is opened until it is kept.
export function mend(contents, drive, settings, ready) {
  // JupyterLite decodes each name as if it were an address, and "50%.csv" would stop Python for good.
  for (const action of ["get", "save", "rename", "delete", "createCheckpoint", "getDownloadUrl"]) {
    const usual = drive[action].bind(drive);
    drive[action] = (path, ...more) => usual(path.replaceAll("%", "%25"), ...more);
  }
  const [get, save, rename] = [drive.get, drive.save, drive.rename].map((f) => f.bind(drive));
  const open = contents.get.bind(contents);
  contents.get = (...request) => ready.then(() => open(...request));

  // Python often asks if the top folder exists. To answer, JupyterLite would read every file in it.
  const top = { name: "", path: "", type: "directory", writable: true, content: null, size: 0 };
  const time = { created: new Date(0).toISOString(), last_modified: new Date(0).toISOString() };
  drive.get = async (path, options) =>
    ["", "/"].includes(path) && !options?.content ? { ...top, ...time } : get(path, options);

  // Bytes become text only if that loses nothing. A table in another encoding stays as it came.
  async function settle(path) {
    const storage = await drive.storage;
    const file = await storage.getItem(path);
    if (file?.format !== "base64" || !TEXT.test(path)) return;
    try {
      const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fromBase64(file.content));
      const readable = /\.ipynb$/i.test(path)
        ? { type: "notebook", format: "json", content: JSON.parse(text.trimStart()) }
        : { format: "text", content: text };
      await storage.setItem(path, { ...file, ...readable });
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof SyntaxError)) throw error;
    }
  }

  drive.save = async (path, options = {}) => {
    if (options.type === "notebook" && options.format === "json") {
      keepStills(options.content, settings);
      askToKeep();
    }
    if (options.format !== "base64") return save(path, options);
    const { name, ...bytes } = options; // given a name, JupyterLite would decode them as UTF-8
    const saved = await save(path, { ...bytes, name: "" });
    const whole = { ...saved, name: path.split("/").pop(), path };
    await (await drive.storage).setItem(path, whole);
    if ([undefined, -1].includes(options.chunk)) await settle(path);
    return whole;
  };

  // The course writes a file under another name first.
  drive.rename = async (from, to) => {
    const renamed = await rename(from, to);
    await settle(to);
    return renamed;
  };
}

// As app/keep_stills.py does on a server: a widget dies with its kernel, so save its picture.
function keepStills(notebook, { widget, hasStill, state, note }) {
  const stored = notebook.metadata?.widgets?.[state]?.state ?? {};
  for (const { data = {}, metadata } of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    const still = metadata?.[hasStill];
    if (widget in data && (still || !(data[widget].model_id in stored))) {
      delete data[widget];
      if (!still && Object.keys(data).every((kind) => kind === "text/plain")) data["text/html"] = note;
    }
  }
}

// Otherwise, a browser that is short of space may delete the work by itself.
let asked;
const askToKeep = () => (asked ??= navigator.storage?.persist?.());
