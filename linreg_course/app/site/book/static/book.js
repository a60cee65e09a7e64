import { watchExperiment } from "./experiments.js";
import { watchQuestion } from "./questions.js";

document.querySelectorAll(".experiment").forEach(watchExperiment);
document.querySelectorAll(".question").forEach(watchQuestion);

// What is too wide for the screen scrolls sideways, and the keyboard must be able to reach it.
const widths = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const box of document.querySelectorAll("pre, .output, .formula, .table-wrapper")) widths.observe(box);

// On a narrow screen, Furo's two menus open only to a pointer.
for (const icon of document.querySelectorAll(":is(.nav-overlay-icon, .toc-overlay-icon) > .icon")) {
  const box = icon.parentElement.control;
  const menu = document.querySelector(box.id === "__toc" ? ".toc-drawer" : ".sidebar-drawer");
  Object.assign(icon, { role: "button", tabIndex: 0, ariaLabel: `Menu: ${menu.ariaLabel}` });
  icon.onkeydown = (event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    icon.click();
  };
  box.addEventListener("change", () => box.checked && menu.querySelector("a").focus());
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    box.checked = false;
    icon.focus();
  });
}
document.querySelector(".toc-drawer").onclick = () => (document.getElementById("__toc").checked = false);
