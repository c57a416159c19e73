// What a file is that was dropped on the Problems view.

import type { GridFiles } from "../shell/files.js";
import { isSiteRow } from "./input-text.js";

const MOST_TEXT_BYTES = 1 << 20;
const SOURCE_FILE = /\.([cm]?js|ts|py|cpp|cc|cxx|java|rs)$/i;
const CODE = /\bsolution\s*[(=]|\brequire\(|\bconsole\.log\(/;
const PLAIN_TEXT = /^[\t\n\r -~\u00a0]+$/;

/** Text is kept as it is, so that errors name its own lines. Null is for the library to read. */
export function textOf({ files }: GridFiles): { kind: "code" | "input"; text: string } | null {
  const [[name, bytes], ...others] = Object.entries(files);
  if (bytes.length > MOST_TEXT_BYTES || others.length > 0) return null;
  // Windows editors may save UTF-16, with a byte order mark.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  if (SOURCE_FILE.test(name) || CODE.test(text)) return { kind: "code", text };
  return PLAIN_TEXT.test(text) || isSiteRow(text) ? { kind: "input", text } : null;
}
