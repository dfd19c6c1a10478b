import { parseArgs, type ParseArgsOptionsConfig } from 'node:util';
import type { ArgsDef, CommandDef, Resolvable } from 'citty';

/** citty passes over what it does not know, so a mistyped flag would silently change the result. */
export async function checkArguments<Args extends ArgsDef>(
  command: CommandDef<Args>,
  rawArgs: string[],
  path: string,
): Promise<void> {
  const refuse = (fault: string): Error => new Error(`${fault} See "${path} --help".`);

  if (command.subCommands) {
    const commands = await resolve(command.subCommands);
    const [name = '', ...rest] = rawArgs;
    const chosen = Object.hasOwn(commands, name) && commands[name];
    if (chosen) return checkArguments(await resolve(chosen), rest, `${path} ${name}`);
    throw new Error(`Unknown command "${name}". The commands are: ${Object.keys(commands).join(', ')}.`);
  }

  const options: ParseArgsOptionsConfig = {};
  let positionalsLeft = 0;
  for (const [name, arg] of Object.entries(await resolve<ArgsDef>(command.args ?? {}))) {
    // citty has no list of positionals, so by our own rule one with a plural name is a list.
    if (arg.type === 'positional') positionalsLeft += ['files', 'ids', 'words'].includes(name) ? Infinity : 1;
    else {
      const short = ['alias' in arg ? (arg.alias ?? []) : []].flat().find((alias) => alias.length === 1);
      options[name] = { type: arg.type === 'boolean' ? 'boolean' : 'string', ...(short && { short }) };
    }
  }
  let conditions = 0;
  for (const token of parseArgs({ args: rawArgs, options, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional') {
      if (positionalsLeft === 0) throw refuse(`Unexpected argument "${token.value}".`);
      positionalsLeft -= 1;
    }
    if (token.kind !== 'option') continue;
    if (!Object.hasOwn(options, token.name)) throw refuse(`Unknown option ${token.rawName}.`);
    if (token.name === 'where' && ++conditions > 1)
      throw refuse('Give --where once, and join the conditions with "and" or "or".');
    const lacksValue = !token.value || (!token.inlineValue && token.value.startsWith('-'));
    if (options[token.name]?.type === 'string' && lacksValue) throw refuse(`${token.rawName} needs a value.`);
  }
}

async function resolve<T extends object>(value: Resolvable<T>): Promise<T> {
  return typeof value === 'function' ? value() : value;
}
