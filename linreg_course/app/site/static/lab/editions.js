// A new version of the site. JupyterLite shows the site's notebook until the browser has a saved
// copy, and only to run a notebook saves one. So we drop a copy whose cells were not changed.
// An edited one is kept, and the new version goes beside it, as in a work folder.

async function edition(notebook) {
  const text = notebook.cells.map((cell) => [cell.source].flat().join("")).filter(Boolean).join("\0");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function folder(name) {
  const now = new Date().toISOString();
  return { name, path: name, type: "directory", writable: true, created: now, last_modified: now };
}

export async function catchUp(drive, { editions, stamp, records }, lite) {
  const storage = await drive.storage;
  const memory = await drive.counters; // small records, which the learner's files do not show
  const untouched = async ({ content }) => content?.cells && content.metadata?.[stamp] === (await edition(content));
  const beside = [];
  // The course knows a work folder by this subfolder.
  if (!(await storage.getItem(records))) await storage.setItem(records, folder(records));

  for (const path of (await storage.keys()).filter((path) => Object.hasOwn(editions, path))) {
    const mine = await storage.getItem(path);
    const known = [mine.content?.metadata?.[stamp], await memory.getItem(`offered ${path}`)];
    if (known[0] === editions[path]) continue;
    if (await untouched(mine)) {
      await drive.forgetPath(path);
    } else if (known[1] !== editions[path]) {
      const content = await (await fetch(new URL(`files/${path}`, lite))).json();
      for (let number = 1; ; number++) {
        const place = path.replace(/\.ipynb$/, `_new${number > 1 ? number : ""}.ipynb`);
        const there = await storage.getItem(place);
        if (there && !(await untouched(there))) continue;
        const name = place.split("/").pop();
        await storage.setItem(place, { ...mine, name, path: place, content, format: "json", type: "notebook" });
        beside.push(place);
        break;
      }
      await memory.setItem(`offered ${path}`, editions[path]);
    }
  }
  return beside.length ? `Your changes are kept. The course's newer version is beside them:\n${beside.join("\n")}` : "";
}
