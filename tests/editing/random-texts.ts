/** Random values, and a writer that spells them in as many styles as authors have. */
import type { Dice } from '../parity/generate.ts';

export type Plain = string | Plain[] | { [key: string]: Plain };

const KEYS = [
  'key',
  'type',
  'label',
  'hint',
  'when',
  'options',
  'fields',
  'value',
  'min',
  'en',
  'a b',
  'x:y',
];
const TEXTS = [
  ...['Tea', 'Your name', 'How was it, really?', "role == 'staff'", "'a' in diet", 'Note: this', 'Room #4'],
  ...[
    '1.10',
    '007',
    'true',
    'null',
    'No',
    '-1',
    '- item',
    '*bold*',
    '&c',
    '{{ name }}',
    '[a]',
    'a\\b',
    '"Hi"',
  ],
  ...[
    '',
    ' padded ',
    'ends:',
    'Chá ☕ 🎉',
    '---',
    '? what',
    '%',
    '@you',
    'tab\there',
    'a\u2028b',
    '| b',
    'C#',
  ],
  ...[
    'one\ntwo',
    'one\n\ntwo\n',
    '# Title\n\n- a\n  - b\n',
    'end\n\n',
    '\nstart',
    ' in\nset',
    'a\n---\nb',
    'a\n \nb',
  ],
  'A sentence that is long enough to be wrapped over several lines by its author',
];

export function randomValue(dice: Dice, depth: number): Plain {
  if (depth === 0 || dice.percent(35)) return dice.pick(TEXTS);
  if (dice.percent(45)) return dice.times(0, 4, () => randomValue(dice, depth - 1));
  return randomMap(dice, depth, 0);
}

export const randomKey = (dice: Dice) => dice.pick(KEYS);

function randomMap(dice: Dice, depth: number, least: number) {
  return Object.fromEntries(dice.times(least, 5, () => [randomKey(dice), randomValue(dice, depth - 1)]));
}

const pad = (count: number) => ' '.repeat(count);
const entriesOf = (value: Exclude<Plain, string>) =>
  Object.entries(value).map(([key, inner]) => [Array.isArray(value) ? undefined : key, inner] as const);

