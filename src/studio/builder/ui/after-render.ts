/** Preact draws in a microtask that a change has already queued, so this one runs after it, and before the next key. */
export function afterRender(work: () => void): void {
  queueMicrotask(() => queueMicrotask(work));
}

/** Once the change is drawn, focuses the last match inside `holder`. */
export function focusLast(holder: { current: Element | null }, selector: string): void {
  afterRender(() => [...(holder.current?.querySelectorAll<HTMLElement>(selector) ?? [])].at(-1)?.focus());
}
