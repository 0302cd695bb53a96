// Punch cards, with the holes that the printed ones have, and their way into the slot.

import { html, svg } from "./dom.js";

export function drawCard(number, holes, { length, width, hole }) {
  const r = hole / 2;
  const punched = holes.map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${hole} 0a${r} ${r} 0 1 0 ${-hole} 0`);
  const outline = `M6 0H${length}V${width}H0V6Z`;
  const rules = [1, 2, 3, 4, 5, 6, 7].map((n) => (n * width) / 8);
  return svg(
    "svg",
    { viewBox: `0 0 ${length} ${width}`, "aria-hidden": "true" },
    svg("path", { d: outline + punched.join(""), "fill-rule": "evenodd" }),
    rules.map((y) => svg("line", { x1: 10, x2: length - 10, y1: y, y2: y })),
    number && svg("text", { transform: `translate(${length - 2} ${width / 2}) rotate(-90)`, "text-anchor": "middle" }, number),
  );
}

export function flyInto(slot, card) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [card.getBoundingClientRect(), slot.getBoundingClientRect()];
  const ghost = html("div", { class: "card" }, card.cloneNode(true));
  Object.assign(ghost.style, { position: "fixed", left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px`, zIndex: 5, pointerEvents: "none" });
  document.body.append(ghost);
  const x = to.x + (to.width - from.width) / 2 - from.x;
  const y = to.y + to.height / 2 - from.y;
  const path = [
    { transform: "none", clipPath: "inset(0)" },
    { transform: `translate(${x}px, ${y}px)`, clipPath: "inset(0)" },
    { transform: `translate(${x}px, ${y - from.height}px)`, clipPath: "inset(100% 0 0)" },
  ];
  ghost.animate(path, { duration: 550, easing: "ease-in-out" }).onfinish = () => ghost.remove();
}
