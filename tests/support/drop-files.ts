/** Drops files, each a name and its content, on the viewer, and waits until it has shown or refused them. */
export async function dropFiles(page, files) {
  await page.evaluate(
    (dropped) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      delete document.body.dataset.state;
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    files.map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.waitForSelector('body[data-state]', { state: 'attached' });
}
