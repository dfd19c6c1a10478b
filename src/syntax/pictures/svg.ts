/**
 * An SVG that is opened at its own address is a document of the site's. Our servers send it in a sandbox, but a static
 * host may send no such header, so one with anything that could run is refused.
 */
import { Parser } from 'htmlparser2';
import { code } from '../phrases.ts';
import type { FileFault } from '../referred-files.ts';

const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';

/** By local name, whatever their namespace. */
const ACTIVE_ELEMENTS = new Set([
  'script',
  'handler',
  'iframe',
  'frame',
  'embed',
  'object',
  'meta',
  'base',
  'form',
]);

/** The only `data:` that may be named: a picture, or a font. Neither is a document. */
const ACTIVE_ADDRESS = /(^|;)(javascript:|data:(?!image\/(png|jpe?g|gif|webp|avif)[;,]|font\/))/i;

/** Elements inside one another. Browsers draw none that is deeper. */
const DEEPEST = 5000;

const SIZING = ['width', 'height', 'viewBox'];

function localName(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1).toLowerCase();
}

/** What in a tag could run, in words. */
function activePart(tag: string, attributes: Record<string, string>): string | undefined {
  const element = localName(tag);
  if (ACTIVE_ELEMENTS.has(element)) return `the element ${code(`<${tag}>`)}`;
  for (const [name, value] of Object.entries(attributes)) {
    const attribute = localName(name);
    if (attribute.startsWith('on')) return `the attribute ${code(name)}`;
    // What `<image>` loads is only ever drawn.
    if (element === 'image' && attribute === 'href') continue;
    // Browsers pass over spaces and line ends in a scheme.
    if (ACTIVE_ADDRESS.test(value.replace(/[\s\p{Cc}]/gu, ''))) return `a script’s address in ${code(name)}`;
  }
  return undefined;
}

/** Entities and style sheets add what no tag shows. Another encoding makes other tags of the same bytes. */
function activeDeclaration(source: string): string | undefined {
  if (/<!(ENTITY|ATTLIST)/.test(source)) return 'entities or attributes that it declares itself';
  if (/<\?(xml-stylesheet|xslt)/i.test(source)) return 'a style sheet instruction';
  if (/<!DOCTYPE[^<>]{0,500}</.test(source)) return 'declarations of its own';
  const encoding = /^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']*)/.exec(source)?.[1];
  return encoding && !/^(utf-8|(us-)?ascii|iso-8859-1)$/i.test(encoding)
    ? `the encoding ${code(encoding)}`
    : undefined;
}

/** Gives its root tag with only what sizes it, or nothing for bytes that are no SVG. */
export function readSvg(bytes: Uint8Array): { sizingTag: string } | FileFault | undefined {
  const source = new TextDecoder().decode(bytes);
  let root: { tag: string; attributes: Record<string, string> } | undefined;
  let active = activeDeclaration(source);
  let depth = 0;
  const onopentag = (tag: string, attributes: Record<string, string>): void => {
    root ??= { tag, attributes };
    active ??= activePart(tag, attributes);
    // The parser keeps a list of open tags, which would grow slow.
    if (++depth > DEEPEST) parser.pause();
  };
  const parser = new Parser({ onopentag, onclosetag: () => (depth -= 1) }, { xmlMode: true });
  parser.end(source);
  if (!root || localName(root.tag) !== 'svg' || depth > DEEPEST) return undefined;
  if (active) {
    const fix = 'export it again as a plain SVG, or as a PNG';
    return { problem: `could run script, because it has ${active}`, fix };
  }
  const { attributes } = root;
  if (!Object.values(attributes).includes(SVG_NAMESPACE)) {
    const fix = `add ${code(`xmlns="${SVG_NAMESPACE}"`)} to its first tag`;
    return { problem: 'names no namespace, so browsers would not draw it', fix };
  }
  const sizing = SIZING.filter((name) => /^[\w\s.,+-]{1,100}$/.test(attributes[name] ?? ''));
  return { sizingTag: `<svg ${sizing.map((name) => `${name}="${attributes[name]}"`).join(' ')}>` };
}
