/** Commands for a POSIX shell that run as they are shown. */
import { PATHS, routeUrl, type Addressing } from '../../config/urls.ts';
import type { Definition } from '../../engine/form.ts';
import type { Example } from '../../samples/example.ts';

export interface Command {
  title: string;
  note?: string;
  text: string;
}

/** Where the server is, and the form as it is served. */
export interface Served {
  origin: string;
  site: Addressing;
  definition: Definition;
}

const NEXT_LINE = ' \\\n  ';

export function quoted(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A handle that starts with a hyphen must not be taken for an option. */
export function askwell(command: string, handle: string, ...options: string[]): string {
  const words = handle.startsWith('-') ? [...options, '--', handle] : [handle, ...options];
  return `npx askwell ${command} ${words.map(quoted).join(' ')}`;
}

function curl({ origin, site, definition }: Served, path: string, ...more: string[]): string {
  const { access, handle } = definition;
  const key = access
    ? '"Authorization: Bearer $ASKWELL_KEY"'
    : quoted(`Authorization: Bearer ${encodeURIComponent(handle)}`);
  return [`curl ${quoted(origin + routeUrl(site, path))}`, `-H ${key}`, ...more].join(NEXT_LINE);
}

function submit(served: Served, example: Example): string {
  if ('answers' in example) {
    const body = quoted(JSON.stringify(example.answers));
    return curl(served, PATHS.submit, "-H 'Content-Type: application/json'", `-d ${body}`);
  }
  const makeFiles = new Set<string>();
  const parts = example.parts.map(([name, value]) => {
    // With -F, an answer that starts with @ or < would send a file of the sender's.
    if (typeof value === 'string') return `--form-string ${quoted(`${name}=${value}`)}`;
    makeFiles.add(`echo ${value.base64} | base64 -d > askwell-${value.name}`);
    return `-F ${quoted(`${name}=@askwell-${value.name}`)}`;
  });
  return [...makeFiles, curl(served, PATHS.submit, ...parts)].join(' &&\n');
}

/** `example` is absent where a submission would be refused. */
export function apiCommands(served: Served, example: Example | undefined): Command[] {
  const { access, handle } = served.definition;
  if (access === 'invite') {
    const text = askwell('invite create', handle, '--count', '10');
    return [{ title: 'Make ten invitations', note: 'It prints one link a line, and each works once.', text }];
  }
  const commands: Command[] = [];
  if (access) {
    const text = `export ASKWELL_KEY=$(${askwell('key create', handle, '--label', 'Command line')})`;
    commands.push({
      title: 'Issue a key',
      note: 'Run this first, in the same shell as the curl commands.',
      text,
    });
  }
  if (example) {
    const note = 'It is a real submission: it is stored, counted and delivered.';
    commands.push({ title: 'Send sample answers', note, text: submit(served, example) });
  }
  return [
    ...commands,
    { title: 'Get the questions and their JSON Schema', text: curl(served, PATHS.describe) },
  ];
}

/** `options` pick the workspace, for a form that is no longer served. */
export function exportCommands(handle: string, ...options: string[]): Command[] {
  // With ./ a name that starts with a hyphen is still a file's.
  const out = `${handle.startsWith('-') ? './' : ''}${handle}`;
  return [
    {
      title: 'Export the answers as CSV',
      text: askwell('export', handle, ...options, '--out', `${out}.csv`),
    },
    {
      title: 'Export them as a workbook, with labels',
      text: askwell('export', handle, ...options, '--labels', '--out', `${out}.xlsx`),
    },
  ];
}
