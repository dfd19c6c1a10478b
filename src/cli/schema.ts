import { defineCommand } from 'citty';
import { publishedSchema } from '../definition/schema.ts';
import { loadFieldTypes } from '../bundle/field-types.ts';

export default defineCommand({
  meta: {
    name: 'schema',
    description: 'Print the JSON Schema of a definition, with this site’s own field types',
  },
  async run() {
    console.log(JSON.stringify(publishedSchema(await loadFieldTypes())));
  },
});
