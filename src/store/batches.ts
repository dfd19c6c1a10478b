/** By default, as many rows as both databases take in one statement. */
export function inBatches<Item>(items: Item[], size = 500): Item[][] {
  const length = Math.ceil(items.length / size);
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}
