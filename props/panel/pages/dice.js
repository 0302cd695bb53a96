// A die's outline, with a word or number on it.

import { svg } from "./dom.js";

const KITE = "M20 2 37 18V25L20 38 3 25V18Z";
const OUTLINES = {
  4: "M20 1 37 31H3Z",
  8: "M20 1 37 20 20 39 3 20Z",
  10: KITE,
  12: "M20 2 37 14.5 30.5 34.5H9.5L3 14.5Z",
  20: "M20 2 35.5 11V29L20 38 4.5 29V11Z",
  100: KITE,
};
const SQUARE = "M10 7H30Q33 7 33 10V30Q33 33 30 33H10Q7 33 7 30V10Q7 7 10 7Z";

export const drawDie = (sides, words) =>
  svg(
    "svg",
    { viewBox: "0 0 40 40" },
    svg("path", { d: OUTLINES[sides] ?? SQUARE }),
    svg("text", { x: 20, y: sides === 4 ? 22.5 : 20, "dominant-baseline": "central" }, words),
  );
