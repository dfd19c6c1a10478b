import { customTypes } from '../fields/custom/registry.ts';
import { definitionSchema } from './form.ts';
import { ANY_SCALAR, type JsonSchema } from './values.ts';

interface Variant {
  properties: Record<string, JsonSchema>;
  required: string[];
}

/** For editors. `schema.json` holds it without any site's own types. */
export function publishedSchema(): JsonSchema {
  const variants = (definitionSchema.$defs as { field: { oneOf: Variant[] } }).field.oneOf;
  const custom = [...customTypes.types].map(
    ([name, { extends: baseName, description, settings = {}, defaults = {} }]) => {
      const base = variants.find(({ properties }) => properties.type!.const === baseName)!;
      const own = Object.entries(settings).map(
        ([key, about]) => [key, { description: about, ...ANY_SCALAR }] as const,
      );
      const properties = {
        ...base.properties,
        ...Object.fromEntries(own),
        type: { description, const: name },
      };
      return { ...base, properties, required: base.required.filter((key) => !(key in defaults)) };
    },
  );
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Askwell form',
    ...definitionSchema,
    $defs: { field: { oneOf: [...variants, ...custom] } },
  };
}
