/** Runs in the page, and describes each way in which it does not fit a screen of this size. */
export function layoutFaults({ width, height }: { width: number; height: number }): string[] {
  const faults: string[] = [];
  const box = (element: Element): DOMRect => element.getBoundingClientRect();
  const shown = (selector: string): Element[] =>
    [...document.querySelectorAll(selector)].filter(
      (it) => it.checkVisibility({ visibilityProperty: true }) && box(it).width > 0 && box(it).height > 0,
    );
  const report = (fault: string, element: Element) => faults.push(`${fault}: ${element.outerHTML.slice(0, 120)}`);
  const overlap = (one: DOMRect, other: DOMRect): number =>
    Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left) - 1) *
    Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) - 1);
  const isOffScreen = ({ left, top, right, bottom }: DOMRect): boolean =>
    left < -1 || top < -1 || right > width + 1 || bottom > height + 1;

  if (document.documentElement.scrollWidth !== width) faults.push("the page scrolls sideways");
  for (const part of shown(".menu, .scrim").filter((it) => it.scrollWidth > it.clientWidth)) {
    report("scrolls sideways", part);
  }

  // Links within a sentence are exempt.
  for (const control of shown("a, button, input, select").filter((it) => !it.closest("p, .unseen"))) {
    const target = box(control.closest("label") ?? control);
    if (Math.min(target.width, target.height) < 43.9) report("is under 44 px", control);
    const cannotScroll = control.closest("nav, .stage, .hunt, .player");
    // A grid of pupils by words scrolls sideways within its own box.
    const { right } = control.closest(".grid") ? box(control.closest(".grid")) : target;
    if (cannotScroll ? isOffScreen(target) : right > width + 1) report("is off the screen", control);
  }

  const hasLargeText = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) > 16;
  for (const card of shown(".dialog.small, .trophy.logo, .stage .panel, .stage .stat, .lesson")) {
    const mayScroll = hasLargeText && card.closest(".dialog");
    if (!mayScroll && isOffScreen(box(card))) report("is cut off", card);
  }
  for (const label of shown(".stat, .wave, .lesson, .button:not(.round, .me)")) {
    const text = new Range();
    text.selectNodeContents(label);
    const [inner, outer] = [text.getBoundingClientRect(), box(label)];
    if (inner.width > outer.width + 2 || inner.height > outer.height + 2) report("is too small for its text", label);
  }

  // Garden's questions are cards, which are meant to cover the rest.
  const parts = shown(".stage :is(button, .stat, .wave, .mat, .panel, .lesson):not(.card, .card *)");
  parts.forEach((part, index) => {
    for (const other of parts.slice(0, index).filter((it) => overlap(box(it), box(part)) > 0)) {
      report(`overlaps .${other.className}`, part);
    }
  });
  for (const lesson of shown(".lesson")) {
    // Blocks' field starts empty, and the tips may lie on a part of it.
    for (const field of shown(".blocks .layers, .garden-game .room")) {
      const share = overlap(box(lesson), box(field)) / (box(field).width * box(field).height);
      if (share > (field.matches(".layers") ? 0.4 : 0)) report("is too far under the tips", field);
    }
  }
  return faults;
}
