import { withFields } from '../../editing/with-fields.ts';

const EXAMPLES = [
  { key: 'rating', type: 'satisfaction', label: 'How did we do?', required: true },
  { key: 'comments', type: 'textarea', label: 'What could be better?' },
];

/** The first text of a new form. Whoever writes it by hand gets two questions to follow. */
export function starter(extension: string, name: string, workspace: string, isBlank = false): string {
  const fields = isBlank ? [] : EXAMPLES;
  if (extension === '.json') {
    const form = { name, workspace: workspace === 'default' ? undefined : workspace, fields };
    return `${JSON.stringify(form, null, 2)}\n`;
  }
  const yaml = withFields(undefined, { name, workspace, fields });
  if (extension !== '.md') return yaml;
  return `---\n${yaml}---\n${isBlank ? '' : '\nThis takes about a minute.\n'}`;
}
