import type { Thing } from "../protocol";
import { clamp, context2d, element } from "../support";
import { setFill } from "./paint";
import type { Box, Paint } from "./paint";

/** How a thing's picture differs from its art just now. */
export interface Look {
  opacity: number;
  /** Multiplies its colours. */
  tintColor: string;
  scale: number;
  scaleX: number;
  scaleY: number;
  offsetX: number;
  offsetY: number;
  rotation: number;
  /** Covers it, with a strength from 0 to 1. */
  flash?: { color: string; strength: number };
}

export function lookOf(thing: Thing): Look {
  const { opacity = 1, tintColor = "", scale = 1, scaleX = 1, scaleY = 1 } = thing;
  const { offsetX = 0, offsetY = 0, rotation = 0 } = thing;
  return { opacity, tintColor, scale, scaleX, scaleY, offsetX, offsetY, rotation };
}

const sheets: CanvasRenderingContext2D[] = [];

/** A spare canvas whose top left corner is blank. */
function blankSheet(index: number, width: number, height: number): CanvasRenderingContext2D {
  const sheet = (sheets[index] ??= context2d(element("canvas")));
  const { canvas } = sheet;
  // Drawing from a canvas may copy all of it, so one large thing must not slow all the others.
  const fits = (has: number, needs: number) => has >= needs && has <= 4 * needs + 128;
  if (!fits(canvas.width, width) || !fits(canvas.height, height)) {
    Object.assign(canvas, { width: width + 16, height: height + 16 });
  }
  sheet.globalCompositeOperation = "source-over";
  sheet.globalAlpha = 1;
  sheet.clearRect(0, 0, canvas.width, canvas.height);
  return sheet;
}

/**
 * Gives what `draw` draws within `reach` an opacity, a tint and a flash. It is drawn apart first,
 * so that its layers do not show through each other and what lies behind keeps its colours.
 */
export function drawColored(
  paint: Paint,
  { opacity, tintColor, flash }: Pick<Look, "opacity" | "tintColor" | "flash">,
  reach: Box,
  draw: (paint: Paint) => void,
): void {
  if (opacity <= 0) return;
  const isTinted = tintColor !== "" && tintColor !== "white";
  if (opacity >= 1 && !isTinted && !flash) return draw(paint);
  const { context } = paint;
  const [x, y] = [Math.max(Math.floor(reach.x), 0), Math.max(Math.floor(reach.y), 0)];
  const width = Math.min(Math.ceil(reach.x + reach.width), context.canvas.width) - x;
  const height = Math.min(Math.ceil(reach.y + reach.height), context.canvas.height) - y;
  if (!(width > 0 && height > 0)) return;

  let sheet = blankSheet(0, width, height);
  sheet.save();
  sheet.translate(-x, -y);
  draw({ ...paint, context: sheet });
  sheet.restore();
  if (isTinted) sheet = tinted(sheet.canvas, tintColor, width, height);
  if (flash) {
    sheet.globalCompositeOperation = "source-atop";
    sheet.globalAlpha = clamp(flash.strength, 0, 1);
    setFill(sheet, flash.color, "white");
    sheet.fillRect(0, 0, width, height);
  }
  const before = context.globalAlpha;
  context.globalAlpha = before * Math.min(opacity, 1);
  context.drawImage(sheet.canvas, 0, 0, width, height, x, y, width, height);
  context.globalAlpha = before;
}

function tinted(
  art: HTMLCanvasElement,
  color: string,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const sheet = blankSheet(1, width, height);
  // Over black, a soft shadow stays dark and does not take on the tint.
  sheet.fillStyle = "black";
  sheet.fillRect(0, 0, width, height);
  sheet.drawImage(art, 0, 0);
  sheet.globalCompositeOperation = "multiply";
  setFill(sheet, color, "white");
  sheet.fillRect(0, 0, width, height);
  sheet.globalCompositeOperation = "destination-in";
  sheet.drawImage(art, 0, 0);
  return sheet;
}
