import type { Page } from "@playwright/test";

/** Puts a gamepad in this state, and waits until the page has read it. */
export function setGamepad(page: Page, pressed: number[], axes = [0, 0, 0, 0]): Promise<void> {
  const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) }));
  return page.evaluate(
    (pad) =>
      new Promise<void>((read) => {
        navigator.getGamepads = () => {
          read();
          return [null, pad as unknown as Gamepad];
        };
      }),
    { buttons, axes },
  );
}

export async function tapGamepad(page: Page, button: number): Promise<void> {
  await setGamepad(page, [button]);
  await setGamepad(page, []);
}
