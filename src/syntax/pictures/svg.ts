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

const SIZING = ['width', 'height', 'viewBox'];

interface Tag {
  tag: string;
  attributes: Record<string, string>;
}

function localName(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1).toLowerCase();
}

/** What in a tag could run, in words. */
function activePart({ tag, attributes }: Tag): string | undefined {
  const element = localName(tag);
  if (ACTIVE_ELEMENTS.has(element)) return `the element ${code(`<${tag}>`)}`;
  for (const [name, value] of Object.entries(attributes)) {
    const attribute = localName(name);
    if (/^on[a-z]+$/i.test(name)) return `the attribute ${code(name)}`;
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

function firstTag(source: string): Tag | undefined {
  let found: Tag | undefined;
  const onopentag = (tag: string, attributes: Tag['attributes']): void => {
    found ??= { tag, attributes };
    parser.pause();
  };
  const parser = new Parser({ onopentag }, { xmlMode: true });
  parser.write(source);
  return found;
}

/**
 * Parsers differ on where a comment or an instruction ends. No tag of XML has a second `<`, so reading from each to the
 * next finds every tag that a browser would, whatever surrounds it.
 */
function activeTag(source: string): string | undefined {
  for (const [piece] of source.matchAll(/<[^<!?/][^<]+/g)) {
    const tag = firstTag(piece);
    const active = tag && activePart(tag);
    if (active) return active;
  }
  return undefined;
}

/** Gives its root tag with only what sizes it, or nothing for bytes that are no SVG. */
export function readSvg(bytes: Uint8Array): { sizingTag: string } | FileFault | undefined {
  const source = new TextDecoder().decode(bytes);
  const root = firstTag(source);
  if (!root || localName(root.tag) !== 'svg') return undefined;
  const active = activeDeclaration(source) ?? activeTag(source);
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
