import { BUILT_IN_TYPES } from '../fields/custom/site-types.ts';
import { fieldSchemas } from './field.ts';
import { definitionSchema } from './form.ts';
import { ANY_SCALAR, type JsonSchema } from '../syntax/readers/values.ts';

interface Variant extends JsonSchema {
  properties: Record<string, JsonSchema>;
  required: string[];
}

/** Given a `oneOf`, an editor offers only the types that a half-written field already fits. */
function chosenByType(variants: Variant[]): JsonSchema {
  const types = variants.map(({ properties }) => properties.type!);
  const { key, label } = variants[0]!.properties;
  return {
    type: 'object',
    required: ['type'],
    properties: {
      key: { description: key!.description },
      type: {
        description: 'What the field asks for or shows, which decides its other keys.',
        enum: types.map((type) => type.const),
        enumDescriptions: types.map((type) => type.description),
      },
      label: { description: label!.description },
    },
    allOf: variants.map((variant, index) => ({
      if: { required: ['type'], properties: { type: types[index] } },
      then: { title: `${String(types[index]!.const)} field`, ...variant },
    })),
  };
}

/** For editors. `schema.json` holds it without any site's own types. */
export function publishedSchema(types = BUILT_IN_TYPES): JsonSchema {
  const variants = fieldSchemas as Variant[];
  const custom = [...types.custom].map(([name, type]) => {
    const { extends: baseName, description, settings = {}, defaults = {} } = type;
    const base = variants.find(({ properties }) => properties.type!.const === baseName)!;
    const properties: Variant['properties'] = { ...base.properties };
    for (const [key, about] of Object.entries(settings))
      properties[key] = { description: about, ...ANY_SCALAR };
    properties.type = { description, const: name };
    return { ...base, properties, required: base.required.filter((key) => !(key in defaults)) };
  });
  const builtIn = variants.filter(({ properties }) => !types.custom.has(String(properties.type!.const)));
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Askwell form',
    ...definitionSchema,
    $defs: { field: chosenByType([...builtIn, ...custom]) },
  };
}
