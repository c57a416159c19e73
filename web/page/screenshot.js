// Makes docs/pictures/page.png from the built page: its first example, with a cell pointed at.

import { fileURLToPath } from "node:url";
import { answer, hover, launch, PAGE } from "../tests/page/browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1400, height: 780 } });
await page.goto(PAGE);
await answer(page);
await hover(page, [21, 30], [9, 14]);
await page.locator(".compass").waitFor();
const path = fileURLToPath(new URL("../../docs/pictures/page.png", import.meta.url));
await page.screenshot({ path });
await browser.close();
