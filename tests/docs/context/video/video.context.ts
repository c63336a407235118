export const shotAt = 2;
export const scoredAt = 3;

/** A headless browser has nobody to pick a file. */
export async function showSaveFilePicker({ suggestedName }: { suggestedName: string }) {
  return (await navigator.storage.getDirectory()).getFileHandle(suggestedName, { create: true });
}
