// Reports drags and clock ticks to Python, which sets the controls. Nothing is drawn here.

function render({ model, el }) {
  // One message is under way at a time. A newer one replaces any that waits, so the last arrives.
  let busy = false;
  let waiting = null;
  const send = (message) => {
    waiting = busy ? message : null;
    if (!busy) model.send(message);
    busy = true;
  };
  model.on("msg:custom", () => {
    busy = false;
    if (waiting) send(waiting);
  });

  const [width, height] = model.get("size");
  el.style.aspectRatio = `${width} / ${height}`;
  model.get("areas").forEach(([left, top, across, down], handle) => {
    const area = el.appendChild(document.createElement("div"));
    area.style.cssText = `left: ${(100 * left) / width}%; top: ${(100 * top) / height}%;
      width: ${(100 * across) / width}%; height: ${(100 * down) / height}%`;
    let press; // when the drag began
    const report = (event) => {
      const box = el.getBoundingClientRect();
      const scale = width / box.width;
      const at = [(event.clientX - box.x) * scale, (event.clientY - box.y) * scale];
      send({ handle, press, at });
    };
    area.onpointerdown = (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      press = event.timeStamp;
      area.setPointerCapture(event.pointerId);
      report(event);
    };
    area.onpointermove = (event) => area.hasPointerCapture(event.pointerId) && report(event);
  });

  let clock;
  model.on("change:interval", () => {
    clearInterval(clock);
    const interval = model.get("interval");
    if (interval) clock = setInterval(() => busy || send({ tick: true }), interval);
  });

  // Once on the page: keep JupyterLab's shortcuts off the controls, and name the sliders' handles.
  const shown = new ResizeObserver(() => {
    const controls = el.closest(".lc-experiment")?.querySelector(".lc-controls");
    if (!controls) return;
    controls.onkeydown = (event) => {
      if (event.key.startsWith("Arrow")) event.stopPropagation();
    };
    for (const slider of controls.querySelectorAll(".widget-slider")) {
      const name = slider.querySelector("label").textContent;
      slider.querySelector("[role=slider]")?.setAttribute("aria-label", name);
    }
    for (const part of [controls, el.parentElement]) part.dataset.lmSuppressShortcuts = "true";
  });
  shown.observe(el);

  return () => {
    clearInterval(clock);
    shown.disconnect();
  };
}

export default { render };
