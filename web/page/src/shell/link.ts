// The link's format: `#1.VIEW.DATA`, or `#1.VIEW` for a view as it first opens.
//
// 1 is the version. DATA is the view's JSON in UTF-8, compressed in the zlib format, whose checksum
// catches a link that was cut short, and written in base64url with no padding.
//
// Every later release must open these links. So a view's id and the names and meanings of its
// fields never change, and a field that is added must be optional.

import { damaged, Fields, LinkError } from "./fields.js";

const VERSION = "1";
/** Every browser keeps an address of this length. */
const MOST_CHARACTERS = 64_000;
const MOST_INFLATED_BYTES = 8 << 20;
const PIECE_BYTES = 1 << 15;

export interface Link {
  view: string;
  fields: Fields | null;
}

/** The hash that names a view and holds no state. */
export function bareLink(view: string): string {
  return `#${VERSION}.${view}`;
}

/** The hash for a view's data; null if it is too large. */
export async function writeLink(view: string, data: object): Promise<string | null> {
  const json = new Blob([JSON.stringify(data)]);
  if (json.size > MOST_INFLATED_BYTES) return null;
  const deflated = inPieces(json).pipeThrough(new CompressionStream("deflate"));
  const bytes = await readAtMost(deflated, (MOST_CHARACTERS / 4) * 3);
  if (bytes === null) return null;
  return `${bareLink(view)}.${toBase64Url(new Uint8Array(await bytes.arrayBuffer()))}`;
}

/** Throws a `LinkError` for a hash that it cannot read. */
export async function readLink(hash: string): Promise<Link> {
  const version = /^#([1-9]\d{0,5})\./.exec(hash)?.[1];
  if (version !== undefined && version !== VERSION) {
    throw new LinkError(`This link is of version ${version}, and needs a newer gridway page.`);
  }
  const [, view, payload] = /^#1\.([a-z-]{1,32})(?:\.([\w-]+))?$/.exec(hash) ?? [];
  if (view === undefined) throw damaged("it is not in the form that this page writes");
  if (payload === undefined) return { view, fields: null };
  if (payload.length > MOST_CHARACTERS) throw damaged("it is too long");
  return { view, fields: new Fields(await unpack(payload)) };
}

/** Compressing a piece holds the page, and a state that is too large shows that early. */
function inPieces(blob: Blob): ReadableStream<ArrayBuffer> {
  let start = 0;
  return new ReadableStream({
    async pull(controller) {
      controller.enqueue(await blob.slice(start, start + PIECE_BYTES).arrayBuffer());
      start += PIECE_BYTES;
      if (start >= blob.size) controller.close();
    },
  });
}

async function unpack(payload: string): Promise<unknown> {
  try {
    const deflated = new Blob([fromBase64Url(payload)]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate"));
    const json = await readAtMost(inflated, MOST_INFLATED_BYTES);
    if (json !== null) return JSON.parse(await json.text());
  } catch {
    throw damaged("its data cannot be unpacked");
  }
  throw damaged("it unpacks to more than a link may hold");
}

async function readAtMost(stream: ReadableStream<BlobPart>, limit: number): Promise<Blob | null> {
  const reader = stream.getReader();
  let whole = new Blob();
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return whole;
    whole = new Blob([whole, value]);
    if (whole.size > limit) {
      await reader.cancel();
      return null;
    }
  }
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
