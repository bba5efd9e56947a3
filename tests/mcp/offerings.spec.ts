import { AjvJsonSchemaValidator, expect } from "../browser/support/packages";
import { CLIENTS, test } from "./assistant";

for (const which of CLIENTS) {
  test(`${which}: tools, prompts and resources follow the game's kits`, async ({ start }) => {
    const assistant = await start(which, "--tools", "calendar,dialogue");
    const { client } = assistant;
    const tools = async () => (await client.listTools()).tools.map(({ name }) => name);
    expect((await tools()).length).toBeLessThanOrEqual(27);
    expect((await client.listPrompts()).prompts).toEqual([]);

    for (const kit of ["calendar", "dialogue"]) await assistant.call("add_kit", { kit });
    await expect.poll(() => [...assistant.changed].sort()).toEqual(["prompts", "resources", "tools"]);
    expect(await tools()).toContain("calendar_sleep");
    await assistant.call("calendar_sleep");
    await assistant.call("step");
    expect(JSON.parse(await assistant.read("calendar://state"))).toMatchObject({ day: 2 });

    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual(
      expect.arrayContaining(["world://state", "rng://state", "schema://content/dialogue"]),
    );
    expect(await assistant.read("docs://mcp")).toContain("mcpServers");
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(4);
    await expect(assistant.read("content://dialogue/none")).rejects.toThrow("content://dialogue/none");

    const name = "write_dialogue";
    const { messages } = await client.getPrompt({ name, arguments: { speaker: "Ann" } });
    expect(messages).toMatchObject([
      { content: { text: expect.stringContaining("for Ann, about whatever") } },
      { content: { resource: { uri: "docs://kits/dialogue" } } },
    ]);
    await expect(client.getPrompt({ name })).rejects.toMatchObject({ code: -32602 });
    await expect(assistant.call("no_such_tool")).rejects.toMatchObject({ code: -32602 });
    const text = "x".repeat(2 ** 20);
    await expect(assistant.call("read_manual", { text })).rejects.toMatchObject({ code: -32600 });
    await assistant.call("check_game");
  });
}

test("every verb's tool has a name and schemas that a client takes", async ({ start }) => {
  const assistant = await start("sdk", "--tools", "all");
  for (const kit of ["farming", "animals", "input", "placement", "routing", "shop"])
    await assistant.call("add_kit", { kit });
  const { tools } = await assistant.client.listTools();
  expect(tools.length).toBeGreaterThan(100);
  expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);

  expect(JSON.stringify(tools)).not.toMatch(/"(refersTo|format)":/);
  const ajv = new AjvJsonSchemaValidator();
  const checks = new Map(
    tools.map(({ name, inputSchema }) => [name, ajv.getValidator(inputSchema as object)]),
  );
  for (const { name, description, annotations } of tools) {
    expect(`${name} ${description}`).toMatch(/^\w{1,64} [A-Z]/);
    expect([annotations?.readOnlyHint, annotations?.destructiveHint]).not.toContain(undefined);
  }
  expect(checks.get("farming_till")?.({ tile: [1, 2] }).valid).toBe(true);
  expect(checks.get("farming_till")?.({ tile: "here" }).valid).toBe(false);
  expect(checks.get("game_engine_set_state")?.({ "story.key": true }).valid).toBe(true);
});
