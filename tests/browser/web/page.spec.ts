import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { eventually, expect, started, test, updateSite } from "../support/fixture";
import { StaticServer } from "../support/site";
import { edited, ticks, visit } from "./support";

/** A promise, and the function that keeps it. */
function gate(): [Promise<void>, () => void] {
  let open: () => void = () => undefined;
  return [new Promise<void>((resolve) => (open = resolve)), () => open()];
}

test("the page has the game's title and icon, and the title stays text", async ({ page, pack }) => {
  const title = '</title><b>"Tom" & {{icon}}';
  const files = edited("games/starter", "game.yaml", "Starter", JSON.stringify(title));
  const host = pack("games/starter", files);
  await visit(page, host.url);
  await expect(page).toHaveTitle(title);
  expect(await page.locator("#cover h1").textContent()).toBe(title);
  const icon = await page.locator("link[rel=icon]").evaluate((link: HTMLLinkElement) => link.href);
  expect(await (await fetch(icon)).text()).toBe(host.read("content/assets/icon.svg"));
});

test("the bar shows the download, and play waits for the first pictures", async ({ page, pack, server }) => {
  const host = pack("games/valley");
  const [[code, sendCode], [picture, sendPicture]] = [gate(), gate()];
  server.before = (path) =>
    path.endsWith("kithost.wasm") ? code : path.endsWith("terrain.png") ? picture : undefined;
  await page.goto(host.url);
  const { files } = JSON.parse(readFileSync(join(host.scratch, "my site/site.json"), "utf8")) as {
    files: { path: string; size: number }[];
  };
  const sizeOf = (name: string) => files.find(({ path }) => path.endsWith(name))?.size ?? NaN;
  const left = () =>
    page.locator("#cover progress").evaluate((bar: HTMLProgressElement) => bar.max - bar.value);
  await eventually(left).toBe(sizeOf("kithost.wasm") + sizeOf("terrain.png"));
  sendCode();
  await eventually(left).toBe(sizeOf("terrain.png"));
  await expect(page.locator("#cover")).toBeVisible();
  sendPicture();
  await started(page);
  expect(await page.evaluate(() => kithost.assets.held)).toContain("terrain.png");
  expect(server.requests.filter((path) => path.endsWith("terrain.png"))).toHaveLength(1);
});

test("a later scene's files are fetched only then, and it waits for them", async ({ page, pack, server }) => {
  const view = await visit(page, pack("games/circuit").url);
  const isAsset = (path: string) => path.includes("/files/");
  const [assets, sendAssets] = gate();
  const before = server.requests.filter(isAsset).length;
  server.before = (path) => (isAsset(path) ? assets : undefined);
  await view.choose(/./);
  await eventually(async () => (await view.state()).loading?.scene).toBeTruthy();
  await ticks(view, 5 * ((await view.state()).clock?.rate ?? 0)); // Longer than the desktop waits.
  const scene = (await view.state()).loading?.scene;
  expect(server.requests.filter(isAsset).length).toBeGreaterThan(before);
  sendAssets();
  await eventually(() => view.scenes()).toContain(scene);
});

test("a later scene's files are fetched again after a lost connection", async ({ page, pack }) => {
  const view = await visit(page, pack("games/circuit").url);
  await page.context().setOffline(true);
  await view.choose(/./);
  await expect(view.notices).toContainText("Waiting for the connection");
  await page.context().setOffline(false);
  await view.settle();
  expect(await page.evaluate(() => kithost.assets.held)).toContain("tarmac.svg");
});

test("an open page is told of an update, and never uses its files", async ({ page, pack }) => {
  const host = pack("games/circuit");
  const view = await visit(page, host.url);
  const held = await page.evaluate(() => kithost.assets.held);
  const assets = readdirSync(join(host.folder, "content/assets")).filter((name) => name.endsWith(".svg"));
  for (const name of assets) host.write({ [`content/assets/${name}`]: `${host.read(`content/assets/${name}`)} ` });
  updateSite(host);
  await view.choose(/./);
  await expect(view.notices).toContainText("This game has been updated.");
  const pictures = (await page.evaluate(() => kithost.assets.held)).filter((id) => id.endsWith(".svg"));
  expect(held).toEqual(expect.arrayContaining(pictures));
});

test("it plays inside a frame of another origin", async ({ page, pack, scratch }) => {
  const { url } = pack("games/starter");
  mkdirSync(join(scratch, "portal"));
  const sandbox = "allow-scripts allow-same-origin";
  writeFileSync(
    join(scratch, "portal/index.html"),
    `<iframe sandbox="${sandbox}" src="${url}" width="600" height="440"></iframe>`,
  );
  const portal = await new StaticServer(join(scratch, "portal")).start();
  await page.goto(portal.origin);
  portal.stop();
  const frame = page.frames()[1] ?? page.mainFrame();
  await started(frame);
  await frame.locator("#picture").click({ position: { x: 20, y: 420 } });
  await page.keyboard.press("ArrowDown");
  const y = () => {
    const { things, you } = kithost.connection.state;
    return things?.[`${you?.handle}`]?.y;
  };
  await eventually(() => frame.evaluate(y)).toBeGreaterThan(2);
});

test("each missing file is named", async ({ page, pack }) => {
  const files = ["kits/grid.wasm", "game.data", "site.json", "player/page.js", "player/page.css"];
  for (const file of files) {
    const host = pack("games/starter");
    rmSync(join(host.scratch, "my site", file));
    await page.goto(host.url);
    await expect(page.locator("#cover")).toContainText(`"${file}" could not be downloaded`);
  }
});

test("a damaged bundle is reported", async ({ page, pack }) => {
  const host = pack("games/starter");
  const index = join(host.scratch, "my site/game.data");
  writeFileSync(index, readFileSync(index).fill(0, 100, 200));
  await page.goto(host.url);
  await expect(page.locator("#cover")).toContainText(/This game cannot start\.[^]*bundle\.index/);
});

test("opening it as a file says what to do", async ({ page, pack }) => {
  await page.goto(pathToFileURL(join(pack("games/starter").scratch, "my site/index.html")).href);
  await expect(page.locator("#cover")).toContainText("must be opened through a web server");
});

test("an old browser is told so", async ({ page, pack }) => {
  await page.addInitScript(() => Reflect.deleteProperty(WebAssembly, "Tag"));
  await page.goto(pack("games/starter").url);
  await expect(page.locator("#cover")).toContainText("This browser is too old");
});
