/** The body of a Markdown file, which is its description. */
import { applyEdit } from './operations.ts';
import { fenceOf } from './parse.ts';
import type { Tree } from './tree.ts';
import type { Edit, Span } from './types.ts';
import { isRecord } from '../../engine/input.ts';

export const BODY_KEY = 'description';

/** Without the file's last line end. Undefined where there is no body. */
export function bodyOf({ format, text }: Tree): Span | undefined {
  if (format !== 'markdown') return undefined;
  const body = text.slice(fenceOf(text).end).trimStart();
  return body
    ? { start: text.length - body.length, end: text.length - (body.endsWith('\n') ? 1 : 0) }
    : undefined;
}

function withBody(tree: Tree, fresh: string): Tree {
  const { text } = tree;
  const body = bodyOf(tree);
  const head = text.slice(0, fenceOf(text).end);
  if (fresh.trim() === '') return body ? { ...tree, text: `${head}\n` } : tree;
  const end = body?.end === text.length && !fresh.endsWith('\n') ? '' : '\n';
  return { ...tree, text: (body ? text.slice(0, body.start) : `${head}\n\n`) + fresh.trimStart() + end };
}

export function applyToMarkdown(tree: Tree, edit: Edit): Tree {
  if (edit.op === 'set' && edit.path.length === 0 && isRecord(edit.value)) {
    const inMatter = tree.root.entries.some(({ key }) => key === BODY_KEY);
    const { [BODY_KEY]: description, ...others } = edit.value;
    const rest = applyEdit(tree, inMatter ? edit : { ...edit, value: others });
    return applyToMarkdown(rest, { op: 'set', path: [BODY_KEY], value: description });
  }
  const paths = 'path' in edit ? [edit.path] : [edit.from, edit.to];
  if (!paths.some(([first]) => first === BODY_KEY)) return applyEdit(tree, edit);
  const body = bodyOf(tree);
  const inMatter = !body && tree.root.entries.some(({ key }) => key === BODY_KEY);
  if (inMatter) return applyEdit(tree, edit);
  if (edit.op === 'set' && edit.path.length === 1 && typeof edit.value === 'string')
    return withBody(tree, edit.value);
  if (edit.op === 'remove' && edit.path.length > 1) return tree;
  // A body has one language, so anything else goes into the front matter.
  const value = body && tree.text.slice(body.start, body.end);
  return applyEdit(applyEdit(withBody(tree, ''), { op: 'set', path: [BODY_KEY], value }), edit);
}
