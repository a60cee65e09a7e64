// The course's JupyterLab extension, in the form that JupyterLab's own builder would give it.
{
  const plugin = new URL("plugin.js", document.currentScript.src);
  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();
  (window._JUPYTERLAB ??= {}).course = {
    init: (scope) => void (shared = scope),
    async get() {
      const made = await (await import(plugin)).default(library);
      return () => ({ __esModule: true, default: made });
    },
  };
}
