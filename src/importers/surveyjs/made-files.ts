import { digestOf } from '../../syntax/referred-files.ts';
import { KeyMaker } from '../key-maker.ts';

/** The lists and pictures of one import, in a folder named after it. Equal ones are one file. */
export class MadeFiles {
  readonly byName = new Map<string, Uint8Array>();
  readonly #folder: string;
  readonly #stems = new KeyMaker();
  readonly #byDigest = new Map<string, string>();

  constructor(formName: string) {
    this.#folder = new KeyMaker().take(formName);
  }

  /** Returns the name by which the definition refers to it. */
  add(stem: string, extension: string, bytes: Uint8Array): string {
    const digest = digestOf(bytes);
    const name =
      this.#byDigest.get(digest) ?? `${this.#folder}/${this.#stems.take(stem.toLowerCase())}.${extension}`;
    this.#byDigest.set(digest, name);
    this.byName.set(name, bytes);
    return name;
  }
}
