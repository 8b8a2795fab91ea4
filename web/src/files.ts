/** What comes to the page as a file, and leaves it as one. */

import { byId, make, onClick } from "./dom";

const LARGEST_RULES = 4 << 20;
/** A table has this in its first bytes. */
const MAGIC = "PTB\r\n\x1a\n";

export function onOpen(open: (file: File) => void): void {
  const input = byId("file", "input");
  const take = (files: FileList | null | undefined): void => void (files?.[0] && open(files[0]));
  onClick("open", () => input.click());
  input.addEventListener("change", () => {
    take(input.files);
    // Otherwise the same file could not be opened twice.
    input.value = "";
  });
  const intercept = (event: DragEvent): void => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      event.stopPropagation();
      take(event.type === "drop" ? event.dataTransfer.files : undefined);
    }
  };
  addEventListener("dragover", intercept, true);
  addEventListener("drop", intercept, true);
}

/** Its name decides, and failing that its first bytes. */
export async function holdsTable(file: File): Promise<boolean> {
  return /\.ptb$/i.test(file.name) || file.size > LARGEST_RULES || (await file.slice(0, 8).text()).includes(MAGIC);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
