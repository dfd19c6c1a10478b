/**
 * Small parts of the shared code that few forms need. Here all are on. For a form's script, `bundle/uses.ts` turns off
 * those that its definition cannot reach, and the minifier drops them. So a flag may only guard code that would do
 * nothing for such a form.
 */

/** A number with a `step`. */
export const STEPPED_NUMBERS: boolean = true;
/** An option with a `when`, or one that is `exclusive`. */
export const OPTION_RULES: boolean = true;
/** An answer with named or numbered parts, such as a matrix's or a ranking's. */
export const ANSWER_PARTS: boolean = true;
/** A text with a `pattern`, or a type whose schema has one. */
export const PATTERNS: boolean = true;
/** A field that is `locked`, or that only the link answers. */
export const GIVEN_ANSWERS: boolean = true;
/** More than one of `locales`. */
export const LANGUAGES: boolean = true;
/** `drafts: false`. */
export const PASSING_DRAFTS: boolean = true;
/** A group or a repeat. */
export const MEMBERS: boolean = true;
/** Several pages, or a review. */
export const STEPS: boolean = true;
/** A `required` that is an expression. */
export const REQUIRED_RULES: boolean = true;
/** A signature, which a draft may not keep. */
export const SIGNATURES: boolean = true;
/** A list that earlier answers narrow. */
export const CASCADES: boolean = true;
/** The form's own `checks`. */
export const CHECKS: boolean = true;
/** An engine's `meter` and `fitMessage`, which no page's engine has. */
export const SERVER_HOOKS: boolean = true;
/** A field with code of its own in the page, for which Submit may have to wait, as for an upload. */
export const WAITS: boolean = true;
