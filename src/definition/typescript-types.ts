/** TypeScript types for what each form takes, made from the same schema as the API publishes. */
import { fieldsOf, type Definition } from '../engine/form.ts';
import type { JsonSchema } from '../engine/keywords.ts';
import { ANSWER_TYPES } from '../fields/types.ts';
import { localise } from '../i18n/localise.ts';
import { formSchema } from '../tools/describe.ts';

function typeOf(schema: JsonSchema, indent: string): string {
  const { type, items, properties, required = [] } = schema;
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (items) return `Array<${typeOf(items, indent)}>`;
  if (!properties) return type === 'string' || type === 'number' || type === 'boolean' ? type : 'unknown';
  const inner = `${indent}  `;
  const members = Object.entries(properties).map(([key, member]) => {
    const comment = member.description
      ? `${inner}/** ${member.description.replaceAll('*/', '*\\/').replace(/\s+/g, ' ')} */\n`
      : '';
    const isRequired = required.includes(key);
    return `${comment}${inner}${JSON.stringify(key)}${isRequired ? '' : '?'}: ${typeOf(member, inner)}${isRequired ? '' : ' | null'};\n`;
  });
  return `{\n${members.join('')}${indent}}`;
}

/** What `start` gives, for each form that assigns. Nothing where none does. */
function assignedTypes(definitions: Definition[]): string {
  const forms = definitions.flatMap((definition) => {
    const fields = fieldsOf(localise(definition).form).filter(({ isBalanced }) => isBalanced);
    if (fields.length === 0) return [];
    const properties = Object.fromEntries(
      fields.map((field) => [field.key, ANSWER_TYPES[field.type]!.schema(field)]),
    );
    const schema: JsonSchema = { type: 'object', properties, required: Object.keys(properties) };
    return `  ${JSON.stringify(definition.handle)}: ${typeOf(schema, '  ')};\n`;
  });
  return forms.length > 0 ? `\nexport interface FormAssigned {\n${forms.join('')}}\n` : '';
}

/** Interfaces with one member a form, by handle. */
export function answerTypes(definitions: Definition[]): string {
  const forms = definitions.map((definition) => {
    const schema = formSchema(ANSWER_TYPES, localise(definition).form);
    return `  ${JSON.stringify(definition.handle)}: ${typeOf(schema, '  ')};\n`;
  });
  return `// Made by \`npx askwell types\` from the definitions. Run it again after you edit them.\nexport interface FormAnswers {\n${forms.join('')}}\n${assignedTypes(definitions)}`;
}
