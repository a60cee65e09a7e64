// JupyterLite's kernel loads this in its worker, in place of Pyodide's own script.
self.loadPyodide = async ({ indexURL }) => {
  const onProgress = (courseProgress) => self.postMessage({ courseProgress });
  try {
    const { start } = await import(new URL("../../../runtime/boot.js", indexURL));
    const env = { MPLBACKEND: "", LINREG_TURNS: new URL("../../turns", indexURL).href };
    const pyodide = await start({ onProgress, env });
    onProgress({ text: "Starting Python", share: null });
    const setUp = await (await fetch(new URL("kernel.py", indexURL))).text();
    const globals = pyodide.toPy({});
    pyodide.runPython(setUp, { globals, filename: "kernel.py" });
    // The learner is reading the first lines now, so this is the time for the slow imports.
    const slow = self.name === "notebook" ? ["numpy", "pandas", "matplotlib.pyplot"] : [];
    for (const [done, name] of slow.entries()) {
      onProgress({ text: `Starting Python: loading ${name.split(".")[0]}`, share: (done + 1) / 4 });
      globals.get("load")(name);
    }
    // Python must not remember what is in the work folder: the learner can change it at any time.
    const { FS } = pyodide;
    const remember = FS.hashAddNode;
    FS.hashAddNode = (node) => node.mount?.mountpoint === "/drive" || remember(node);
    onProgress({ text: "", share: null });
    return pyodide;
  } catch (error) {
    onProgress({ text: error.message, failed: true });
    throw error;
  }
};
