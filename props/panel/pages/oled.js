// Draws a frame, which is in the OLED's own order, as the little squares of a real panel.

const PITCH = 8;

export function paintScreen(canvas, encoded) {
  const frame = atob(encoded);
  canvas.width = 128 * PITCH;
  canvas.height = 64 * PITCH;
  // Where the squares would be too small, the gaps between them only make moiré.
  const side = canvas.clientWidth * devicePixelRatio >= 128 * 6 ? PITCH - 0.6 : PITCH;
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#ffc45c";
  for (let at = 0; at < frame.length; at++) {
    for (let bits = frame.charCodeAt(at), y = (at >> 7) * 8; bits; bits >>= 1, y++) {
      if (bits & 1) pen.fillRect((at & 127) * PITCH, y * PITCH, side, side);
    }
  }
}
