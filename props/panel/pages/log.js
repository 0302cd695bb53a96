// The log, newest first. The feed sends only the lines that this connection has not had.

import { html } from "./dom.js";

const MOST_LINES = 200;

export function paintLog(list, { afresh, lines }) {
  if (afresh) list.replaceChildren();
  for (const { at, text, by, success } of lines) {
    const look = [success === true && "good", success === false && "bad", by && "intervention"];
    const words = html("span", {}, text, by && html("small", {}, ` (${by})`));
    list.prepend(html("li", { class: look.filter(Boolean).join(" ") }, html("time", {}, at), words));
  }
  while (list.children.length > MOST_LINES) list.lastChild.remove();
}
