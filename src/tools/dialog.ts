export interface Confirmation {
  dialog: HTMLDialogElement;
  confirm: HTMLElement;
  decline: HTMLElement;
  /** Asked at each press of Confirm. While it says no, the dialog stays. */
  mayConfirm?: () => boolean;
}

/** Shows a modal dialog, and then removes it. Only Confirm gives true: Decline, Escape and any signal give false. */
export function askPerson(
  parent: HTMLElement,
  { dialog, confirm, decline, mayConfirm = () => true }: Confirmation,
  ...signals: (AbortSignal | undefined)[]
): Promise<boolean> {
  return new Promise((resolve) => {
    function finish(isConfirmed: boolean): void {
      dialog.close();
      dialog.remove();
      resolve(isConfirmed);
    }
    confirm.addEventListener('click', () => mayConfirm() && finish(true));
    decline.addEventListener('click', () => finish(false));
    dialog.addEventListener('close', () => finish(false));
    for (const signal of signals) signal?.addEventListener('abort', () => finish(false));
    parent.append(dialog);
    dialog.showModal();
  });
}
