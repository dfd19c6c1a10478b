/** Gives the same random answers to ODK's engine and to the imported form, and finds where they part. */
import type { AnyNode, RootNode } from '@getodk/xforms-engine';
import { readDefinition } from '../../../src/definition/read.ts';
import type { Input } from '../../../src/engine/input.ts';
import { judge } from '../../../src/engine/judge.ts';
import type { Slot, Verdict } from '../../../src/engine/verdict.ts';
import { SERVER_ENGINE } from '../../../src/fields/server-engine.ts';
import { localise } from '../../../src/i18n/localise.ts';
import type { Loss } from '../../../src/importers/imported.ts';
import { writeDefinition } from '../../../src/importers/write.ts';
import { importXlsForm } from '../../../src/importers/xlsform/index.ts';
import { outline, sectionsAround, type OutlineItem } from '../../../src/importers/xlsform/outline.ts';
import { readWorkbook } from '../../../src/importers/xlsform/workbook.ts';
import { filesIn, type FileSource } from '../../../src/syntax/referred-files.ts';
import { diceOf } from '../../parity/generate.ts';
import { loadXForm } from './engine.ts';
import { fill, nameOf, rulesOf, type Hints } from './fill.ts';

type Aspect = 'shown' | 'calculated' | 'offered' | 'required' | 'refused';

export interface Difference {
  place: string;
  name: string;
  aspect: Aspect;
  theirs: unknown;
  ours: unknown;
  seed: number;
  /** The answers that its rules name. */
  given: Record<string, string>;
  /** The line of the import's report that tells of it. */
  reported?: string | undefined;
}

export interface Comparison {
  /** How often an aspect of a row was compared. */
  compared: number;
  /** How often it was not, because an answer that it depends on already differed or was refused. */
  passedOver: number;
  /** The first for each row and aspect. */
  differences: Difference[];
}

/** A question or calculation in one instance, and the path of that instance in the definition. */
interface Leaf {
  node: AnyNode;
  item: OutlineItem;
  prefix: string;
  /** It and the groups and repeats around it. */
  lineage: AnyNode[];
}

