import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that components draw from. It lives outside the builder's store, whose every change wakes every control. */
export class Watched<Value extends object> {
  value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.value = value;
  }

  set(changes: Partial<Value>): void {
    this.value = { ...this.value, ...changes };
    for (const listener of [...this.#listeners]) listener();
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useWatched<Value extends object>(watched: Watched<Value>): Value {
  const [, redraw] = useState(watched.value);
  useLayoutEffect(() => {
    redraw(watched.value);
    return watched.subscribe(() => redraw(watched.value));
  }, [watched]);
  return watched.value;
}
