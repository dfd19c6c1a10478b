/** Small changes to a sound input, so that most of it still reaches the code behind the parser. */
import type { Dice } from '../parity/generate.ts';
import { oddName, oddText, oddValue } from './words.ts';

type Holder = Record<string, unknown>;

function placesIn(value: unknown): [Holder, string][] {
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([key, each]) => [
    [value, key] as [Holder, string],
    ...placesIn(each),
  ]);
}

function put(holder: Holder, key: string, value: unknown) {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Cuts, repeats or adds a piece of text. */
export function damageText(dice: Dice, text: string): string {
  const at = dice.below(text.length + 1);
  const end = at + dice.pick([0, 1, 1, 3, 12, 60]);
  const piece = dice.pick(['', '', oddText(dice), oddText(dice), text.slice(at, end).repeat(2)]);
  return text.slice(0, at) + piece + (dice.percent(5) ? '' : text.slice(end));
}

export function damageBytes(dice: Dice, bytes: Uint8Array): Buffer<ArrayBuffer> {
  const at = dice.below(bytes.length + 1);
  const added = Buffer.from(dice.times(0, 3, () => dice.below(256)));
  const cut = dice.pick([added.length, added.length, 0, 1, 40, bytes.length]);
  return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]);
}

/** A copy of a JSON value with up to `most` parts replaced, moved, renamed, added or removed. */
export function damageTree<Tree>(dice: Dice, tree: Tree, most = 3): Tree {
  const copy = JSON.parse(JSON.stringify(tree));
  for (let left = 1 + dice.below(most); left > 0; left--) {
    const places = placesIn(copy);
    if (places.length === 0) break;
    const [holder, key] = dice.pick(places);
    const [donor, donorKey] = dice.pick(places);
    const [value, borrowed] = [holder[key], structuredClone(donor[donorKey])];
    const list = Array.isArray(holder) ? holder : undefined;
    dice.pick<() => unknown>([
      () => put(holder, key, oddValue(dice)),
      () => put(holder, key, oddName(dice)),
      () => put(holder, key, typeof value === 'string' ? damageText(dice, value) : oddText(dice)),
      () => put(holder, key, borrowed),
      () => put(holder, key, dice.pick([[value], Object.fromEntries([[oddName(dice), value]])])),
      () => (list ? list.splice(Number(key), 1) : Reflect.deleteProperty(holder, key)),
      () => (list ? list.push(structuredClone(value)) : put(holder, oddName(dice), borrowed)),
      () => (list ? list.reverse() : put(holder, donorKey, borrowed)),
    ])();
  }
  return copy;
}
