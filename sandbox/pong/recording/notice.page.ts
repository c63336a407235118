const MS_PER_LETTER = 60;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a line over the canvas for as long as it takes to read. */
export function notify(text: string): void {
  const notice = document.querySelector('#notice')!;
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ''), 2000 + text.length * MS_PER_LETTER);
}
