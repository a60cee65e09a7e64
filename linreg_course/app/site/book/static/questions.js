// Shows the replies that Python wrote when the site was built. Only a typed answer that
// it did not foresee, such as a calculation, needs Python now.

import { askPython, FAILED, startPythonIfStored } from "./python.js";

export function watchQuestion(box) {
  const card = box.querySelector("[data-turn]");
  const foreseen = new Map(Object.entries(JSON.parse(box.dataset.replies)));
  let turn = 0;

  function show(state, typed, reply) {
    const wrong = [...card.querySelectorAll(".lc-wrong")];
    card.replaceChildren(box.querySelector(`[data-state=${state}]`).content.cloneNode(true));
    for (const tried of wrong) {
      const fresh = card.querySelector(`[data-value=${tried.dataset.value}]`);
      tried.disabled = fresh.disabled;
      fresh.replaceWith(tried);
    }
    const input = card.querySelector("input");
    if (input) input.value = typed;
    if (reply) input.parentElement.after(reply);
    (reply ? input : card.querySelector(".lc-reply")).focus();
    if (reply) input.select();
  }

  function say(words) {
    card.querySelector(".lc-reply")?.remove();
    const note = Object.assign(document.createElement("p"), { className: "lc-reply", role: "status" });
    card.querySelector("input").parentElement.after(note);
    note.textContent = words;
    return note;
  }

  async function answer({ action, value }) {
    const typed = card.querySelector("input")?.value;
    const mine = ++turn;
    if (action === "show" || value) return show(value ?? "show", typed);
    const note = say("Checking…");
    try {
      const request = { ...JSON.parse(box.dataset.asked), typed };
      const wait = ({ text }) => (note.textContent = `Python will check this answer. ${text}`);
      const reply = foreseen.get(typed.trim()) ?? (await askPython("answer", request, wait));
      if (mine !== turn) return;
      if (reply) show("new", typed, document.createRange().createContextualFragment(reply));
      else show("right", typed);
    } catch (error) {
      console.error(error);
      note.textContent = FAILED;
    }
  }

  card.onclick = (event) => {
    const button = event.target.closest("[data-action]");
    if (button && event.detail < 2) answer(button.dataset); // half of a double click is no answer
  };
  card.onkeydown = (event) => {
    if (event.key === "Enter" && event.target.matches("input")) answer({ action: "answer" });
  };
  card.oninput = startPythonIfStored;
}
