import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, expect } from "./support/fixture";
import type { Files } from "./support/host";
import { BACKGROUND, patchwork, test } from "./tiled.support";
import type { Comparison } from "./tiled.support";
import { png } from "./support/yard";

const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];
const FLIPS = [0, H, V, D, H + V, H + D, V + D, H + V + D];
const SHEET = '<image source="../assets/sheet.png" width="64" height="64"/>';
const TALL = '<image source="../assets/tall.png" width="24" height="40"/>';

/** Tiles 1 to 16 are a sheet's, and 17 is tall. */
function tmx(body: string, { head = "", sheet = SHEET, tall = "", tallHead = "" } = {}): string {
  return `<map orientation="orthogonal" width="10" height="8" tilewidth="16" tileheight="16" ${head}>
    <tileset firstgid="1" tilewidth="16" tileheight="16">${sheet}</tileset>
    <tileset firstgid="17" tilewidth="24" tileheight="40" ${tallHead}>${tall}<tile id="0">${TALL}</tile>
    </tileset>${body}</map>`;
}

function layer(gidAt: (x: number, y: number) => number | false, head = ""): string {
  const cells = Array.from({ length: 80 }, (_, at) => gidAt(at % 10, Math.floor(at / 10)) || 0);
  return `<layer width="10" height="8" ${head}><data encoding="csv">${cells.join()}</data></layer>`;
}

/** Each is [gid, x, y, width, height], and perhaps more attributes. They are numbered from `first`. */
function objects(all: (number | string)[][], head = "", first = 1): string {
  const each = all.map(
    ([gid, x, y, width, height, more = ""], at) =>
      `<object id="${first + at}" gid="${gid}" x="${x}" y="${y}" width="${width}" height="${height}" ${more}/>`,
  );
  return `<objectgroup ${head}>${each.join("")}</objectgroup>`;
}

const GROUND = layer((x, y) => 1 + ((x + y) % 16));
const TREETOPS = layer((x, y) => y === 2 && 16);
const OFFSET = '<tileoffset x="3" y="-5"/>';
const HEAP = [
  [17, 30, 70, 24, 40],
  [17 + H, 40, 60, 24, 40],
  [17 + V, 20, 64, 24, 40],
];
const TURNED = [
  [17, 30, 50, 24, 40, 'rotation="90"'],
  [17 + H, 100, 90, 48, 80, 'rotation="-30"'],
];
const crowd = (x: number, y: number) => x > 1 && x < 6 && y > 2 && y < 6 && 17;
const ofClass = (name: string, text: string) =>
  text.replaceAll("<object ", `<object type="${name}" `);
const picture = (head: string, more = "") =>
  `<imagelayer ${head}><image source="../assets/tall.png" ${more}/></imagelayer>`;
const animated = (...frames: [number, number][]) => ({
  sheet: `${SHEET}<tile id="0"><animation>${frames
    .map(([id, length]) => `<frame tileid="${id}" duration="${length}"/>`)
    .join("")}</animation></tile>`,
});

interface Case extends Omit<Comparison, "reference"> {
  map: string;
  /** What Tiled draws, where that is not `map` itself. */
  same?: string;
  scene?: object;
  /** A path to set, and its value, before the picture is taken. */
  set?: [string, number];
}

