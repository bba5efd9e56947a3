import { Assets } from "./assets";
import { Speaker } from "./audio";
import { Connection, RequestError } from "./connection";
import { Renderer } from "./draw/renderer";
import { Actions } from "./input/actions";
import { withHints } from "./input/bindings";
import { Gamepads } from "./input/gamepad";
import { listenToKeyboard } from "./input/keyboard";
import { listenToPointer } from "./input/pointer";
import { Router } from "./input/router";
import { TouchButtons } from "./input/touch";
import { mountInspector } from "./inspector";
import { followLanguage } from "./language";
import type { Link } from "./link";
import { Dialogs } from "./menus/dialogs";
import { Notices, showDiagnostics, showStatus } from "./menus/messages";
import { ModsMenu } from "./menus/mods";
import { OptionsMenu } from "./menus/options";
import { Panels } from "./menus/panels";
import { Rebinding } from "./menus/rebinding";
import { SavesMenu } from "./menus/saves";
import type { SaveFiles } from "./menus/saves";
import type { Command, Panel, ShownEvent } from "./protocol";
import { byId, element, touches } from "./support";
import { followTheme } from "./theme";
import { say, sayRefusal } from "./words";

export interface Viewport {
  connection: Connection;
  assets: Assets;
  renderer: Renderer;
}

/** Shows the game at the other end of the link in this page, and sends it the player's input. */
export function startViewport(link: Link, saveFiles?: SaveFiles): Viewport {
  const canvas = byId("picture") as HTMLCanvasElement;
  const savesButton = byId("open-saves");
  const noticeList = Object.assign(element("div"), { id: "notices", role: "log" });

  const connection = new Connection(link);
  const dialogs = new Dialogs(() => saves.update());
  const mods = new ModsMenu(connection, dialogs, (text) => notices.show(text));
  // Early, so that it knows of an offer before anything else answers a snapshot.
  const saves: SavesMenu = new SavesMenu(
    connection,
    dialogs,
    () => options,
    mods,
    () => notices,
    updatePanels,
    saveFiles,
  );
  const rebinding = new Rebinding(connection, dialogs, (text) => notices.show(text, "refusal"));
  const options = new OptionsMenu(connection, dialogs, rebinding, mods, send);
  let builtIn: Panel[] = [];
  const assets = new Assets(connection);
  const speaker = new Speaker(connection, assets);
  followTheme(byId("game"), connection, assets);
  const renderer = new Renderer(canvas, byId("fade"), connection, assets);
  const panels: Panels = new Panels(byId("panels"), canvas, noticeList, {
    state: () => ({ ...connection.state, panels: [...(connection.state.panels ?? []), ...builtIn] }),
    assets,
    withHints: (text, isOnButton) =>
      withHints(connection.state.controls, text, router.device, isOnButton),
    send,
    isMeant: (target) => router.doubles.counts(target),
    ask: (question, answer, run) => dialogs.ask(question, answer, run),
  });
  const notices = new Notices(noticeList, (node, text) => panels.items.setText(node, text));
  const actions = new Actions(connection, send);
  const router = new Router(connection, actions, panels, saves, rebinding, send, () => {
    renderer.point(undefined);
    updatePanels();
  });
  const gamepads = new Gamepads(router, () => notices.show(say("page.unknown-gamepad"), "refusal"));
  const touchButtons = new TouchButtons(byId("touch"), router);
  let inspecting = false;

  async function send({ verb, args = {}, run }: Command): Promise<void> {
    if (typeof run === "function") return void (await run((args as { value?: number }).value));
    if (saves.offering) return;
    try {
      const value = await connection.request({ type: "command", verb, args });
      const { finished, message } = (value ?? {}) as { finished?: boolean; message?: string };
      if (finished === false && message) notices.show(message, "refusal");
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.code !== "disconnected") notices.show(sayRefusal({ verb, args }, error), "refusal");
    }
  }

  function updatePanels(): void {
    const wasPlaying = router.playing;
    builtIn = saves.panels;
    panels.update();
    savesButton.hidden = !saves.available;
    touchButtons.update(connection.state.controls);
    if (wasPlaying && !router.playing) router.interrupt();
    if (!router.playing) renderer.point(undefined);
  }

  function showEvent({ role, data: { text, to, controls } }: ShownEvent): void {
    const { you } = connection.state;
    const isForYou = !to || to === you?.name || to === you?.handle;
    if (role === "notice" && text && isForYou) notices.show(text);
    if (role === "saves" && saves.available && isForYou) saves.show();
    if (role === "options" && isForYou) (controls ? rebinding : options).show();
  }

  function animate(): void {
    requestAnimationFrame(animate);
    const now = performance.now();
    gamepads.poll(connection.state.controls?.deadZone);
    if (router.device === "gamepad") speaker.wake();
    renderer.animate(now);
    panels.items.animate(now);
  }

  connection.on("snapshot", ({ game, inspect }) => {
    document.title = game.title;
    panels.items.invalidateIcons();
    updatePanels();
    if (inspect && !inspecting) mountInspector(connection, renderer, document.body);
    inspecting ||= inspect;
  });
  connection.on("frame", (frame) => {
    if (touches(frame, "sprites")) panels.items.invalidateIcons();
    if (touches(frame, "panels", "controls", "options", "sprites", "loading", "assets")) {
      updatePanels();
    }
    frame.events?.forEach(showEvent);
  });
  assets.onProgress(() => {
    panels.items.invalidateIcons();
    panels.update();
  });
  followLanguage(connection);
  showStatus(byId("status"), connection);
  showDiagnostics(
    byId("diagnostics"),
    connection,
    () => saves.show(),
    () => panels.focusModal(),
  );
  // A click acts, and leaves the keyboard where it was.
  savesButton.addEventListener("mousedown", (event) => event.preventDefault());
  savesButton.addEventListener("click", () => saves.show());
  listenToKeyboard(router);
  listenToPointer(canvas, router, renderer);
  canvas.addEventListener("focus", () => router.playing || panels.focusModal());
  animate();
  return { connection, assets, renderer };
}
