// Taking work out of the browser, and bringing it in. app/backup.py packs and merges it.
import { fromBase64, toBase64 } from "./storage.js";

const LARGEST = 100e6; // bytes

// Run one call of app/backup.py in a Python of its own, so that a busy notebook cannot hold it up.
async function backup(app, call, given) {
  const kernel = await app.serviceManager.kernels.startNew({ name: "python" });
  const code = `
import base64, json, pathlib
from linreg_course.app import backup
folder, given = pathlib.Path("/drive"), json.loads(${JSON.stringify(JSON.stringify(given))})
print(${call})`;
  try {
    let printed = "";
    const request = kernel.requestExecute({ code });
    request.onIOPub = ({ content }) => void (content.name === "stdout" && (printed += content.text));
    const { content } = await request.done;
    if (content.status !== "ok") throw new Error(content.evalue);
    return printed.trim();
  } finally {
    await kernel.shutdown();
  }
}

// The files that this browser holds. The others are the site's own, unchanged.
async function stored(drive) {
  const names = [];
  await (await drive.storage).iterate((file, path) => void (file.type === "directory" || names.push(path)));
  return names;
}

export async function download(app, drive) {
  const packed = await backup(app, "base64.b64encode(backup.pack(folder, given)).decode()", await stored(drive));
  const name = `linreg-work-${new Date().toLocaleDateString("sv")}.zip`;
  const href = URL.createObjectURL(new Blob([fromBase64(packed)], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return `Your notebooks, files and progress are in ${name}. To bring them into any browser, choose Upload there.`;
}

export async function upload(app, drive, file) {
  if (file.size > LARGEST) throw new Error(`${file.name} is too large. The limit is ${LARGEST / 1e6} MB.`);
  const { contents } = app.serviceManager;
  const content = await toBase64(file);
  if (/\.zip$/i.test(file.name)) {
    const news = await backup(app, "backup.restore(base64.b64decode(given), folder)", content);
    // A notebook that is open must not save its old cells over those that came.
    const documents = [...app.shell.widgets("main")].map((widget) => widget.context).filter(Boolean);
    await Promise.all(documents.map((context) => context.revert()));
    await app.commands.execute("filebrowser:refresh");
    return news;
  }
  const exists = (path) => contents.get(path).then(Boolean, () => false);
  const wanted = file.name.replaceAll(":", "_"); // to JupyterLab, a colon follows the name of a drive
  let path = wanted;
  for (let number = 2; await exists(path); number++) path = wanted.replace(/(\.[^.]*)?$/, `_${number}$1`);
  await contents.save(path, { type: "file", format: "base64", content });
  if (/\.ipynb$/i.test(path)) await app.commands.execute("docmanager:open", { path });
  return `It is in your files as ${path}.`;
}
