import { createInterface } from 'node:readline/promises';

export const YES = { yes: { type: 'boolean', description: 'Do not ask first' } } as const;

/** Only a person at a terminal is asked. A script, a pipe and `$(…)` go straight on. */
export async function askFirst(question: string, isAgreed?: boolean): Promise<void> {
  if (isAgreed || !process.stdin.isTTY || !process.stdout.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl+C and Ctrl+D reject.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error('Nothing was changed.');
}
