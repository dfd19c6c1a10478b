import type { Report } from './report.ts';
import { isBlankNode, type Node, type TextNode } from './node.ts';
import { parseYaml } from './yaml.ts';

/** The front matter, with the body as its `description`. */
export function parseMarkdown(source: string, report: Report): Node | null {
  const opening = /^\s*---[ \t]*\n/.exec(source)?.[0];
  if (!opening) {
    const fix = 'start the file with the definition between two lines of `---`';
    return report.error({ offset: 0 }, 'the file has no front matter', fix);
  }
  const closing = /^---[ \t]*$/m.exec(source.slice(opening.length));
  if (!closing) {
    const fix = 'add a line of `---` after the last key';
    return report.error({ offset: opening.indexOf('-') }, 'the front matter is not closed', fix);
  }
  const matterEnd = opening.length + closing.index;
  const tree = parseYaml(source.slice(0, matterEnd), report);
  const text = source.slice(matterEnd + closing[0].length).trimStart();
  if (tree?.kind !== 'map' || text === '') return tree;

  const offset = source.length - text.length;
  const body: TextNode = { kind: 'text', text, offset, end: source.length, plain: false };
  const written = tree.entries.get('description');
  if (written && !isBlankNode(written.value)) {
    const message = 'the body of this file is already its description';
    report.error(written.key, message, 'remove this key or the body');
  }
  tree.entries.set('description', { key: { ...body, text: 'description' }, value: body });
  return tree;
}
