// A grid's files, as the page holds them.

import type { Files } from "../../../package/src/index.js";

export interface GridFiles extends Files {
  /** The one to read, or the tiles of a mosaic. The other files are their companions. */
  readonly name: readonly string[];
  readonly files: Readonly<Record<string, Uint8Array<ArrayBuffer>>>;
}

export function titleOf({ name }: GridFiles): string {
  return name.length === 1 ? name[0] : `${name[0]} and ${name.length - 1} more`;
}
