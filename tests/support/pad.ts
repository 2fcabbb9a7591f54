// A simulated gamepad, with the standard layout.
export const [A, B, X, Y, LB, RB, START, UP, DOWN, LEFT, RIGHT] = [0, 1, 2, 3, 4, 5, 9, 12, 13, 14, 15];

/** Sets the simulated pad, or unplugs it with null, and waits until the game has read it. */
export const hold = (page, state: { buttons?: number[]; axes?: number[] } | null) =>
  page.evaluate((it) => setPad(it), state);

export async function tap(page, ...buttons: number[]) {
  for (const button of buttons) {
    await hold(page, { buttons: [button] });
    await hold(page, {});
  }
}

export const simulatePad = ({ page }) =>
  page.addInitScript(() => {
    let pad = null;
    let wasRead = () => {};
    navigator.getGamepads = () => {
      setTimeout(wasRead);
      return [null, pad];
    };
    window.setPad = (state) =>
      new Promise((resolve) => {
        const isNew = !pad;
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: !!state?.buttons?.includes(index) }));
        pad = state && { connected: true, mapping: "standard", buttons, axes: state.axes ?? [0, 0, 0, 0] };
        wasRead = resolve;
        if (isNew) dispatchEvent(new Event("gamepadconnected"));
      });
  });
