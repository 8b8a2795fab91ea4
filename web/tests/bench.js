// Times the page in Chromium, by its own clock: `npm run bench`. docs/benchmarks.md has the figures.

import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { SITE, serve } from "./server.js";
import { ROOT, launch, link } from "./support.js";

const RUNS = 9;
const { server, url } = await serve();
const browser = await launch();

/** The milliseconds from asking for the page to its first answer, with nothing cached. */
async function firstAnswer(fragment) {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.addInitScript(() => {
    window.answered = new Promise((resolve) => {
      const watch = { subtree: true, attributeFilter: ["data-value"] };
      new MutationObserver(() => resolve(performance.now())).observe(document, watch);
    });
  });
  await page.goto(url + fragment);
  const time = await page.evaluate(() => window.answered);
  await context.close();
  return time;
}

const game = (name, set) => link({ rules: readFileSync(`${ROOT}/games/${name}.game`, "utf8"), set });
const cases = {
  "As it opens": "",
  "wythoff, size=9999": game("wythoff", "size=9999"),
  "connect-four, width=5 height=4": game("connect-four", "height=4"),
  "digits, size=10000000": game("digits", "size=10000000"),
};
for (const [name, fragment] of Object.entries(cases)) {
  const times = [];
  while (times.length < RUNS) {
    times.push(Math.round(await firstAnswer(fragment)));
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[RUNS >> 1]} ms (${times[0]}–${times.at(-1)}) |`);
}
const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(new URL(name, SITE)), { level: 9 }).length);
console.log(`${sizes.reduce((all, size) => all + size)} bytes after gzip`);
await browser.close();
server.close();
