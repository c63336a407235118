/** A file that the viewer holds. Its path counts from what was dropped or chosen. */
export interface HeldFile {
  readonly path: string;
  readonly url: string;
}

const MAX_FILES = 10_000;

/** A project's folder may hold these, and no asset is in them. */
const isPassedOver = (name: string): boolean => /^(\.|node_modules$|__MACOSX$)/.test(name);

function checkCount(count: number): void {
  if (count > MAX_FILES)
    throw new Error(
      `The viewer takes up to ${MAX_FILES.toLocaleString('en')} files. Give it a smaller folder.`,
    );
}

function hold(files: readonly (readonly [path: string, file: File])[]): HeldFile[] {
  checkCount(files.length);
  return files.map(([path, file]) => ({ path, url: URL.createObjectURL(file) }));
}

export async function chosenFiles(files: readonly File[]): Promise<HeldFile[]> {
  const wanted = files.filter((file) => !file.webkitRelativePath.split('/').slice(1).some(isPassedOver));
  return hold(wanted.map((file) => [file.webkitRelativePath || file.name, file]));
}

/** With all that is in the dropped folders. Call it during the event, after which a browser empties the list. */
export async function droppedFiles({ items }: DataTransfer): Promise<HeldFile[]> {
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: [string, File][] = [];

  async function read(folder: FileSystemDirectoryEntry): Promise<void> {
    const reader = folder.createReader();
    // Each call gives only some of them.
    const next = (): Promise<FileSystemEntry[]> => new Promise((...ends) => reader.readEntries(...ends));
    for (let entries = await next(); entries.length; entries = await next()) {
      for (const entry of entries.filter(({ name }) => !isPassedOver(name))) {
        if (entry.isDirectory) await read(entry as FileSystemDirectoryEntry);
        else {
          const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
          checkCount(found.push([entry.fullPath.slice(1), file]));
        }
      }
    }
  }

  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await read(entry as FileSystemDirectoryEntry);
    else if (file) found.push([file.name, file]);
  }
  return hold(found);
}
