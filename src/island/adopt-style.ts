const adopted = new Set<string>();

/** Adds styles that few visits need. Unlike a `<style>`, a constructed sheet passes a strict CSP. */
export function adoptStyle(css: string): void {
  if (adopted.has(css)) return;
  adopted.add(css);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@layer utilities.askwell{${css}}`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
