/** The reasons for leaving a rule out that are no lack of the definition's language. */
import { Untranslatable } from '../../expressions.ts';

/** The rule does not work in the source either. */
export class Faulty extends Untranslatable {}

/** A path leads to no row. XPath reads that as an empty answer. */
export class DeadEnd extends Faulty {}

/** The rule reads a file that did not come with the workbook. */
export class MissingFile extends Untranslatable {}

/** The translation is past a limit of the language. It may fit in several fields. */
export class TooLarge extends Untranslatable {}
