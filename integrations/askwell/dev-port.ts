import { parsePort } from '../../src/config/settings.ts';

/** `astro dev` ignores PORT. As in the built server, PORT wins over Astro's config, and `--port` over both. */
export function devPort(configured: number): number {
  const port = process.env.PORT?.trim();
  const hasFlag = process.argv.some((argument) => /^--port(=|$)/.test(argument));
  return port && !hasFlag ? parsePort(port, 'PORT') : configured;
}
