/** Drops what Askwell keeps once in a process, which would outlast a reload of its modules. */
export function forgetAskwell() {
  for (const symbol of Object.getOwnPropertySymbols(globalThis)) {
    if (symbol.description?.startsWith('askwell.')) Reflect.deleteProperty(globalThis, symbol);
  }
}
