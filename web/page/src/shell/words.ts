// Numbers as the page writes them.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SMALL_NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Grouped, with at most two decimals, or three digits if it is under 1. */
export function formatNumber(value: number): string {
  return Math.abs(value) < 1 ? SMALL_NUMBER.format(value) : NUMBER.format(value);
}

/** As in "1 turn" and "1,200 turns". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** One of the library's messages, which start in lower case, as a sentence. */
export function sentence(message: string): string {
  // It may start with a file's name, whose case matters.
  const text = message.replace(/^[a-z]+(?=[ ,])/, (word) => {
    return word.charAt(0).toUpperCase() + word.slice(1);
  });
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
