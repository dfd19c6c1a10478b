/** The questions whose answers look alike in every version, but do not mean the same. */
import type { Field, Form } from '../../engine/form.ts';
import { shapeOf } from '../../fields/types.ts';
import { lineagesOf } from './lineages.ts';
import { isSameScale } from './scales.ts';

/** One of the scales that a question has had. */
export interface Scale {
  /** As its latest version has it. */
  field: Field;
  /** By version, the latest first. */
  fields: Map<string, Field>;
}

/** By key, or `repeat.key`. `versions` has the live one first. A type's name does not matter, as in a filter. */
export function rescaledIn(versions: Form[]): Map<string, Scale[]> {
  const rescaled = new Map<string, Scale[]>();
  const alike = Map.groupBy(lineagesOf(versions), ({ key, field }) => `${key} ${shapeOf(field)?.kind}`);
  for (const lineages of alike.values()) {
    const scales: Scale[] = [];
    for (const { field, fields, scales: kin } of lineages) {
      const isKin = (scale: Scale): boolean => kin.some((each) => each.field === scale.field);
      const same = scales.find((scale) => !isKin(scale) && isSameScale(field, scale.field));
      if (same) same.fields = new Map([...same.fields, ...fields]);
      else scales.push({ field, fields });
    }
    const { key } = lineages[0]!;
    if (scales.length > 1) rescaled.set(key, [...(rescaled.get(key) ?? []), ...scales]);
  }
  return rescaled;
}