const COLUMNS: Record<Aspect, RegExp> = {
  shown: /\b(relevant|when|choice_filter|repeat_count)\b/,
  calculated: /\b(calculation|value|default)\b/,
  offered: /\b(choice_filter|choice|when)\b/,
  required: /\brequired\b/,
  refused: /\b(constraint|checks|choice_filter|pattern|min|max|default)\b/,
};
/** The last step of each path. */
const NAMES = /[\p{L}_][\p{L}\p{N}_.-]*(?![\p{L}\p{N}_.:-]|\s*[(/])/gu;

function valueOf(node: AnyNode): string {
  const text =
    'instanceValue' in node.currentState && node.currentState.relevant ? node.currentState.instanceValue : '';
  return /^(NaN|Invalid Date)$/.test(text) ? '' : text;
}

function asInput({ node, item }: Leaf): unknown {
  const text = valueOf(node);
  const { kind } = item.type;
  if (!text) return undefined;
  if (kind === 'choices') return text.split(' ');
  if (kind === 'consent') return true;
  if (kind === 'time' || kind === 'datetime') return text.replace(/:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/, '');
  return kind === 'number' ? Number(text) : text;
}

/** Lists the leaves, and puts their answers into `input`. */
function gather(lineage: AnyNode[], rows: Map<string, OutlineItem>, prefix: string, input: Input): Leaf[] {
  return (lineage.at(-1)!.currentState.children ?? []).flatMap((node): Leaf[] => {
    const item = rows.get(node.definition.nodeset.replace(/^\/[^/]+\//, ''));
    const inner = [...lineage, node];
    if (!item) {
      if (nameOf(node).endsWith('_other') && valueOf(node)) input[nameOf(node)] = valueOf(node);
      return [];
    }
    if (node.nodeType.startsWith('repeat-range')) {
      const instances = node.currentState.children!;
      const inputs = instances.map((): Input => ({}));
      input[item.key] = inputs;
      return instances.flatMap((instance, at) =>
        gather([...inner, instance], rows, `${prefix}${item.key}[${at}].`, inputs[at]!),
      );
    }
    if (node.currentState.children) return gather(inner, rows, prefix, input);
    const leaf = { node, item, prefix, lineage: inner };
    const matrix = item.parent?.matrixRows && item.parent.key;
    const value = asInput(leaf);
    if (value === undefined) return [leaf];
    if (matrix) input[matrix] = { ...(input[matrix] as Input), [item.name]: value };
    else input[item.key] = value;
    return [leaf];
  });
}

/** A calculation may have left its repeat. */
function slotOf({ item, prefix }: Leaf, { slots }: Verdict): Slot | undefined {
  const { key } = item.parent?.matrixRows ? item.parent : item;
  return slots.get(prefix + key) ?? slots.get(prefix.replace(/[^.]+\.$/, '') + key);
}

function isSame(theirs: string, ours: unknown): boolean {
  if (ours === undefined) return !theirs.trim();
  if (typeof ours === 'boolean') return [String(ours), String(Number(ours))].includes(theirs);
  if (typeof ours === 'number')
    return !!theirs && Math.abs(Number(theirs) - ours) <= 1e-9 * Math.max(1, Math.abs(ours));
  const plain = (text: string): string =>
    text
      .trim()
      .replace(/T00:00:00(\.0+)?(Z|\+00:00)$/, '')
      .replace(/:00(\.0+)?(Z|\+00:00)$/, '')
      .replace(/T00:00$/, '');
  return plain(theirs) === plain(ours as string);
}

function hintsOf(items: OutlineItem[]): Hints {
  const rules = items.flatMap(({ name, cells }) =>
    ['relevant', 'calculation', 'constraint'].map(
      (column) => `${cells.get(column) ?? ''} ${column === 'constraint' ? name : ''}`,
    ),
  );
  const literals = new Map<string, string[]>();
  for (const rule of rules) {
    const found = (rule.match(/(?<=')[\w -]{1,20}(?=')|(?<![\w.])-?\d+/g) ?? []).slice(0, 8);
    for (const name of rule.match(NAMES) ?? []) literals.set(name, [...(literals.get(name) ?? []), ...found]);
  }
  const counts = new Set(items.flatMap(({ cells }) => cells.get('repeat_count')?.match(NAMES) ?? []));
  for (const { name, cells } of items.toReversed())
    if (counts.has(name)) for (const each of cells.get('calculation')?.match(NAMES) ?? []) counts.add(each);
  return { literalsOf: (name) => literals.get(name) ?? [], isCount: (name) => counts.has(name) };
}

type Finding = [aspect: Aspect, theirs: unknown, ours: unknown, isSame: boolean];

function findingsOf({ node, item }: Leaf, slot: Slot | undefined, losses: Loss[]): Finding[] {
  const { relevant, required } = node.currentState;
  const isCalculated = !!rulesOf(node).calculation;
  const isVisible = !['model-value', 'attribute'].includes(node.nodeType);
  const equal = (aspect: Aspect, theirs: unknown, ours: unknown): Finding => [
    aspect,
    theirs,
    ours,
    theirs === ours,
  ];
  const isRefused = !!slot?.fault && slot.fault.code !== 'required';
  const findings =
    isVisible || (!isCalculated && slot?.field.default) ? [equal('shown', relevant, !!slot?.shown)] : [];
  if (findings[0]?.[3] === false) return findings;
  if (isCalculated)
    return [...findings, ['calculated', valueOf(node), slot?.value, isSame(valueOf(node), slot?.value)]];
  if (!relevant || !slot?.type || !isVisible || item.parent?.matrixRows) return findings;
  if (node.nodeType === 'select' && slot.field.options && !slot.field.optionsFrom) {
    const ours = slot.field.options
      .map(({ value }) => value)
      .filter((value) => !slot.hiddenOptions?.includes(value));
    const theirs = new Set(node.currentState.valueOptions.map(({ value }) => value));
    findings.push(equal('offered', [...theirs].sort().join(' '), ours.sort().join(' ')));
  }
  // A required note became a check on some question, which the engine does not refuse.
  const isBlocked =
    slot.fault?.code === 'check' && losses.some(({ cause }) => cause.startsWith('a required note became'));
  const isInvalid = 'constraint' in node.validationState && !node.validationState.constraint.valid;
  findings.push(equal('required', required, slot.required));
  return isBlocked && !isInvalid ? findings : [...findings, equal('refused', isInvalid, isRefused)];
}

function namedBy({ node, lineage, item }: Leaf, aspect: Aspect): string[] {
  const own = rulesOf(node);
  const conditions = lineage.map((each) => rulesOf(each).relevant);
  const filter = `${item.cells.get('choice_filter') ?? ''} ${item.cells.get('appearance') ?? ''}`;
  const rules = {
    shown: [...conditions, filter],
    calculated: [...conditions, own.calculation],
    offered: [filter],
    required: [own.required],
    refused: [own.constraint, filter],
  }[aspect];
  return rules.join(' ').match(NAMES) ?? [];
}

function reportOf({ item }: Leaf, aspect: Aspect, losses: Loss[]): string | undefined {
  const isInherited = aspect === 'shown' || aspect === 'calculated';
  const above = new Set(isInherited ? sectionsAround(item).map(({ place }) => place) : []);
  const tells = ({ effect, place, message }: Loss): boolean =>
    effect === 'behaviour' &&
    (place === item.place
      ? COLUMNS[aspect].test(message) ||
        (isInherited && COLUMNS.shown.test(message)) ||
        /typed in as text|not collected|cannot work/.test(message)
      : above.has(place) && COLUMNS.shown.test(message));
  return losses.find(tells)?.cause;
}

function compareRun(
  root: RootNode,
  verdictOf: (input: Input) => Verdict,
  rows: Map<string, OutlineItem>,
  losses: Loss[],
  seed: number,
): Comparison {
  const input: Input = {};
  const leaves = gather([root], rows, '', input);
  const verdict = verdictOf(input);
  const findings = leaves.map((leaf) => findingsOf(leaf, slotOf(leaf, verdict), losses));
  // A difference is traced to where it starts. What depends on that is bound to differ too.
  const isUnsound = (leaf: Leaf, at: number): boolean => {
    const { value, fault } = slotOf(leaf, verdict) ?? {};
    const cell = leaf.item.parent?.matrixRows ? (value as Input | undefined)?.[leaf.item.name] : value;
    const isLost = !!valueOf(leaf.node) !== (cell !== undefined) && !leaf.item.type.isClock;
    return (
      isLost ||
      findings[at]!.some(([aspect, , , same]) => aspect === 'calculated' && !same) ||
      (!!fault && fault.code !== 'required')
    );
  };
  const rowsByName = (some: Leaf[]) => Map.groupBy(new Set(some.map(({ item }) => item)), ({ name }) => name);
  const unsound = rowsByName(leaves.filter(isUnsound));
  const waiting = rowsByName(leaves.filter((leaf) => slotOf(leaf, verdict)?.fault));
  const result: Comparison = { compared: 0, passedOver: 0, differences: [] };
  for (const [at, leaf] of leaves.entries()) {
    for (const [aspect, theirs, ours, same] of findings[at]!) {
      const named = namedBy(leaf, aspect);
      // Another row may have the same name as this one.
      const names = (found: typeof unsound): boolean =>
        named.some((name) => found.get(name)?.some((item) => item !== leaf.item));
      if (names(unsound) || (aspect === 'refused' && names(waiting))) {
        result.passedOver++;
        continue;
      }
      result.compared++;
      if (same) continue;
      const { place, name } = leaf.item;
      const sources = leaves.filter((each) => each === leaf || named.includes(each.item.name));
      const given = Object.fromEntries(
        sources.map((each) => [each.prefix + each.item.name, valueOf(each.node)]),
      );
      result.differences.push({
        place,
        name,
        aspect,
        theirs,
        ours,
        seed,
        given,
        reported: reportOf(leaf, aspect, losses),
      });
    }
  }
  return result;
}

export interface Trial {
  workbook: Buffer;
  /** The same form as an XForm. */
  xform: string;
  files: FileSource;
  seeds: number[];
}

/** Needs `installDom`. */
export async function compareWithOdk({
  workbook,
  xform,
  files,
  seeds,
}: Trial): Promise<Comparison & { losses: Loss[] }> {
  const imported = await importXlsForm(workbook, 'trial', files);
  const written = writeDefinition(imported);
  const { losses } = imported.ledger;
  const localised = localise(
    readDefinition(written.text, 'trial.yaml', undefined, filesIn(written.files)).definition!,
  );
  const items = outline((await readWorkbook(workbook)).survey, () => undefined);
  const rows = new Map(
    items.map((item) => [[...sectionsAround(item), item].map(({ name }) => name).join('/'), item]),
  );
  const start = await loadXForm(xform, files);
  const hints = hintsOf(items);
  const runs = seeds.map((seed) => {
    const root = start();
    fill(root, diceOf(String(seed)), hints);
    return compareRun(root, (input) => judge(SERVER_ENGINE, localised, input), rows, losses, seed);
  });
  const found = Map.groupBy(
    runs.flatMap(({ differences }) => differences),
    ({ place, aspect }) => `${place} ${aspect}`,
  );
  const total = (key: 'compared' | 'passedOver'): number => runs.reduce((sum, run) => sum + run[key], 0);
  return {
    compared: total('compared'),
    passedOver: total('passedOver'),
    differences: [...found.values()].map(([first]) => first!),
    losses,
  };
}
