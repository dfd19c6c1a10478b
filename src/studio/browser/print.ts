for (const button of document.querySelectorAll<HTMLButtonElement>('button.print')) {
  button.addEventListener('click', () => {
    print();
  });
  button.hidden = false;
}
