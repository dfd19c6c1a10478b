// For plain `tsc`, which cannot read components. Astro's tools resolve the real file, with its props.
declare module '*.astro' {
  const component: (props: Record<string, unknown>) => unknown;
  export default component;
}
