// Making elements. Strings become text nodes, so nothing is ever parsed as HTML.

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** As `replaceChildren`, but equal children stay, so that a drag does not lay them out anew. */
export function setChildren(parent: HTMLElement, ...children: Child[]): void {
  const wanted = parent.cloneNode() as HTMLElement;
  wanted.append(...children);
  if (!wanted.isEqualNode(parent)) parent.replaceChildren(...wanted.childNodes);
}

/** An icon from the data of an SVG path, stroked on a square of 24. */
export function icon(path: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  const line = document.createElementNS(namespace, "path");
  line.setAttribute("d", path);
  svg.append(line);
  return svg;
}

/** An element of `index.html`. */
export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

/** Whether keys and pasted text belong to this element. */
export function takesText(target: EventTarget | null): boolean {
  if (target instanceof HTMLInputElement) return target.type === "text" || target.type === "number";
  return target instanceof HTMLTextAreaElement;
}

/** In lower case. A letter of another script, such as Hangul, is the Latin one on the same key. */
export function keyName({ key, code }: KeyboardEvent): string {
  const isOtherScript = /^(?!\p{Script=Latin})\p{Letter}$/u.test(key);
  return (isOtherScript ? code.replace("Key", "") : key).toLowerCase();
}

let ids = 0;

export function uniqueId(): string {
  ids += 1;
  return `control-${String(ids)}`;
}
