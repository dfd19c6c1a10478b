import { join } from 'node:path';

export interface ScriptOptions {
  /** What an error calls the entry. */
  name: string;
  /** Where the entry's imports start from. */
  folder: string;
  platform?: 'browser' | 'node';
  target?: string;
  /** An `iife` is for a plain `<script>`, which another origin can load without CORS. */
  format?: 'esm' | 'iife';
  /** Source to use in place of a file's, by its path. */
  replaced?: Record<string, string>;
}

/** Rolldown only warns of these, and the script would fail when it runs. */
const FATAL = ['UNRESOLVED_IMPORT', 'TOLERATED_TRANSFORM'];

/** Makes one script of an entry's source and all that it imports. Only a browser's script is minified. */
export async function bundleScript(
  source: string,
  { name, folder, platform = 'browser', target = 'es2022', format = 'esm', replaced = {} }: ScriptOptions,
): Promise<string> {
  // Most commands, and most servers, never bundle.
  const { build } = await import('rolldown');
  const entry = join(folder, name);
  const errors: string[] = [];
  const { output } = await build({
    input: entry,
    platform,
    transform: { target },
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === entry ? entry : null),
        load: (id) => (id === entry ? source : replaced[id]),
      },
    ],
    // Constants go where they are used, so that all the code behind one that is false is dropped.
    optimization: { inlineConst: true },
    checks: { bundlerTimings: false },
    onLog(level, log, report) {
      if (FATAL.includes(log.code ?? '')) errors.push(log.message);
      else report(level, log);
    },
    output: {
      format,
      minify: platform === 'browser',
      comments: { legal: true, annotation: false, jsdoc: false },
      codeSplitting: false,
    },
    write: false,
  });
  if (errors.length > 0)
    throw new Error(errors.join('\n').replaceAll(', treating it as an external dependency', ''));
  return output[0].code.trim();
}
