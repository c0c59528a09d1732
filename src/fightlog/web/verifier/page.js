// The verifier's page. Whatever the file holds is shown as text.

import {verify} from "./verify.js";

const file = /** @type {HTMLInputElement} */ (document.getElementById("file"));
const typedReceipts = /** @type {HTMLTextAreaElement} */ (document.getElementById("receipts"));

/** @param {string} list @param {{status: string, text: string}[]} lines */
function fill(list, lines) {
  const items = document.createDocumentFragment();
  for (const {status, text} of lines)
    items.append(Object.assign(document.createElement("li"), {className: status, textContent: text}));
  document.getElementById(list)?.replaceChildren(items);
}

async function show() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  const {findings, rolls} = verify(new Uint8Array(await chosen.arrayBuffer()), typedReceipts.value);
  fill("findings", findings);
  fill(
    "rolls",
    rolls.map(({entry, by, name, sides, faces, source, proved}) => ({
      status: proved ? "" : "unchecked",
      text: `Entry ${entry}: ${by}, ${name}, ${faces.length}d${sides}: ${faces.join(", ")}${source === "engine" ? "" : ` (${source})`}`,
    })),
  );
}

file.addEventListener("change", show);
typedReceipts.addEventListener("input", show);
addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  show();
});
