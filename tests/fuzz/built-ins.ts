/** Tells whether anything has written to the objects that all code shares. */

const CLASSES = [Object, Function, Array, String, Number, Boolean, Map, Set, Promise, Error, RegExp, Date];

const SHARED = new Map<string, object>([
  ...CLASSES.map((each) => [each.name, each] as const),
  ...CLASSES.map((each) => [`${each.name}.prototype`, each.prototype] as const),
  // A name such as `toString` leads to one of these.
  ...Object.entries(Object.getOwnPropertyDescriptors(Object.prototype)).flatMap(([name, { value }]) =>
    value ? [[`Object.prototype.${name}`, value] as const] : [],
  ),
]);

function stateOf(shared: object): unknown[] {
  const properties = Reflect.ownKeys(shared).flatMap((key) => {
    const { value, get, set } = Object.getOwnPropertyDescriptor(shared, key)!;
    return [key, value, get, set];
  });
  return [Object.getPrototypeOf(shared), ...properties];
}

/** Gives a function that names the built-ins which have changed since this call. */
export function watchBuiltIns(): () => string[] {
  const watched = Array.from(SHARED, ([name, shared]) => ({ name, shared, before: stateOf(shared) }));
  return () =>
    watched.flatMap(({ name, shared, before }) => {
      const now = stateOf(shared);
      return now.length === before.length && now.every((part, at) => Object.is(part, before[at])) ? [] : name;
    });
}
