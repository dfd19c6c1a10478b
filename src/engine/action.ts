/** A form's post and its other operations differ only in the end of their path, so each names the same start, version, language and key. */
export function actionFor(action: string, operation: string): string {
  return action.replace(/page(\/?\?)/, `${operation}$1`);
}
