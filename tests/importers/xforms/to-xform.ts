/** Writes the XForm of a small XLSForm, so that the tests need no Python. It knows only what their forms use. */

export type Row = Record<string, string | number>;

interface Node {
  row: Row;
  path: string[];
  /** The length of the path of each repeat around it. */
  repeats: number[];
  children: Node[];
}

const BIND_TYPES: Record<string, string> = {
  integer: 'int',
  decimal: 'decimal',
  date: 'date',
  time: 'time',
  geopoint: 'geopoint',
};
const BINDS = {
  relevant: 'relevant',
  calculation: 'calculate',
  constraint: 'constraint',
  required: 'required',
};

function escaped(text: string | number): string {
  return String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
}

function nest(survey: Row[]): Node[] {
  const all: Node[] = [{ row: {}, path: ['data'], repeats: [], children: [] }];
  const open = [all[0]!];
  for (const row of survey) {
    const parent = open.at(-1)!;
    if (String(row.type).startsWith('end ')) {
      open.pop();
      continue;
    }
    const repeats = [...parent.repeats, ...(parent.row.type === 'begin repeat' ? [parent.path.length] : [])];
    const node = { row, path: [...parent.path, String(row.name)], repeats, children: [] };
    parent.children.push(node);
    all.push(node);
    if (String(row.type).startsWith('begin ')) open.push(node);
  }
  return all;
}

export function toXForm(survey: Row[], choices: Row[]): string {
  const [root, ...nodes] = nest(survey) as [Node, ...Node[]];
  const absolute = ({ path }: Node): string => `/${path.join('/')}`;

  /** `${name}` is a relative path where both rows are in one repeat. */
  function xpath(from: Node, column: string, start = ''): string {
    const written = String(from.row[column]).replace(/\$\{(\w+)\}/g, (_, name: string) => {
      const to = nodes.find(({ row }) => row.name === name)!;
      const shared = to.repeats.findLast(
        (length) => from.repeats.includes(length) && from.path[length - 1] === to.path[length - 1],
      );
      return shared
        ? start + '../'.repeat(from.path.length - shared) + to.path.slice(shared).join('/')
        : absolute(to);
    });
    return escaped(written === 'yes' ? 'true()' : written);
  }

  function instance({ path, children }: Node): string {
    const name = path.at(-1)!;
    return `<${name}${name === 'data' ? ' id="trial"' : ''}>${children.map(instance).join('')}</${name}>`;
  }

  function bind(node: Node): string {
    const rules = Object.entries(BINDS).filter(([column]) => column in node.row);
    const type = node.children.length ? '' : ` type="${BIND_TYPES[node.row.type!] ?? 'string'}"`;
    return `<bind nodeset="${absolute(node)}"${type}${rules.map(([column, name]) => ` ${name}="${xpath(node, column)}"`).join('')}/>`;
  }

  function control(node: Node): string {
    const [type, list] = String(node.row.type).split(' ');
    const ref = absolute(node);
    const inner = node.children.map(control).join('');
    if (type === 'calculate') return '';
    if (list === 'group') return `<group ref="${ref}">${inner}</group>`;
    if (list === 'repeat') return `<group ref="${ref}"><repeat nodeset="${ref}">${inner}</repeat></group>`;
    if (!list) return `<input ref="${ref}"><label>Words</label></input>`;
    const tag = type === 'select_one' ? 'select1' : 'select';
    const filter = node.row.choice_filter ? `[${xpath(node, 'choice_filter', 'current()/')}]` : '';
    const items = `<itemset nodeset="instance('${list}')/root/item${filter}"><value ref="name"/><label ref="label"/></itemset>`;
    return `<${tag} ref="${ref}"><label>Words</label>${items}</${tag}>`;
  }

  const item = (row: Row): string =>
    `<item>${Object.entries(row)
      .map(([name, cell]) => `<${name}>${escaped(cell)}</${name}>`)
      .join('')}</item>`;
  const lists = [...Map.groupBy(choices, (row) => row.list_name)].map(
    ([name, rows]) => `<instance id="${name!}"><root>${rows.map(item).join('')}</root></instance>`,
  );
  return `<h:html xmlns="http://www.w3.org/2002/xforms" xmlns:h="http://www.w3.org/1999/xhtml" xmlns:jr="http://openrosa.org/javarosa">
<h:head><h:title>Trial</h:title><model><instance>${instance(root)}</instance>${lists.join('')}${nodes.map(bind).join('')}</model></h:head>
<h:body>${root.children.map(control).join('')}</h:body></h:html>`;
}
