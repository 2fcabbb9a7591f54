// Seeded damage to JSON, of the kinds that get past a parser.

const ODD_VALUES = [null, true, "", "x", "<b>{0}</b>", "猫".repeat(300), [], [[]], {}];
const ODD_NUMBERS = [0, 1, -1, 0.5, 51, 255, 256, 32_767, -32_768, 65_535, 2 ** 31, 2 ** 32 - 1, 2 ** 53, 1e308];

/** Gives a function that picks from a list, by a linear congruential generator. */
export function picker(seed: number) {
  let state = seed;
  return <T>(items: T[]): T => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}

/** Each object or array inside a value, with each of its keys. */
const places = (value) =>
  Object.entries(Object(value) === value ? value : {}).flatMap(([key, child]) => [[value, key], ...places(child)]);

/** A copy with up to `most` of its parts changed, repeated or taken out. */
export function mutate(original: object, pick: ReturnType<typeof picker>, most = 2) {
  const copy = structuredClone(original);
  for (let left = 1 + pick([...Array(most).keys()]); left > 0 && places(copy).length; left--) {
    const [parent, key] = pick(places(copy));
    const old = parent[key];
    const alike = {
      number: [pick(ODD_NUMBERS), old + pick([-1, 1])],
      string: [old?.slice?.(0, old.length / 2), `${old}${old}`],
      boolean: [!old],
    }[typeof old] ?? [Array.isArray(old) ? [...old, ...old] : {}, Array.isArray(old) ? old.slice(0, 1) : old];
    parent[key] = structuredClone(pick([...alike, ...alike, pick(ODD_VALUES), undefined]));
  }
  return JSON.stringify(copy);
}
