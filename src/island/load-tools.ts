import type { LiveForm } from './live-form.ts';

/** `import()`, which the entry supplies: written here, it would bring a helper of TypeScript's into every page. */
export type Load = (url: string) => Promise<{ offerTools(live: LiveForm): void }>;

export function loadTools(live: LiveForm, load: Load): void {
  const { data } = live;
  if (
    data.tools &&
    (data.alwaysTools ?? document.modelContext ?? (navigator as { modelContext?: unknown }).modelContext)
  ) {
    void load(data.tools).then((tools) => tools.offerTools(live));
  }
}
