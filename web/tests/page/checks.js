// What every view is checked for: its files, its command, its picture and its fit on a phone.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { command, folder, runCommand, saved } from "./browser.js";

/** Drops texts on the page, by their files' names. */
export function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) {
      dataTransfer.items.add(new File([text], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

/** Saves the grid beside any other files, and runs the command that the page shows. */
export async function runShownCommand(test, page, companions = {}) {
  const cwd = folder(test);
  const { name, bytes } = await saved(page);
  for (const [each, content] of Object.entries({ ...companions, [name]: bytes })) {
    writeFileSync(join(cwd, each), content);
  }
  return runCommand(await command(page), cwd);
}

/** Those of these colours of the style sheet that the saved picture has. */
export async function pictureColours(page, names) {
  const { bytes } = await saved(page, "Save the picture");
  return page.evaluate(
    async ({ base64, names }) => {
      const png = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const image = await createImageBitmap(new Blob([png]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      const pixels = (width, height) => {
        return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      };
      context.drawImage(image, 0, 0);
      const drawn = pixels(image.width, image.height);
      return names.filter((name) => {
        context.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${name}`);
        context.fillRect(0, 0, 1, 1);
        return drawn.includes(pixels(1, 1)[0]);
      });
    },
    { base64: bytes.toString("base64"), names },
  );
}

/** What runs off a phone's side, and each control that is under 44 px. Links in text are exempt. */
export function phoneFaults(page) {
  return page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    const found = document.documentElement.scrollWidth > 360 ? ["the page"] : [];
    const controls = "button:not(.text-button), select, summary, input";
    for (const control of document.querySelectorAll(controls)) {
      const box = (control.closest("label") ?? control).getBoundingClientRect();
      const small = Math.min(box.width, box.height) < 44;
      if (box.width > 0 && (small || box.right > 360)) found.push(control.outerHTML);
    }
    return found;
  });
}
