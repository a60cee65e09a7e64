// The bar above the lab: where the work lives, how to take it along, and what we are waiting for.

const KEPT = "<b>Your work is saved only in this browser.</b> Download it to keep it safe.";
const NOT_KEPT =
  "<b>Your progress cannot be saved here, and Python cannot see your files.</b> " +
  "Use a window that is not private, and an address that starts with https.";

export class Bar {
  constructor(home, filesAreShared) {
    this.node = Object.assign(document.createElement("div"), { id: "course-bar" });
    this.node.innerHTML = `
      <link rel="stylesheet" href="${new URL("bar.css", import.meta.url)}">
      <section aria-label="Your work">
        <p>${filesAreShared ? KEPT : NOT_KEPT}</p>
        <button name="download">Download my work</button>
        <button name="upload" title="Your downloaded work, an assignment or a table">Upload</button>
        <input type="file" hidden>
        <a href="${home}">Course home</a>
      </section>`;
    // It floats, so that the notebook does not jump when it comes and goes.
    this.notice = Object.assign(document.createElement("div"), { id: "course-notice" });
    this.notice.innerHTML = `
      <div class="course-wait" hidden><span role="status"></span><progress aria-label="Progress"></progress></div>
      <div class="course-news" hidden><span role="alert"></span><button>Close</button></div>`;
    this.notice.querySelector("button").onclick = () => this.tell("");
    document.body.append(this.notice);
    if (!filesAreShared) this.node.querySelectorAll("button").forEach((button) => button.remove());
  }

  // JupyterLab lays its parts out by their least height, and ours depends on how the text wraps.
  onResize(layOut) {
    const section = this.node.querySelector("section");
    new ResizeObserver(() => {
      this.node.style.minHeight = `${section.offsetHeight}px`;
      layOut(this.node);
    }).observe(section);
  }

  onDownload(action) {
    const button = this.node.querySelector("[name=download]");
    button?.addEventListener("click", () => this.#run(action, "Packing your work"));
  }

  onUpload(action) {
    const input = this.node.querySelector("input");
    this.node.querySelector("[name=upload]")?.addEventListener("click", () => input.click());
    input.onchange = async () => {
      const [file] = input.files;
      if (file) await this.#run(() => action(file), `Reading ${file.name}`);
      input.value = "";
    };
  }

  wait({ text, share = null, failed = false }) {
    if (failed) {
      this.tell(text);
      this.giveUp?.(text);
    }
    const line = this.#show(".course-wait", (!failed && text) || this.busy);
    if (share === null) line.querySelector("progress").removeAttribute("value");
    else line.querySelector("progress").value = share;
  }

  tell(text) {
    this.#show(".course-news", text);
  }

  #show(kind, text) {
    const line = this.notice.querySelector(kind);
    line.hidden = !text;
    line.querySelector("span").textContent = text ?? "";
    return line;
  }

  async #run(action, words) {
    const setBusy = (busy) => {
      this.busy = busy;
      this.wait({});
      this.node.querySelectorAll("button").forEach((button) => (button.disabled = Boolean(busy)));
    };
    this.tell("");
    setBusy(words);
    const noPython = new Promise((resolve) => (this.giveUp = resolve));
    this.tell(await Promise.race([action().catch((error) => error.message), noPython]));
    setBusy("");
  }
}
