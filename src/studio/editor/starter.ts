import { withFields } from '../../editing/with-fields.ts';

const FIELDS = [
  { key: 'rating', type: 'satisfaction', label: 'How did we do?', required: true },
  { key: 'comments', type: 'textarea', label: 'What could be better?' },
];

/** The first text of a new form. */
export function starter(extension: string, name: string, workspace: string): string {
  if (extension === '.json') {
    const form = { name, workspace: workspace === 'default' ? undefined : workspace, fields: FIELDS };
    return `${JSON.stringify(form, null, 2)}\n`;
  }
  const yaml = withFields(undefined, { name, workspace, fields: FIELDS });
  return extension === '.md' ? `---\n${yaml}---\n\nThis takes about a minute.\n` : yaml;
}
