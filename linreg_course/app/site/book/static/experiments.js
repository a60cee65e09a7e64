// Puts the engine's own screen in place of a still picture, and passes its messages to Python.

import { askPython, FAILED, startPythonIfStored } from "./python.js";

const WORDS = { slow: "Waiting for Python…", gone: "Python has stopped. Reload the page to go on." };

export function watchExperiment(box, key) {
  const parts = [".screen", ".still", "textarea", ".wake", ".wake button", "progress", "[role=status]"];
  const [el, still, code, wake, button, bar, status] = parts.map((part) => box.querySelector(part));
  const description = still.querySelector("img").alt.split("\n")[0];
  let close;

  function showProgress({ text, share }) {
    status.textContent = text;
    if (share) bar.value = share;
    else bar.removeAttribute("value");
  }

  async function bringToLife() {
    const made = askPython("make", { key, code: code.value }, showProgress);
    const [state, screen] = await Promise.all([made, import("./screen.js")]);
    if (state.fault && code.value !== code.defaultValue) return (status.textContent = state.fault);
    if (state.fault) throw new Error(state.fault);
    const focused = document.activeElement === button;
    close?.();
    close = screen.default.render({ model: modelFor(key, state), el, words: WORDS });
    el.querySelector(".lc-picture img").alt = description;
    el.querySelector(".lc-reading").ariaLive = "polite";
    box.classList.add("alive");
    status.textContent = "";
    wake.hidden = code.parentElement.hidden;
    if (focused) el.querySelector("input, select").focus({ preventScroll: true });
  }

  still.onclick = button.onclick = async () => {
    if (!bar.hidden) return;
    [bar.hidden, button.ariaDisabled] = [false, "true"];
    await bringToLife().catch((error) => (console.error(error), (status.textContent = FAILED)));
    [bar.hidden, button.ariaDisabled] = [true, null];
  };
  const near = { rootMargin: "100% 0px" };
  new IntersectionObserver(([seen]) => seen.isIntersecting && startPythonIfStored(), near).observe(box);
}

// As much of a Jupyter widget's model as the screen uses.
function modelFor(key, state) {
  const listeners = {};
  return {
    get: (name) => state[name],
    on: (event, listener) => (listeners[event] = listener),
    send: (message) =>
      askPython("move", { key, message }).then(
        (frame) => ((state.frame = frame), listeners["change:frame"]()),
        (error) => (console.error(error), listeners.comm_live_update()),
      ),
  };
}
