/** For a module that is loaded at its first use. `import()` alone would resolve the path again at each request. */
export function loadOnce<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => (loading ??= load());
}
