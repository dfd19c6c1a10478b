/** `replyTo` and a receipt's `to` each name the one answer that mail goes to. */
import type { Definition } from '../../engine/form.ts';
import { traitsOf } from '../../fields/types.ts';
import { code, either, guess } from '../../syntax/phrases.ts';
import type { Report } from '../../syntax/report.ts';
import { definitionOf } from '../field.ts';
import type { Outline } from '../expression/outline.ts';

const MOST_LISTED = 5;

function faultOf(key: string, { entries, end, incomplete }: Outline): [string, string] | undefined {
  const addresses = [...end.level.entries.values()]
    .filter(({ field }) => definitionOf(field) && traitsOf(field).isMailAddress)
    .map(({ field }) => field.key);
  if (addresses.includes(key)) return undefined;
  const fix =
    addresses.length > 0
      ? `use ${either(addresses.slice(0, MOST_LISTED))}`
      : 'add an `email` field, and name its key here';
  const { field, level } =
    end.level.entries.get(key) ?? entries.find((entry) => entry.field.key === key) ?? {};
  if (level?.repeat)
    return [
      `${code(key)} is inside the repeat ${code(level.repeat.field.key)}, so it is not one address`,
      fix,
    ];
  if (field) return definitionOf(field) && [`${code(key)} is not an \`email\` field`, fix];
  const likely = guess(key, addresses);
  return incomplete
    ? undefined
    : [`unknown key ${code(key)}`, likely ? `did you mean ${code(likely)}?` : fix];
}

export function checkAddresses(definition: Definition, outline: Outline, report: Report): void {
  const check = (owner: object, name: string, key: string | undefined): void => {
    const fault = key && faultOf(key, outline);
    if (fault) report.error(report.placeOf(owner, name), ...fault);
  };
  check(definition, 'replyTo', definition.replyTo);
  for (const receipt of definition.receipt ?? []) check(receipt, 'to', receipt.to);
}
