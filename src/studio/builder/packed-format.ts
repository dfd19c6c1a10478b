/** Most settings are the same in every type, so the page holds each once. */
import type { Format, TypeFormat } from '../../definition/format.ts';
import type { Setting } from '../../syntax/readers/control.ts';

export interface PackedFormat extends Omit<Format, 'types'> {
  settings: Setting[];
  /** Their settings are places in that list. */
  types: (Omit<TypeFormat, 'settings'> & { settings: number[] })[];
}

export function packFormat(format: Format): PackedFormat {
  const places = new Map<string, number>();
  const settings: Setting[] = [];
  function placeOf(setting: Setting): number {
    const text = JSON.stringify(setting);
    if (!places.has(text)) places.set(text, settings.push(setting) - 1);
    return places.get(text)!;
  }
  const types = format.types.map((type) => ({ ...type, settings: type.settings.map(placeOf) }));
  return { ...format, types, settings };
}

export function unpackFormat({ settings, types, ...rest }: PackedFormat): Format {
  return {
    ...rest,
    types: types.map((type) => ({ ...type, settings: type.settings.map((at) => settings[at]!) })),
  };
}
