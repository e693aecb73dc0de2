// A textarea that is pleasant for Python.

const INDENT = "    ";
// What a phone's keyboard types for quotes and minus signs.
const PLAIN = { "‘": "'", "’": "'", "“": '"', "”": '"', "—": "--" };

// Unlike setting `value`, this keeps the browser's undo history.
function type(area, text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function lineStart(area) {
  return area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
}

function shiftLines(area, outwards) {
  const start = lineStart(area);
  const { selectionStart, selectionEnd, value } = area;
  if (!outwards && selectionStart === selectionEnd) {
    return type(area, INDENT.slice((selectionStart - start) % INDENT.length));
  }
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end);
  const shifted = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (shifted === lines) return;
  area.setSelectionRange(start, end);
  type(area, shifted);
  const caret = Math.max(start, selectionStart + shifted.length - lines.length);
  if (selectionStart === selectionEnd) area.setSelectionRange(caret, caret);
  else area.setSelectionRange(start, start + shifted.length);
}

// Phones send no usable key events, so Enter and Backspace are caught as input.
function onBeforeInput(area, event) {
  const before = area.value.slice(lineStart(area), area.selectionStart);
  const indent = before.match(/^ */)[0];
  if (event.inputType === "insertLineBreak") {
    event.preventDefault();
    type(area, `\n${indent}${/[:[({]\s*$/.test(before) ? INDENT : ""}`);
  } else if (event.inputType === "insertText" && Object.hasOwn(PLAIN, event.data)) {
    event.preventDefault();
    type(area, PLAIN[event.data]);
  } else if (event.inputType === "deleteContentBackward" && indent && before === indent) {
    if (area.selectionStart !== area.selectionEnd) return;
    event.preventDefault();
    area.selectionStart -= indent.length % INDENT.length || INDENT.length;
    type(area, "");
  }
}

export function fit(area) {
  area.rows = Math.max(4, area.value.split("\n").length + 1);
}

export function makeEditor(area, onCheck) {
  // Tab indents only once the reader clicks or types, and Escape gives it back: never a trap.
  let editing = false;
  area.addEventListener("blur", () => (editing = false));
  area.addEventListener("click", () => (editing = true));
  area.addEventListener("input", () => {
    editing = true;
    fit(area);
  });
  area.addEventListener("beforeinput", (event) => event.cancelable && onBeforeInput(area, event));
  area.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const command = event.ctrlKey || event.metaKey;
    if (event.key === "Escape") {
      editing = false;
    } else if (event.key === "Enter" && command) {
      event.preventDefault();
      onCheck();
    } else if (event.key === "Tab" && editing && !command && !event.altKey) {
      event.preventDefault();
      shiftLines(area, event.shiftKey);
    }
  });
}
