const KEPT: unique symbol = Symbol.for('tests.kept');
const holder = globalThis as { [KEPT]?: Map<string, unknown> };

/** Makes a thing once for all the test files that this worker runs, each of which loads its modules anew. */
export function oncePerWorker<T>(name: string, make: () => T): T {
  const kept = (holder[KEPT] ??= new Map());
  if (!kept.has(name)) kept.set(name, make());
  return kept.get(name) as T;
}
