export const WORKSPACE_ADVICE = 'use up to 64 letters, digits, `-` and `_`';

/** The name as it is stored and compared, or nothing if the text cannot name a workspace. */
export function workspaceName(typed: string): string | undefined {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(typed) ? typed.normalize().toLowerCase() : undefined;
}
