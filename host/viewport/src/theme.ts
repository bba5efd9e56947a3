// Styles the page by the game's theme. None of the theme's own text reaches a style: fonts get our
// names, colours are written by the browser, and images are drawn again into data URLs.

import type { Assets } from "./assets";
import type { Connection } from "./connection";
import type { Picture } from "./decode";
import type { NineSlice, Theme } from "./protocol";
import { clamp, context2d, element, own, touches } from "./support";

const PARTS = ["panel", "notice", "button", "touch"];
const STATES = ["normal", "hover", "focus", "pressed", "selected", "disabled"];
/** Without `fontPixels`, text is about so many pixels of art high. */
const USUAL_FONT_PIXELS = 8;
const LONGEST_FRAME_SIDE = 4096;

/** What theme.css reads from the game's element. */
interface Look {
  variables: Map<string, string>;
  /** The words of its `data-theme`. */
  features: string[];
}

/** Keeps the element, and the root's `--font`, in step with the theme and the window's size. */
export function followTheme(game: HTMLElement, connection: Connection, assets: Assets): void {
  let shown: Look = { variables: new Map(), features: [] };
  let used: (Picture | FontFace | undefined)[] = [];

  function update(hasChanged: boolean): void {
    const theme = connection.state.theme ?? {};
    // Asking for the files also keeps them, in a game that has no scene to list them.
    const fonts = [theme.font, theme.headingFont].map((id) => (id ? assets.font(id) : undefined));
    const frames = Object.values(theme.frames ?? {}).flatMap((states) => Object.values(states));
    const files = [...fonts, ...frames.map(({ src }) => assets.picture(src))];
    if (!hasChanged && files.every((file, index) => file === used[index])) return;
    for (const file of used) if (file instanceof FontFace) document.fonts.delete(file);
    used = files;

    const [text, heading] = fonts.map((font, index) => font && install(font, `game-font-${index}`));
    document.documentElement.style.setProperty("--font", text ?? "");
    const look = describe(theme, assets);
    if (text) look.features.push("font");
    if (heading ?? text) look.variables.set("--theme-heading-font", heading ?? "var(--font)");
    for (const name of shown.variables.keys()) game.style.removeProperty(name);
    for (const [name, value] of look.variables) game.style.setProperty(name, value);
    game.dataset.theme = look.features.join(" ");
    shown = look;
  }

  connection.on("snapshot", () => update(true));
  connection.on("frame", (frame) => update(touches(frame, "theme")));
  assets.onProgress(() => update(false));
  addEventListener("resize", () => update(true));
}

/** Gives a value for `font-family`. */
function install(font: FontFace, family: string): string {
  if (!document.fonts.has(font)) document.fonts.add(Object.assign(font, { family }));
  return `${font.family}, var(--default-font)`;
}

function describe(theme: Theme, assets: Assets): Look {
  const look: Look = { variables: new Map(), features: [] };
  const { variables, features } = look;

  // As style.css sizes text. A pixel of art is then a whole number of the screen's.
  const usual = clamp(0.025 * Math.min(innerWidth, innerHeight), 14, 30);
  const size = usual * clamp(theme.scale ?? 1, 0.5, 3);
  const fontPixels = clamp(theme.fontPixels ?? USUAL_FONT_PIXELS, 4, 64);
  // It leans upwards, since text that is a little too large is still easy to read.
  const screenPixels = Math.round((size * devicePixelRatio) / fontPixels + 0.2);
  const pixel = Math.max(screenPixels, 1) / devicePixelRatio;
  if (theme.fontPixels) features.push("pixel-font");
  if (theme.fontPixels ?? theme.scale) {
    variables.set("--theme-font-size", `${theme.fontPixels ? pixel * fontPixels : size}px`);
    variables.set("--theme-pixel", `${pixel}px`);
  }

  for (const [name, written] of Object.entries(theme.colors ?? {})) {
    const color = /^[a-z]+$/i.test(name) && parseColor(written);
    if (color) variables.set(`--color-${name}`, color);
  }
  for (const part of PARTS) {
    const states = own(theme.frames, part) ?? (part === "touch" ? theme.frames?.button : undefined);
    if (states) addFrame(look, part, states, pixel, assets);
  }
  return look;
}

function addFrame(
  { variables, features }: Look,
  part: string,
  states: Record<string, NineSlice>,
  pixel: number,
  assets: Assets,
): void {
  for (const state of STATES) {
    const frame = own(states, state);
    const picture = frame && assets.picture(frame.src);
    if (!frame || !picture) {
      if (state === "normal") return;
      continue;
    }
    const { slice = [], padding = slice, scale = 1, repeat } = frame;
    const sides = (numbers: number[], times: number, unit: string) =>
      [0, 1, 2, 3].map((side) => `${(numbers[side] ?? 0) * times}${unit}`).join(" ");
    const widths = sides(slice, pixel * scale, "px");
    const image = `url("${cut(picture, frame.crop)}") ${sides(slice, 1, "")} fill`;
    const name = `${part}-${state}`;
    variables.set(`--theme-${name}`, `${image} / ${widths} ${repeat ? "repeat" : "stretch"}`);
    features.push(name);
    if (state !== "normal") continue;
    variables.set(`--theme-${part}-padding`, sides(padding, pixel * scale, "px"));
    variables.set(`--theme-${part}-rendering`, Number.isInteger(scale) ? "pixelated" : "auto");
  }
}

/** A part of a picture as a data URL, since a border can only be a whole image. */
function cut(picture: Picture, crop: number[] = []): string {
  const [x = 0, y = 0, across = picture.width, down = picture.height] = crop;
  const [width, height] = [across, down].map((side) => clamp(side, 1, LONGEST_FRAME_SIDE));
  const canvas = Object.assign(element("canvas"), { width, height });
  context2d(canvas).drawImage(picture, -x, -y);
  return canvas.toDataURL();
}

/** As the browser writes it. Nothing for a text that is not just a colour. */
function parseColor(text: string): string | undefined {
  const context = context2d(element("canvas"));
  const [first, second] = ["#000", "#fff"].map((before) => {
    context.fillStyle = before;
    context.fillStyle = text; // A bad one leaves the style as it was.
    return context.fillStyle;
  });
  return first === second ? first : undefined;
}
