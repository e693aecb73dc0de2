// Brings a lesson's exercise blocks to life. autograder/site/blocks.py writes their HTML.

import { fit, makeEditor } from "./editor.js";
import { Grader } from "./grader.js";
import { Work } from "./work.js";

const root = new URL("../../", import.meta.url);
const { labels, links, ...site } = JSON.parse(document.getElementById("check-settings").text);
const grader = new Grader({
  ...site,
  runtime: new URL(site.runtime, root).href,
  engine: new URL(site.engine, root).href,
});
const work = new Work(root, Object.keys(links));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (...children) => element("p", { className: "exercise-note" }, ...children);

class Exercise {
  constructor(block) {
    const part = (name) => block.querySelector(`.exercise-${name}`);
    this.block = block;
    this.name = block.dataset.exercise;
    this.area = block.querySelector("textarea");
    this.stub = this.area.defaultValue;
    this.resetButton = part("reset");
    this.progress = part("progress");
    this.feedback = part("feedback");

    makeEditor(this.area, () => this.check());
    this.area.addEventListener("pointerup", () => grader.prepare(this.name), { once: true });
    this.area.addEventListener("input", () => grader.prepare(this.name), { once: true });
    this.area.addEventListener("input", () => this.save({ code: this.area.value, passed: false }));
    part("check").addEventListener("click", () => this.check());
    part("download").addEventListener("click", () => this.download());
    this.resetButton.addEventListener("click", () => this.reset());
    work.onChangeElsewhere(this.name, () => this.show());
    this.show();
    this.area.readOnly = false;
    part("actions").hidden = false;
  }

  show() {
    const { code = this.stub, passed = false, beforeReset } = work.get(this.name);
    if (this.area.value !== code) this.area.value = code;
    fit(this.area);
    this.block.classList.toggle("exercise-passed", passed);
    this.resetButton.textContent = code === this.stub && beforeReset ? labels.restore : labels.reset;
    this.resetButton.disabled = code === this.stub && !beforeReset;
  }

  save(changes) {
    if (!work.update(this.name, changes)) this.progress.textContent = labels.unsaved;
    if ("code" in changes) this.feedback.classList.add("exercise-stale");
    this.show();
  }

  // The answer is kept, even across visits, and the same button brings it back.
  reset() {
    const { code = this.stub, beforeReset } = work.get(this.name);
    if (code === this.stub) this.save({ code: beforeReset, passed: false });
    else this.save({ code: this.stub, beforeReset: code, passed: false });
  }

  async busyWith(task) {
    if (this.block.classList.contains("exercise-busy")) return;
    this.block.classList.add("exercise-busy");
    try {
      await task((label) => (this.progress.textContent = labels[label]));
    } catch (error) {
      this.feedback.classList.remove("exercise-stale");
      this.feedback.replaceChildren(note(labels.broken), note(error.message.slice(-300)));
    }
    if (this.progress.textContent !== labels.unsaved) this.progress.textContent = "";
    this.block.classList.remove("exercise-busy");
  }

  check() {
    return this.busyWith(async (onProgress) => {
      const code = this.area.value;
      const answers = { ...work.answers(), [this.name]: code };
      this.feedback.classList.add("exercise-stale");
      const { mark, html, notes, needs } = await grader.check(this.name, answers, onProgress);
      this.feedback.innerHTML = html; // the grader has escaped whatever it quotes
      this.feedback.append(...notes.map((text) => note(text)));
      if (needs in links) {
        const href = new URL(links[needs], root);
        this.feedback.append(note(labels.needs, element("a", { href }, needs)));
      }
      if (this.area.value !== code) return;
      this.feedback.classList.remove("exercise-stale");
      // A sealed exercise is worth nothing here, since only its form was checked.
      this.save({ passed: mark.status === "passed" && mark.max_score > 0 });
    });
  }

  download() {
    return this.busyWith(async (onProgress) => {
      onProgress("loading");
      const answers = { ...work.answers(), [this.name]: this.area.value };
      const zip = new Blob([await grader.pack(answers)], { type: "application/zip" });
      element("a", { href: URL.createObjectURL(zip), download: "submission.zip" }).click();
    });
  }
}

for (const block of document.querySelectorAll("[data-exercise]")) new Exercise(block);
