// Reports what the learner does to Python, and shows what Python sends back. It computes nothing.

const PATIENCE = 2000; // milliseconds without an answer, before the learner is told
const SLOW = "Waiting for Python. If no cell is running, run the cells again from the top.";
const GONE = "Python has stopped or restarted. To use this experiment, run the cells again from the top.";

function render({ model, el, words = { slow: SLOW, gone: GONE } }) {
  el.innerHTML = model.get("page");
  const part = (name) => el.querySelector(`.lc-${name}`);
  const [form, alert, play] = [part("form"), part("alert"), el.querySelector("[value=Play]")];
  const controls = [...el.querySelectorAll("[data-control]")].map((row) => ({
    name: row.dataset.control,
    input: row.querySelector("input, select"),
    readout: row.querySelector("[type=text]"),
  }));

  // One message is under way at a time. While it is, a newer move of a control replaces an older.
  const waiting = [];
  let busy = false;
  let patience, clock;
  function send(message) {
    const last = waiting.at(-1);
    if (message.moving && last?.moving === message.moving) waiting.pop();
    if (busy) return waiting.push(message);
    busy = true;
    patience = setTimeout(() => (alert.textContent = words.slow), PATIENCE);
    try {
      model.send(message);
    } catch {
      stop();
    }
  }

  function stop() {
    [patience, clock].forEach(clearTimeout);
    form.disabled = busy = true;
    alert.textContent = words.gone;
  }

  let shown = { controls: {} };
  function show() {
    const frame = model.get("frame");
    [patience, clock].forEach(clearTimeout);
    busy = false;
    if (waiting.length) send(waiting.shift());
    else if (frame.tick) clock = setTimeout(() => busy || send({ tick: true }), frame.tick);

    for (const name of ["marks", "reading"]) {
      if (frame[name] !== shown[name]) part(name).innerHTML = frame[name];
    }
    for (const { name, input, readout } of controls) {
      const [position, text] = frame.controls[name];
      // While a later move is under way, the learner's hand is ahead of this frame.
      if (!busy) input[input.type === "checkbox" ? "checked" : "value"] = position;
      if (readout && !readout.dataset.typing && readout.value !== text) {
        readout.value = text;
        input.setAttribute("aria-valuetext", text);
      }
    }
    if (play && frame.tick !== shown.tick) play.textContent = frame.tick ? "Pause" : "Play";
    if (alert.textContent) alert.textContent = "";
    shown = frame;
  }
  show();
  model.on("change:frame", show);
  model.on("comm_live_update", stop);

  for (const control of controls) watchControl(control, send);
  el.querySelectorAll(".lc-handle").forEach((area, i) => watchDrags(area, i, send));
  for (const button of el.querySelectorAll("button")) {
    button.onclick = () => send({ button: button.value });
  }
  // Plain keys belong to the control: to the notebook, an arrow leaves the cell and X cuts it.
  el.onkeydown = (event) => {
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    const runs = event.shiftKey && event.key === "Enter";
    if (!shortcut && !runs && event.key !== "Escape") event.stopPropagation();
  };
  bringIntoView(el);

  return () => [patience, clock].forEach(clearTimeout);
}

function wentSideways(from, to) {
  return Math.abs(to.clientX - from.clientX) > Math.max(Math.abs(to.clientY - from.clientY), 4);
}

function watchControl({ name, input, readout }, send) {
  let touch, before; // a finger that may yet turn out to be scrolling; the position that it found
  const report = () => {
    touch = undefined;
    const position = Number(input.type === "checkbox" ? input.checked : input.value);
    send({ control: name, position, moving: name });
  };
  input.oninput = () => touch || report();
  if (!readout) return;
  input.onpointerdown = (event) => {
    if (event.pointerType !== "mouse") [touch, before] = [event, input.value];
  };
  input.onpointermove = (event) => touch && wentSideways(touch, event) && report();
  input.onpointerup = () => touch && report();
  input.onpointercancel = () => {
    if (touch) [input.value, touch] = [before, undefined];
  };

  const finish = () => {
    if (readout.dataset.typing) send({ control: name, typed: readout.value });
    delete readout.dataset.typing;
  };
  readout.onfocus = () => readout.select();
  readout.oninput = () => (readout.dataset.typing = "yes");
  readout.addEventListener("keydown", (event) => event.key === "Enter" && finish());
  readout.onblur = finish;
}

function watchDrags(area, handle, send) {
  let press, unsure; // the event that began the drag; whether it may yet turn out to be a scroll
  const report = (event, moving) => {
    const box = area.parentElement.getBoundingClientRect();
    const at = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    send({ handle, press: press.timeStamp, at, moving });
  };
  area.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    area.setPointerCapture(event.pointerId);
    press = event;
    unsure = event.pointerType !== "mouse" && area.matches(".lc-sideways");
    if (!unsure) report(event);
  };
  area.onpointermove = (event) => {
    if (event.pointerId !== press?.pointerId) return;
    unsure &&= !wentSideways(press, event);
    if (!unsure) report(event, press.timeStamp);
  };
  area.onpointerup = (event) => unsure && report(event); // a tap
  area.onlostpointercapture = () => (press = unsure = undefined);
}

// Shift+Enter scrolls to the next cell, which may be long. Come back, unless the learner moves on.
function bringIntoView(el) {
  const done = new AbortController();
  for (const kind of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(kind, () => done.abort(), { capture: true, passive: true, signal: done.signal });
  }
  let frames = 30; // for which JupyterLab may still be laying out and scrolling
  const look = () => {
    if (done.signal.aborted || !frames--) return done.abort();
    const cell = el.closest(".jp-Cell");
    if (cell?.matches(".jp-mod-active, :has(+ .jp-mod-active)")) {
      const { top, bottom } = cell.getBoundingClientRect();
      if (bottom > -innerHeight && top < innerHeight) el.scrollIntoView({ block: "nearest" });
    }
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

export default { render };
