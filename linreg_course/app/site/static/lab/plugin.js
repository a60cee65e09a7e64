// What the course adds to JupyterLite.
import { Bar } from "./bar.js";
import { catchUp } from "./editions.js";
import { mend } from "./storage.js";
import { download, upload } from "./transfer.js";

const LITE = new URL("../../", import.meta.url);
const isNarrow = () => innerWidth < 800;

// Python reaches the learner's files through the service worker, so it must be there first.
async function filesAreShared({ getOption }) {
  const script = new URL("service-worker.js?enableCache=false", LITE).href;
  try {
    // Without this note, JupyterLite removes the service workers of every site on the same host.
    localStorage.setItem(`${script}-version`, getOption("appVersion"));
    const workers = navigator.serviceWorker;
    const inCharge = () => workers.controller?.scriptURL === script;
    const claimed = new Promise((done) => workers.addEventListener("controllerchange", done));
    const running = (await workers.getRegistration(LITE))?.active?.scriptURL === script;
    await workers.register(script);
    if (running && !inCharge()) location.reload(); // a forced reload leaves the worker out
    if (!inCharge()) await claimed;
    return true;
  } catch {
    return false;
  }
}

// JupyterLite takes the notebook out of the address, so a reload would show an empty lab.
function putInAddress(path) {
  const address = new URL(location);
  address.searchParams.set("path", path);
  history.replaceState(history.state, "", address);
}

export default async function plugin(library) {
  const [{ PageConfig }, { Widget }, { IDefaultDrive }, settings] = await Promise.all([
    ...["@jupyterlab/coreutils", "@lumino/widgets", "@jupyterlab/services"].map(library),
    fetch(new URL("settings.json", import.meta.url)).then((response) => response.json()),
  ]);
  const shared = await filesAreShared(PageConfig);
  if (!new URL(location).searchParams.has("path")) putInAddress(settings.firstLesson);

  function activate(app, drive) {
    const bar = new Bar(new URL("../index.html", LITE), shared);
    app.shell.add(new Widget({ node: bar.node }), "header");
    bar.onResize(() => app.shell.fit());
    window.Worker = class extends Worker {
      constructor(script, options) {
        super(script, { ...options, name: bar.busy ? "errand" : "notebook" }); // for kernel.js
        this.addEventListener("message", ({ data }) => data.courseProgress && bar.wait(data.courseProgress));
      }
    };

    const saveAll = () => app.commands.execute("docmanager:save-all");
    const caughtUp = catchUp(drive, settings, LITE).then((news) => bar.tell(news), console.error);
    mend(app.serviceManager.contents, drive, settings, caughtUp);
    bar.onDownload(() => saveAll().then(() => download(app, drive)));
    bar.onUpload((file) => saveAll().then(() => upload(app, drive, file)));
    // A phone closes a page in the background without warning.
    document.addEventListener("visibilitychange", () => document.hidden && saveAll());
    const makeRoom = () => isNarrow() && app.shell.collapseLeft();
    app.commands.commandExecuted.connect((_, { id, result }) => {
      if (id === "docmanager:show-in-file-browser") result.then(makeRoom); // run on every start
    });
    app.shell.currentChanged.connect((_, { newValue }) => {
      const { context } = newValue ?? {};
      context?.ready.then(() => {
        if (app.shell.currentWidget === newValue) putInAddress(context.path);
        makeRoom();
      });
    });
    // As in JupyterLab, a widget gets a key before the notebook does. Or no arrow would move a slider.
    app.started.then(() => {
      for (const kind of ["keydown", "keyup"]) {
        document.removeEventListener(kind, app, true);
        document.addEventListener(kind, app);
      }
    });
    app.restored.then(() => isNarrow() && app.shell.toggleSideTabBarVisibility("right"));
  }
  return { id: "course:plugin", autoStart: true, requires: [IDefaultDrive], activate };
}
