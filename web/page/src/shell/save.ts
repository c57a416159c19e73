// What leaves the page: files and the clipboard.

import { button } from "./controls.js";
import { element } from "./dom.js";

const COPY = "M9 9h11v11H9zM15 5V4H4v11h1";
const DOWNLOAD_MS = 60_000;
const FEEDBACK_MS = 1500;

export interface SavedFile {
  name: string;
  content: BlobPart;
}

export function save(file: SavedFile): void {
  const url = URL.createObjectURL(new Blob([file.content], { type: "application/octet-stream" }));
  element("a", { href: url, download: file.name }).click();
  window.setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}

/** A button that copies what `text` gives, unless that is null, and says that it did. */
export function copyButton(
  label: string,
  text: () => string | null | Promise<string | null>,
  iconPath = COPY,
): HTMLButtonElement {
  const feedback = element("span", { class: "feedback", role: "status" });
  const made = button(label, () => void copy(), iconPath);
  made.setAttribute("aria-label", label);
  made.append(feedback);

  async function copy(): Promise<void> {
    const content = await text();
    if (content === null) return;
    try {
      await navigator.clipboard.writeText(content);
      feedback.textContent = "Copied";
    } catch {
      feedback.textContent = "The browser refused";
    }
    window.setTimeout(() => feedback.replaceChildren(), FEEDBACK_MS);
  }
  return made;
}
