// While a game's wasm is on its way, does the slow things that its first frame would otherwise wait for.
// The game works without any of them.
(() => {
  const WIDEST_PHONE = 480;
  /** The scale at which a phone shows Garden's parts. `garden/art/sheet.rs` takes them if that suits it. */
  const PHONE_SCALE = 2;
  /** @type {{ styled: Promise<unknown>, needsSound: boolean, ahead: Record<string, Promise<any>> } | undefined} */
  const boot = Object(window).recessBoot;
  if (!boot) return;

  /** @param {HTMLImageElement} image */
  function render(image) {
    const size = { width: PHONE_SCALE * image.width, height: PHONE_SCALE * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const context = canvas.getContext("2d");
    if (!context) return;
    context.drawImage(image, 0, 0, size.width, size.height);
    Object.assign(image, { rendered: canvas });
    // A browser puts off the drawing until something reads it.
    return createImageBitmap(canvas, 0, 0, 1, 1);
  }

  /** Only a page's first audio context is slow to make. */
  function startAudio() {
    return new AudioContext().close();
  }

  const parts = boot.ahead["assets/garden/parts.svg"];
  const isPhone = devicePixelRatio >= 2 && Math.min(screen.width, screen.height) <= WIDEST_PHONE;
  if (parts && isPhone) parts.then(render).catch(Boolean);
  if (boot.needsSound) boot.styled.then(startAudio).catch(Boolean);
})();
