// In the worker: values much as Node prints them.

export function inspect(value: unknown): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (value instanceof Promise) return "Promise";
  try {
    return JSON.stringify(value);
  } catch {
    return "[Object]";
  }
}

/** What `console.log` prints for these values. */
export function logLine(values: unknown[]): string {
  const texts = values.map((value) => (typeof value === "string" ? value : inspect(value)));
  const first = texts.shift()?.replace(/%[sdi]/g, (mark) => texts.shift() ?? mark) ?? "";
  return `${[first, ...texts].join(" ")}\n`;
}
