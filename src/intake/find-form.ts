import { unescape } from 'node:querystring';
import type { Definition } from '../engine/form.ts';
import type { FormKey } from '../store/form-keys.ts';
import { keyInLink, lookUpKey } from './form-access.ts';
import { Refusal } from '../errors/refusal.ts';
import { storeDown, type Services } from '../services/services.ts';

export function keyInHeaders(headers: Headers): string | undefined {
  const key = /^Bearer +(.+)/i.exec(headers.get('authorization') ?? '')?.[1] ?? headers.get('x-forma-key');
  // A header cannot carry every handle, so a key is percent-encoded there as in a path.
  return key?.includes('%') ? unescape(key) : key || undefined;
}

/** Finds the forms that requests name. */
export class Forms {
  readonly #services: Services;
  readonly #current: Map<string, Definition>;
  readonly #earlier = new Map<string, Definition>();

  constructor(services: Services) {
    this.#services = services;
    this.#current = new Map(services.site.definitions.map((definition) => [definition.handle, definition]));
  }

  byKey(key: string | undefined): Definition {
    const definition = key && (this.#current.get(key) ?? this.#current.get(key.normalize()));
    if (definition) return definition;
    const message = key
      ? 'No form has this key; a public form’s key is its file name without the extension, percent-encoded.'
      : 'The form key is missing; send it in “Authorization: Bearer” or “X-Forma-Key”.';
    throw new Refusal(401, message, { notice: 'gone', headers: { 'WWW-Authenticate': 'Bearer' } });
  }

  byHandle(handle: string | undefined): Definition | undefined {
    return handle ? this.#current.get(handle) : undefined;
  }

  /** The form that a handle, an issued key or an invitation names, and the key that came with the request. */
  async open(request: Request, name: string | undefined): Promise<{ definition: Definition; key?: FormKey }> {
    const issued = name ? await lookUpKey(this.#services, name) : undefined;
    const definition = this.byKey(issued?.form ?? name);
    return {
      definition,
      key: issued ?? (definition.access && (await lookUpKey(this.#services, keyInLink(request)))),
    };
  }

  /** A version that the store never saw gives the current one: its rules are the best there are to judge by. */
  async atVersion(current: Definition, version: string): Promise<Definition> {
    const { store, log } = this.#services;
    const name = `${current.handle}/${version}`;
    const definition =
      this.#earlier.get(name) ??
      (await store.getVersion(store.formIdOf(current), version).catch((error: unknown) => {
        throw storeDown(log, error);
      }));
    if (definition) this.#earlier.set(name, definition);
    return definition ?? current;
  }
}
