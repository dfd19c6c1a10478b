import { join, relative, sep } from 'node:path';
import ts from 'typescript';

/** The compiler leaves the extension on some of these, which then fail only when they are reached. */
const DYNAMIC_TS_IMPORT = /(\bimport\(['"]\.\.?\/[^'"]+)\.ts(?=['"]\))/g;

/**
 * Compiles TypeScript in memory, with no type check. Throws a SyntaxError if a file does not parse.
 * @param {string} root
 * @param {string[]} sources Paths from `root`.
 * @param {{ types: boolean }} options
 * @returns {Map<string, string>} Output by its path from `root`.
 */
export function compile(root, sources, { types }) {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const program = ts.createProgram(
    sources.map((path) => join(root, path)),
    {
      ...ts.parseJsonConfigFileContent(config, ts.sys, root).options,
      rootDir: root,
      outDir: join(root, 'lib'),
      noEmit: false,
      noCheck: true,
      // Only declarations need to know what a file imports.
      ...(types ? { declaration: true } : { noResolve: true, noLib: true, lib: undefined, types: [] }),
    },
  );
  const outputs = new Map();
  const { diagnostics } = program.emit(undefined, (path, text) =>
    outputs.set(relative(root, path).replaceAll(sep, '/'), text.replace(DYNAMIC_TS_IMPORT, '$1.js')),
  );
  const faults = [...program.getSyntacticDiagnostics(), ...diagnostics];
  if (faults.length > 0) {
    throw new SyntaxError(
      ts.formatDiagnostics(faults, {
        getCurrentDirectory: () => root,
        getCanonicalFileName: (path) => path,
        getNewLine: () => '\n',
      }),
    );
  }
  return outputs;
}
