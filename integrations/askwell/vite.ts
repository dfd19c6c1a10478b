import type { ViteUserConfig } from 'astro';

/** Vite's `Plugin`, by way of Astro, which chooses the version. */
export type VitePlugin = Extract<NonNullable<ViteUserConfig['plugins']>[number], { name: string }>;
