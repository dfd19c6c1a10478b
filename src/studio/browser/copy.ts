const SAID_FOR_MS = 2500;

async function copy(text: Element): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text.textContent);
    return true;
  } catch {
    // Plain HTTP has no clipboard API. If the older command fails too, the text stays selected.
    getSelection()?.selectAllChildren(text);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else copies on plain HTTP
    return document.execCommand('copy');
  }
}

function offerCopy(box: Element): void {
  const button = box.querySelector('button')!;
  const words = button.firstElementChild!.firstChild!;
  const status = box.querySelector('[aria-live]')!;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function say(isCopied: boolean): void {
    words.textContent = isCopied ? 'Copied' : 'Selected';
    status.textContent = isCopied ? 'Copied.' : 'The text is selected. Copy it with your keyboard or menu.';
    clearTimeout(timer);
    timer = setTimeout(() => {
      words.textContent = 'Copy';
      status.textContent = '';
    }, SAID_FOR_MS);
  }

  button.addEventListener('click', () => void copy(box.querySelector('code')!).then(say));
  button.hidden = false;
}

document.querySelectorAll('.copyable').forEach(offerCopy);
