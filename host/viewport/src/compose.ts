// Lays plugins' overlays over an image.

import type { ImageOverlay } from "./protocol";
import { context2d, element } from "./support";

/** `pieces` has each overlay's picture, or nothing where that could not be loaded. */
export function compose(
  image: ImageBitmap,
  overlays: ImageOverlay[],
  pieces: (ImageBitmap | undefined)[],
): Promise<ImageBitmap> {
  const { width, height } = image;
  const context = context2d(Object.assign(element("canvas"), { width, height }));
  context.drawImage(image, 0, 0);
  overlays.forEach(({ at: [x, y] = [0, 0], crop, replace }, index) => {
    const piece = pieces[index];
    if (!piece) return;
    const [left, top, across, down] = crop ?? [0, 0, piece.width, piece.height];
    if (replace) context.clearRect(x, y, across, down);
    context.drawImage(piece, left, top, across, down, x, y, across, down);
  });
  return createImageBitmap(context.canvas);
}
