// The operations on lists that the language lacks.

/**
 * Returns the whole numbers from 0, up to but without n.
 * @param {number} n
 * @returns {number[]}
 */
export function indices(n) {
  return Array.from({ length: n }, (_, i) => i);
}

/**
 * Returns at most so many of some items, at even steps.
 * @template Item
 * @param {Item[]} items
 * @param {number} most
 * @returns {Item[]}
 */
export function spaced(items, most) {
  if (items.length <= most) return items;
  return indices(most).map((i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

/**
 * Sorts items into groups by a key, in order of first appearance.
 * @template Item, Key
 * @param {Iterable<Item>} items
 * @param {(item: Item) => Key} keyOf
 * @returns {Map<Key, Item[]>}
 */
export function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Returns the least and the greatest number of some lists. With none, the least is Infinity.
 * @param {Iterable<(number | null)[]>} lists
 * @returns {{low: number, high: number}}
 */
export function extent(lists) {
  let low = Infinity;
  let high = -Infinity;
  for (const list of lists) {
    for (const value of list) {
      if (value === null) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return { low, high };
}
