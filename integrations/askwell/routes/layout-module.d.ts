declare module 'virtual:askwell/layout' {
  const Layout: (props: import('../customising.ts').LayoutProps) => unknown;
  export default Layout;
}
