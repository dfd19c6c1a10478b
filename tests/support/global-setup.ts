/** Runs once, before the workers start. They inherit its environment, and so do the threads of their stores. */
import { createRequire } from 'node:module';
import type * as joined from './joined.ts';

// Loaded by Node itself, so that it finds each package as a server would.
const { joinPackages }: typeof joined = createRequire(import.meta.url)('./joined.ts');

export default async function prepare() {
  const { NODE_OPTIONS = '' } = process.env;
  process.env.PLAIN_NODE_OPTIONS = NODE_OPTIONS;
  process.env.NODE_OPTIONS = `${NODE_OPTIONS} ${await joinPackages()}`.trim();
}
