/** Preact draws in a microtask that a change has already queued, so this one runs after it, and before the next key. */
export function afterRender(work: () => void): void {
  queueMicrotask(() => queueMicrotask(work));
}
