const adopted = new Set<string>();

/** Styles that only an agent's visit needs. A constructed sheet costs other visitors nothing, and passes a strict CSP. */
export function adoptStyle(css: string): void {
  if (adopted.has(css)) return;
  adopted.add(css);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@layer utilities.askwell{${css}}`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