/** Each comment has a number of its own, so that a test can follow it. */
function writeYaml(dice: Dice, root: Record<string, Plain>, shares: boolean): string {
  const step = dice.pick([2, 2, 4]);
  const flush = dice.percent(25);
  const anchors: { name: string; isMap: boolean }[] = [];
  let [comments, names] = [0, 0];
  const comment = () => `# c${++comments};`;
  const trailing = () => (dice.percent(15) ? pad(1 + dice.below(2)) + comment() : '');

  function scalar(text: string, column: number) {
    const isWords = /^[\p{L}\d][\p{L}\d .]*$/u.test(text) && !text.endsWith(' ');
    const wrap = (line: string) =>
      line.length > 60 && dice.percent(70) ? line.replace(/ (?=wrapped|by)/g, `\n${pad(column + 2)}`) : line;
    if (isWords && dice.percent(75)) return wrap(text);
    if (!/[\n\t\u2028]/.test(text) && dice.percent(50)) return wrap(`'${text.replaceAll("'", "''")}'`);
    return wrap(
      JSON.stringify(text)
        .replace('\u2028', '\\u2028')
        .replace('á', dice.pick(['á', '\\u00e1'])),
    );
  }

  /** Gives an alias in the value's place, or the value with or without an anchor. */
  function shared(isMap: boolean, write: (anchor: string) => string, lead = '') {
    if (shares && anchors.length > 0 && dice.percent(12)) return `${lead}*${dice.pick(anchors).name}`;
    const name = shares && dice.percent(15) ? `n${++names}` : '';
    const text = write(name && `&${name}`);
    if (name) anchors.push({ name, isMap });
    return text;
  }

  function flow(value: Plain, column: number, mayBreak: boolean): string {
    if (typeof value === 'string') return scalar(value, column);
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const breaks = mayBreak && dice.percent(30) && entriesOf(value).length > 0;
    const members = entriesOf(value).map(([key, inner]) => {
      const isMap = typeof inner === 'object' && !Array.isArray(inner);
      const text = shared(isMap, (anchor) => `${anchor} ${flow(inner, column + 2, breaks)}`.trimStart());
      return key === undefined ? text : `${key}: ${text}`;
    });
    if (!breaks) {
      const space = members.length > 0 ? dice.pick(['', ' ']) : '';
      return open + space + members.join(dice.pick([', ', ', ', ' , '])) + space + close;
    }
    const lastComma = dice.pick(['', ',']);
    const lines = members.map((member, index) => {
      const above = dice.percent(15) ? `${pad(column + 4)}${comment()}\n` : '';
      return `${above}${pad(column + 4)}${member}${index < members.length - 1 ? ',' : lastComma}${trailing()}`;
    });
    return `${open}\n${lines.join('\n')}\n${pad(column + 2)}${close}`;
  }

  /** What follows a colon or a dash that stands in `column`. */
  function body(value: Plain, column: number, isItem: boolean, anchor: string): string {
    const lead = anchor && ` ${anchor}`;
    if (value === '' && dice.percent(50)) return lead + trailing();
    if (typeof value === 'string' && /^(one|# T|A sen|Tea)/.test(value) && dice.percent(60)) {
      const isFolded = !value.includes('\n') && dice.percent(60);
      const lines = (isFolded ? value.replace(/ (?=wrapped|by)/g, '\n') : value.replace(/\n$/, '')).split(
        '\n',
      );
      const header = (isFolded ? '>' : '|') + (value.endsWith('\n') ? '' : '-');
      return `${lead} ${header}${trailing()}\n${lines.map((line) => line && pad(column + 2) + line).join('\n')}`;
    }
    if (typeof value === 'string' || entriesOf(value).length === 0 || dice.percent(35))
      return `${lead} ${flow(value, column, true)}${trailing()}`;
    if (isItem && !anchor && dice.percent(85)) return ` ${block(value, column + 2, true).trimStart()}`;
    return `${lead}${trailing()}\n${block(value, column + (!isItem && flush && Array.isArray(value) ? 0 : step), false)}`;
  }

  function block(value: Exclude<Plain, string>, column: number, isCompact: boolean): string {
    const gap = dice.percent(20) ? '\n\n' : '\n';
    const bases = anchors.filter(({ isMap }) => isMap);
    const merges = !Array.isArray(value) && bases.length > 0 && dice.percent(25);
    const lines = entriesOf(value).map(([key, inner], index) => {
      const above = (index > 0 || !isCompact) && dice.percent(20) ? `${pad(column)}${comment()}\n` : '';
      const isMap = typeof inner === 'object' && !Array.isArray(inner);
      const text = shared(isMap, (anchor) => body(inner, column, key === undefined, anchor), ' ');
      const below = !text.includes('\n') && dice.percent(4) ? `\n${pad(column + 3)}${comment()}` : '';
      return `${above}${pad(column)}${key === undefined ? '-' : `${key}:`}${text}${below}`;
    });
    return [...(merges ? [`${pad(column)}<<: *${dice.pick(bases).name}`] : []), ...lines].join(gap);
  }

  return `${block(root, 0, false)}\n`;
}

function writeJson(dice: Dice, root: Plain): string {
  const step = dice.pick(['  ', '    ', '\t']);
  function write(value: Plain, indent: string | undefined): string {
    if (typeof value === 'string') return /^(1\.10|true|-1)$/.test(value) ? value : JSON.stringify(value);
    const inner = indent === undefined || dice.percent(25) ? undefined : indent + step;
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    const members = entriesOf(value).map(([key, each]) => (key ? `"${key}": ` : '') + write(each, inner));
    if (inner === undefined || members.length === 0)
      return open + members.join(dice.pick([', ', ','])) + close;
    return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
  }
  return `${write(root, '')}\n`;
}

export function randomSource(dice: Dice) {
  const root = randomMap(dice, 4, 2);
  const format = dice.pick(['yaml', 'yaml', 'yaml', 'json', 'md']);
  const shares = format !== 'json' && dice.percent(35);
  let text = format === 'json' ? writeJson(dice, root) : writeYaml(dice, root, shares);
  if (format === 'md') text = `---\n${text}---\n${dice.pick(['', '\nThe body.\n\n---\n\nkey: no\n'])}`;
  else if (dice.percent(10)) text = text.slice(0, -1);
  if (dice.percent(10)) text = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  return { file: `form.${format}`, text, shares };
}
