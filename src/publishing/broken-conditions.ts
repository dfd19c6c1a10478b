import { conditionFault } from '../delivery/condition.ts';
import type { Definition } from '../engine/form.ts';
import type { Db } from '../store/db.ts';
import { listDestinations } from '../store/deliveries/destinations.ts';
import type { FormId } from '../store/forms/id.ts';
import { aboutFile, type Diagnostic } from '../syntax/diagnostic.ts';
import { code } from '../syntax/phrases.ts';

/** A warning for each destination whose condition the new version does not fit. Only owners may see an address. */
export async function brokenConditions(
  db: Db,
  form: FormId,
  definition: Definition,
  file: string,
): Promise<Diagnostic[]> {
  return (await listDestinations(db, form)).flatMap(({ kind, condition }) => {
    if (condition === null || !conditionFault(definition, condition)) return [];
    const message = `the condition ${code(condition)} of a ${kind} destination does not fit this version, so it will be sent every submission`;
    return aboutFile('warning', file, message, 'change it on the Delivery tab after you publish');
  });
}