const CASES: Record<string, Case> = {
  flips: { map: tmx(layer((x, y) => 1 + y + (FLIPS[x] ?? 0))) },
  "tall tiles, flipped and offset": {
    map: tmx(
      layer((x, y) => y % 4 === 3 && x % 3 === 0 && 17 + (FLIPS[x / 3 + y - 3] ?? 0)),
      { tall: OFFSET },
    ),
  },
  ...Object.fromEntries(
    ["right-down", "right-up", "left-down", "left-up"].map((order) => [
      order,
      { map: tmx(layer(crowd), { head: `renderorder="${order}"` }) },
    ]),
  ),
  "offsets, opacity and tint of layers and groups": {
    map: tmx(`${GROUND}<group offsetx="5" offsety="2" opacity="0.5">
      ${layer(crowd, 'offsetx="2" tintcolor="#ff8040"')}${objects(HEAP, 'offsetx="60" offsety="9"')}</group>`),
  },
  "objects from the top down": { map: tmx(objects(HEAP), { tall: OFFSET }) },
  "objects by index": { map: tmx(objects(HEAP, 'draworder="index"')) },
  "objects aligned, scaled and rotated": {
    map: tmx(objects([...TURNED, ...HEAP]), { tall: OFFSET, tallHead: 'objectalignment="top"' }),
    loose: true,
  },
  "transparent colours": {
    map: tmx(layer(() => 3) + picture('offsetx="9" offsety="7" repeatx="1"', 'trans="ff00ff"'), {
      sheet: SHEET.replace("/>", ' trans="ff00ff"/>'),
    }),
  },
  "images and objects with no size": {
    map: tmx(GROUND + layer(crowd) + objects([[17, 130, 60, 0, 0]]), {
      tallHead: 'objectalignment="center"',
    }).replace(/(\.png") width="\d+" height="\d+"/g, "$1"),
  },
  "an animation stops at a frame of no length": {
    map: tmx(GROUND, animated([1, 20], [5, 0], [9, 100000])),
  },
  "instances look like their tiles, between their layers": {
    map: tmx(GROUND + ofClass("plain", objects(HEAP, 'offsetx="4" opacity="0.5"')) + TREETOPS, {
      tall: OFFSET,
    }),
  },
  "an instance takes its tile along as it moves": {
    map: tmx(ofClass("plain", objects([[17 + H, 16, 72, 24, 40, 'name="tree"']]))),
    set: ["tree.transform.x", 5],
    same: tmx(objects([[17 + H, 80, 72, 24, 40]])),
  },
  "instances are rotated with their tiles": {
    map: tmx(ofClass("plain", objects(TURNED))),
    loose: true,
  },
  "instances' own sprites are flipped and rotated": {
    map: tmx(ofClass("drawn", objects(TURNED) + objects([[17 + V, 8, 124, 24, 40]], "", 9))),
    loose: true,
  },
  "a thing with no layer is sorted among the objects, under the treetops": {
    map: tmx(
      `${GROUND}${objects(HEAP).replace("</objectgroup>", '<object type="entry" name="start" visible="0"/>$&')}${TREETOPS}`,
    ),
    scene: {
      instances: [{ archetype: "drawn", at: [2, 1.625], components: { size: [1.5, 2.5] } }],
    },
    same: tmx(GROUND + objects([...HEAP, [17, 32, 66, 24, 40]]) + TREETOPS),
  },

  // Debian's Tiled 1.8 lacks what follows, and tmxrasterizer has no view for parallax. So each is
  // compared with a plainer map, which the format's reference says must look the same.
  "object opacity": {
    map: tmx(GROUND + objects([[17, 30, 70, 24, 40, 'opacity="0.5"']], 'opacity="0.5"')),
    same: tmx(GROUND + objects([[17, 30, 70, 24, 40]], 'opacity="0.25"')),
  },
  "a fill mode that keeps the aspect": {
    map: tmx(objects([[17, 10, 90, 100, 80]]), { tallHead: 'fillmode="preserve-aspect-fit"' }),
    same: tmx(objects([[17, 36, 90, 48, 80]])),
  },
  // The middle of the view is at 80, 64, which is 60, 24 from the origin.
  "the parallax origin": {
    map: tmx(layer(crowd, 'parallaxx="0.5" parallaxy="0.75"'), {
      head: 'parallaxoriginx="20" parallaxoriginy="40"',
    }),
    same: tmx(layer(crowd, 'offsetx="30" offsety="6"')),
  },
  "a blend mode": {
    map: tmx(
      GROUND + '<imagelayer mode="multiply"><image source="../assets/orange.png"/></imagelayer>',
    ),
    same: tmx(layer((x, y) => 1 + ((x + y) % 16), 'tintcolor="#ff8040"')),
  },
};

const ART: Files = {
  "content/assets/sheet.png": patchwork(64, 64, 1),
  "content/assets/tall.png": patchwork(24, 40, 2),
  "content/assets/orange.png": png(160, 128, () => "#ff8040"),
  "content/sprites/tall.yaml": { image: "tall", width: 24, height: 40 },
  "content/archetypes/plain.yaml": {},
  "content/archetypes/drawn.yaml": { spriteRef: "tall" },
};

test("maps look as Tiled draws them", async ({ gallery }) => {
  const cases = Object.entries(CASES);
  const files = { ...ART };
  cases.forEach(([, { map, same = map, scene }], at) => {
    files[`content/scenes/s${at}.yaml`] = { background: BACKGROUND, ...scene };
    files[`content/maps/s${at}.tmx`] = map;
    files[`content/references/s${at}.tmx`] = same;
  });
  files["content/references/nudged.tmx"] = tmx(
    layer((x, y) => 1 + y + (FLIPS[x] ?? 0), 'offsetx="1"'),
  );
  const shown = await gallery(files);
  for (const [at, [name, each]] of cases.entries()) {
    await shown.show(`s${at}`);
    if (each.set) {
      const [path, value] = each.set;
      await shown.played.view.command("set_path", { path, value }, true);
    }
    const differences = shown.compare({ ...each, reference: `references/s${at}.tmx` });
    await eventually(differences, name).toBe(0);
    if (at !== 0) continue;
    const nudged = shown.compare({ reference: "references/nudged.tmx" });
    expect(await nudged(), "a picture that is one pixel off does not pass").toBeGreaterThan(1000);
    const other = shown.compare({ reference: "references/s1.tmx", loose: true });
    expect(await other(), "nor does another pass loosely").toBeGreaterThan(1000);
  }
});

// Fonts differ from one program to another, so this goes by where the ink is.
test("a text object has its colour, alignment and wrapping", async ({ gallery }) => {
  const style = 'color="#ff0000" pixelsize="20" bold="1" wrap="1" halign="right" valign="bottom"';
  const shown = await gallery({
    ...ART,
    "content/scenes/s0.yaml": { background: BACKGROUND },
    "content/maps/s0.tmx": tmx(`<objectgroup><object x="16" y="16" width="80" height="96">
      <text ${style}>HHH HHH</text></object></objectgroup>`),
  });
  await shown.show("s0");
  const { view } = shown.played;
  const hasInk = async (x: number, y: number) =>
    view.page.evaluate(
      (at) => {
        const context = document.querySelector<HTMLCanvasElement>("#picture")?.getContext("2d");
        const pixels = context?.getImageData(at.x, at.y, 16, 16).data ?? new Uint8Array();
        return new Uint32Array(pixels.buffer).includes(0xff0000ff);
      },
      await view.pointOf(x, y),
    );
  await eventually(() => hasInk(5, 6)).toBe(true);
  expect([await hasInk(5, 4), await hasInk(1, 6), await hasInk(5, 2)]).toEqual([
    true,
    false,
    false,
  ]);
});

test("DotTiled's maps look as Tiled draws them @public", async ({ gallery }) => {
  const data = process.env.KITHOST_PUBLIC_DATA ?? "";
  test.skip(!data, "KITHOST_PUBLIC_DATA is not set");
  const root = join(data, "tiled-maps");
  const read = (...path: string[]) => readFileSync(join(root, ...path), "utf8");
  const names = readdirSync(root, { withFileTypes: true })
    .filter((each) => each.isDirectory())
    .map(({ name }) => name)
    .filter((name) => read(name, `${name}.tmx`).includes('orientation="orthogonal"'));
  expect(names.length).toBeGreaterThan(10);

  const files: Files = {};
  let seed = 0;
  names.forEach((name, at) => {
    const folder = `content/assets/${name}`;
    for (const file of readdirSync(join(root, name)).filter((each) => /\.t[ms]?x$/.test(each))) {
      const text = read(name, file);
      const images = text.matchAll(/<image source="(.+?)" width="(\d+)" height="(\d+)"/g);
      for (const [, path, width, height] of images) {
        files[`${folder}/${path}`] = patchwork(Number(width), Number(height), seed++);
      }
      // Tiled also draws shapes, which a game does not, and its fonts differ.
      files[`${folder}/${file}`] = text.replace(
        /<object (?![^>]*(gid|template)=)/g,
        '$&visible="0" ',
      );
    }
    files[`content/scenes/s${at}.yaml`] = { background: BACKGROUND };
    files[`content/maps/s${at}.yaml`] = { file: `../assets/${name}/${name}.tmx` };
  });
  const shown = await gallery(files);
  for (const [at, name] of names.entries()) {
    const text = read(name, `${name}.tmx`);
    await shown.show(`s${at}`, Number(/tilewidth="(\d+)"/.exec(text)?.[1]));
    const differences = shown.compare({ reference: `assets/${name}/${name}.tmx` });
    await eventually(differences, name).toBe(0);
  }
});
