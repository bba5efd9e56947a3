import { defineConfig } from "@playwright/test";
import { join } from "node:path";
import type { Options } from "./support/fixture";
import { buildFolder } from "./support/host";

const GAMES = ["brewery", "circuit", "ember", "keep", "starter", "valley"].map((id) => `${id}.spec.ts`);

export default defineConfig<Options>({
  projects: [
    { name: "desktop", testMatch: "*.spec.ts", testIgnore: "web/*" },
    // The example games are played in just the same way from their sites.
    {
      name: "web",
      testMatch: ["web/*.spec.ts", "mods.spec.ts", "patches.spec.ts", ...GAMES],
      outputDir: join(buildFolder, "web-results"),
      use: { onWeb: true },
    },
    { name: "bench", testMatch: "web/bench.ts", use: { screenshot: "off" } },
  ],
  outputDir: join(buildFolder, "browser-results"),
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  // These only end a test that has failed, so they allow for a very busy machine.
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 640, height: 480 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.KITHOST_CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
