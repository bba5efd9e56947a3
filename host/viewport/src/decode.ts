// Turns a file's bytes into something that the page can draw or play.

import { context2d, element, own } from "./support";

export type Picture = ImageBitmap | HTMLCanvasElement;
export type Content = ImageBitmap | AudioBuffer | HTMLVideoElement | FontFace;

/** The files that a browser can use. A scene may have others. */
const KINDS = {
  image: /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i,
  sound: /\.(ogg|oga|opus|wav|mp3|flac|m4a)$/i,
  video: /\.(webm|mp4|ogv)$/i,
  font: /\.(woff2?|ttf|otf)$/i,
};
export type Kind = keyof typeof KINDS;

/** By extension, the smallest formats first. */
const SOUND_TYPES: Record<string, string> = {
  opus: "audio/ogg; codecs=opus",
  ogg: "audio/ogg; codecs=vorbis",
  oga: "audio/ogg; codecs=vorbis",
  m4a: "audio/mp4; codecs=mp4a.40.2",
  mp3: "audio/mpeg",
  flac: "audio/flac",
  wav: "audio/wav",
};

const LONGEST_SVG_SIDE = 8192;

export function kindOf(file: string): Kind | undefined {
  return (Object.keys(KINDS) as Kind[]).find((kind) => KINDS[kind].test(file));
}

/** The formats of one sound, in the order to try them. */
export function rankSounds(files: string[]): string[] {
  if (files.length < 2) return files;
  const probe = element("audio");
  const known = Object.keys(SOUND_TYPES);
  const rank = (file: string) => {
    const extension = file.slice(file.lastIndexOf(".") + 1).toLowerCase();
    const isPlayable = probe.canPlayType(own(SOUND_TYPES, extension) ?? "");
    return known.indexOf(extension) + (isPlayable ? 0 : known.length);
  };
  return [...files].sort((a, b) => rank(a) - rank(b));
}

export async function decode(file: Blob): Promise<Content | undefined> {
  if (file.type.startsWith("image/svg")) {
    // Only an element can read one.
    const image = Object.assign(new Image(), { src: URL.createObjectURL(await withSize(file)) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    return createImageBitmap(image);
  }
  if (file.type.startsWith("image/")) return createImageBitmap(file);
  if (file.type.startsWith("audio/")) {
    // Unlike a live context, this needs no gesture.
    return new OfflineAudioContext(1, 1, 48000).decodeAudioData(await file.arrayBuffer());
  }
  // From bytes, so that the page's policy need not allow fonts from anywhere.
  if (file.type.startsWith("font/")) return new FontFace("game", await file.arrayBuffer()).load();
  if (!file.type.startsWith("video/")) return undefined;
  const video = element("video");
  Object.assign(video, { muted: true, loop: true, playsInline: true });
  video.src = URL.createObjectURL(file);
  return video;
}

export function release(content: Content | undefined): void {
  if (content instanceof ImageBitmap) content.close();
  if (content instanceof HTMLVideoElement) {
    content.pause();
    URL.revokeObjectURL(content.src);
  }
}

/** Gives an SVG the size that its `viewBox` implies. Browsers would guess one, or refuse it. */
async function withSize(svg: Blob): Promise<Blob> {
  const text = await svg.text();
  const tags = text.matchAll(/<!--[^]*?(?:-->|$)|(<svg\b)((?:"[^"]*"|'[^']*'|[^>"'])*)/g);
  const root = [...tags].find(([, start]) => start);
  const pairs = [...(root?.[2] ?? "").matchAll(/\s([^\s=]+)\s*=\s*(["'])([^]*?)\2/g)];
  const valueOf = (name: string) => pairs.find(([, key]) => key === name)?.[3]?.trim() ?? "";
  // A percentage is no size, since there is nothing around the picture.
  const [wide, high] = ["width", "height"].map((key) => /^([\d.]+)([a-z]*)$/i.exec(valueOf(key)));
  const [, , across = 0, down = 0] = valueOf("viewBox")
    .split(/[\s,]+/)
    .map(Number);
  if (!root || (wide && high) || !(across > 0 && down > 0)) return svg;

  const [, length, unit = ""] = wide ?? high ?? [];
  const scale = length
    ? Number(length) / (wide ? across : down)
    : Math.min(LONGEST_SVG_SIDE / Math.max(across, down), 1);
  const [width, height] = [across, down].map((side) => `${side * scale}${unit}`);
  const others = pairs.filter(([, key]) => key !== "width" && key !== "height");
  const tag = `<svg width="${width}" height="${height}"${others.map(([pair]) => pair).join("")}`;
  const rest = text.slice(root.index + root[0].replace(/\/$/, "").length);
  return new Blob([text.slice(0, root.index), tag, rest], { type: svg.type });
}

export function recolor(image: ImageBitmap, transparent: string, tint: string): Picture {
  const { width, height } = image;
  const context = context2d(Object.assign(element("canvas"), { width, height }));
  const channelsOf = (color: string) => {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
    const { data } = context.getImageData(0, 0, 1, 1);
    context.clearRect(0, 0, 1, 1);
    return data;
  };
  const key = transparent ? channelsOf(transparent) : undefined;
  const factors = channelsOf(tint || "white");

  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (key && data[at] === key[0] && data[at + 1] === key[1] && data[at + 2] === key[2]) {
      data[at + 3] = 0;
    }
    for (let channel = 0; channel < 4; channel++) {
      data[at + channel] = ((data[at + channel] ?? 0) * (factors[channel] ?? 0)) / 255;
    }
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}
