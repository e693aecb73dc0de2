// The reader's answers, kept in the browser. Each has an entry of its own, so that two open tabs
// never overwrite each other's exercises.

export class Work {
  #unsaved = new Map(); // what the browser refused to keep, for as long as this page is open

  // Both languages have the same root, and another course on the same host has a different one.
  constructor(root, names) {
    this.prefix = `workbook:${root.pathname}:`;
    this.names = names;
  }

  // Returns { code, passed, beforeReset }, any of which may be missing.
  get(name) {
    try {
      return this.#unsaved.get(name) ?? JSON.parse(localStorage.getItem(this.prefix + name)) ?? {};
    } catch {
      return {};
    }
  }

  // Returns whether the change will outlast this page.
  update(name, changes) {
    const entry = { ...this.get(name), ...changes, format: 1 };
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(entry));
      this.#unsaved.delete(name);
      return true;
    } catch {
      this.#unsaved.set(name, entry);
      return false;
    }
  }

  answers() {
    const entries = this.names.map((name) => [name, this.get(name).code]);
    return Object.fromEntries(entries.filter(([, code]) => typeof code === "string"));
  }

  onChangeElsewhere(name, listener) {
    addEventListener("storage", ({ key }) => key === this.prefix + name && listener());
    addEventListener("pageshow", ({ persisted }) => persisted && listener());
  }
}
