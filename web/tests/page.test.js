// The page in Chromium, against the command line.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { SITE, serve } from "./server.js";
import { ROOT, answered, launch, link, pilebase, scratch } from "./support.js";

const { server, url } = await serve();
const browser = await launch();
after(() => browser.close().then(() => server.close()));

const rules = (name) => readFileSync(join(ROOT, `games/${name}.game`), "utf8");
const ENDLESS =
  "state n in 0..10**6\nmove slow for i in 0..10**9, j in 0..10**9 if gcd(i + n, j + 1) == 10**9 -> [n - 1]";

/** A test in a page of its own, which must ask for nothing but its files and throw nothing. */
function onPage(name, fragment, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    const [page, faults] = [await context.newPage(), []];
    context.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    try {
      await page.goto(url + fragment);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

async function ask(page, position) {
  await answered(page);
  await page.fill("#typed", position);
  await page.press("#typed", "Enter");
  return answered(page);
}

/** The moves that are listed as winning, as the command line writes them. */
async function winningMoves(page) {
  const texts = await page.locator("#moves button:has(.win) code").allTextContents();
  return texts.map((text) => text.replace("→", "->"));
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path());
}

function picture(page) {
  return page.locator("#canvas").evaluate((canvas) => canvas.toDataURL());
}

async function redrawn(page, action) {
  const before = await picture(page);
  await action();
  await page.waitForFunction((old) => document.querySelector("#canvas").toDataURL() !== old, before);
}

test("the download is under 1.5 MB, compressed", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(new URL(name, SITE)), { level: 9 }).length);
  assert.ok(sizes.reduce((all, size) => all + size) < 1.5e6, `${sizes}`);
});

onPage("it answers inside the table and at 10^18, and shows the proof", "", async (page) => {
  for (const position of ["10 14", "3 5", "1000000000000000000 2000000000000000000"]) {
    const lines = [await ask(page, position), ...(await winningMoves(page))];
    assert.equal(lines.join("\n"), pilebase(`query wythoff ${position} --moves`));
  }
  await shows(page, "#finding-list", pilebase("prove wythoff").replace("proved: ", ""));
  await shows(page, "#finding-list", "Beatty");
  await page.fill("#typed", "1 2 3");
  await page.press("#typed", "Enter");
  await page.locator("#position-notes .fault").waitFor();
  assert.equal(await page.textContent("#answer"), "");
});

onPage("every example gives the command line's answer", "", async (page) => {
  await answered(page);
  for (const { name } of JSON.parse(pilebase("games --json"))) {
    await page.selectOption("#examples", name);
    const value = await answered(page);
    assert.equal(value, pilebase(`query ${name} --`, await page.inputValue("#typed")), name);
  }
});

onPage(
  "the fields change the game, and the files are the command line's",
  link({ rules: rules("subtraction") }),
  async (page) => {
    await page.fill("[name=takes]", "2,5,7");
    await page.fill("[name=size]", "10**3");
    await page.selectOption("#value-kind", "remoteness");
    await page.check("#misere");
    const game = "subtraction --set takes=2,5,7 --set size=1000 --value remoteness --misere";
    assert.equal(await ask(page, "999"), pilebase(`query ${game} 999`));
    pilebase(`generate ${game} -o t.ptb`);
    assert.deepEqual(await downloaded(page, "#save-table"), readFileSync(join(scratch, "t.ptb")));
    assert.equal(`${await downloaded(page, "#save-header")}`.trimEnd(), pilebase(`export ${game} --format c`));

    await page.click("#copy-link");
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await page.goto("about:blank");
    await page.goto(copied);
    assert.equal(await answered(page), pilebase(`query ${game} 999`));
    assert.equal(await page.inputValue("[name=takes]"), "2,5,7");
  },
);

onPage("a table file opens with its rules and settings, and a damaged one is named", "", async (page) => {
  await answered(page);
  pilebase("generate nim --set size=20 --value grundy -o nim.ptb");
  const buffer = readFileSync(join(scratch, "nim.ptb"));
  await page.setInputFiles("#file", { name: "nim", mimeType: "text/plain", buffer });
  await shows(page, "#status", "Opened nim");
  assert.equal(await ask(page, "1 2 4"), "win 7");
  assert.deepEqual([await page.inputValue("[name=size]"), await page.inputValue("#value-kind")], ["20", "grundy"]);
  await page.check("#with-proof");
  pilebase("generate nim --set size=20 --value grundy --prove -o nim.ptb");
  assert.deepEqual(await downloaded(page, "#save-table"), readFileSync(join(scratch, "nim.ptb")));

  await page.setInputFiles("#file", { name: "cut.ptb", mimeType: "text/plain", buffer: buffer.subarray(0, 500) });
  await shows(page, "#fault", "cut.ptb: ");
  const saved = Buffer.from(`\ufeff${rules("bachet").replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#file", { name: "my.game", mimeType: "text/plain", buffer: saved });
  await shows(page, "#status", "Solved");
  assert.equal(await ask(page, "22"), "lose");
});

onPage("it solves as you type, and underlines errors in place", link({ rules: "state 𝑛 in 0..=9\n" }), async (page) => {
  await answered(page);
  await page.click(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("move take if 𝑛 > 0 -> [𝑛 - step");
  await page.keyboard.type("]");
  await shows(page, "#fault", "Line 2: unknown name step");
  assert.equal(await page.textContent(".cm-lintRange-error"), "step");
  assert.equal(await page.locator("#position[inert]").count(), 1);
  for (let key = 0; key < 5; key++) {
    await page.keyboard.press("Backspace");
  }
  await page.keyboard.type("2]");
  assert.equal(await ask(page, "5"), "lose");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  await page.click(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\nlose if 𝑛 < 0");
  await shows(page, "#warnings", "Line 3: this lose if line never decides");
});

onPage(
  "a `misere` line shows in its box, and advice names a field",
  link({ rules: rules("squares") + "misere" }),
  async (page) => {
    await answered(page);
    assert.deepEqual([await page.isChecked("#misere"), await page.isDisabled("#misere")], [true, true]);
    await page.fill("#typed", "200000");
    await page.press("#typed", "Enter");
    await shows(page, "#position-notes", "set size to 200000, under the rules");
    await page.selectOption("#examples", "nim");
    await answered(page);
    assert.deepEqual([await page.isChecked("#misere"), await page.isDisabled("#misere")], [false, false]);
  },
);

const MARKUP = "<img src=x onerror=alert(1)>";
const hostile = {
  rules: `# ${MARKUP}\nstate b[2] in "<>"\nmove m if b[0] == 1 -> b[0] = 0`,
  ask: MARKUP,
  set: `${MARKUP}=1`,
};
onPage("rules from a link are text", link(hostile), async (page) => {
  await answered(page);
  await shows(page, ".cm-content", MARKUP);
  await page.goto(url + link({ rules: MARKUP }));
  await page.locator("#fault").waitFor();
  await page.goto(url + link({ rules: "#".repeat(100_000) }));
  await shows(page, "#fault", "too long");
  assert.equal(await page.locator("main img").count(), 0);
});

onPage("endless rules from a link can be stopped or replaced", link({ rules: ENDLESS }), async (page) => {
  await page.click("#stop");
  await shows(page, "#status", "Stopped");
  await page.click("#again");
  await page.locator("#stop").waitFor();
  await page.selectOption("#examples", "nim");
  assert.equal(await ask(page, "1 2 3"), "lose");
});

const slow = link({ rules: rules("digits"), set: "size=10**9" });
onPage("a long run shows progress, and names the faster command", slow, async (page) => {
  await shows(page, "#faster", "pilebase generate digits.game --set 'size=10**9' -o digits.ptb");
  await page.locator("#progress[value]").waitFor();
});

onPage("the picture pans, zooms, slices and points", link({ rules: rules("nim"), ask: "0 0 0" }), async (page) => {
  await shows(page, "#legend", "lose");
  await page.getByLabel("Slice at c").first().fill("3");
  await page.focus("#canvas");
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
  }
  await shows(page, "#pointed", "a=1 b=2 c=3: lose");
  await page.keyboard.press("Enter");
  assert.deepEqual([await answered(page), await page.inputValue("#typed")], ["lose", "1 2 3"]);

  await redrawn(page, () => page.click("#zoom-in"));
  const { x, y } = await page.locator("#canvas").boundingBox();
  await page.mouse.move(x + 300, y + 250);
  await page.mouse.down();
  await redrawn(page, () => page.mouse.move(x + 200, y + 100, { steps: 3 }));
  await page.mouse.up();
  await page.mouse.move(x + 70, y + 40);
  await shows(page, "#pointed", /^a=1\d b=\d+ c=3/);

  // Whatever is in view, a dark pixel is a losing position.
  const [spot] = await page.locator("#canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isLoss = (at) => data[4 * at] === 10 && data[4 * at + 3] === 255;
    const first = Array.from({ length: data.length / 4 }).findIndex(
      (_, at) => isLoss(at) && isLoss(at + 5 * canvas.width + 5),
    );
    return [{ x: (first % canvas.width) + 3, y: Math.floor(first / canvas.width) + 3 }];
  });
  await page.mouse.click(x + spot.x, y + spot.y);
  assert.equal(await answered(page), "lose");
  assert.notEqual(await page.inputValue("#typed"), "1 2 3");
});

const unproved = link({ rules: rules("take-and-put"), value: "grundy", ask: "4 8" });
onPage("a question overtakes one that is slow to be answered", unproved, async (page) => {
  await answered(page);
  await page.fill("#typed", "1000000000000000000 3");
  await page.press("#typed", "Enter");
  await page.fill("#typed", "4 8 + 9 0 + 2 1");
  await page.press("#typed", "Enter");
  assert.equal(await answered(page), pilebase("query take-and-put --value grundy 4 8 + 9 0 + 2 1").trim());
  assert.equal(await page.inputValue("#typed"), "4 8 + 9 0 + 2 1");
});

test("opened as a file, the page says what it needs", async () => {
  const page = await browser.newPage();
  await page.goto(new URL("index.html", SITE).href);
  await shows(page, "#no-script", "web server");
  await page.close();
});

onPage("piles are played by choosing and by typing", link({ rules: rules("merge"), ask: "1 1 2" }), async (page) => {
  await answered(page);
  await page.click("#play");
  await page.locator("#moves button:has(.lose)").first().click();
  await shows(page, "#answer", "you lose");
  await page.click("#take-back");
  await shows(page, "#answer", "Your move at 2 1 1");
  await ask(page, "take p=2");
  while (!(await page.textContent("#answer")).includes("won")) {
    await page.locator("#moves button:has(.win)").first().click();
    await answered(page);
  }
  assert.equal(await page.textContent("#answer"), "You have won.");

  // Only the last move is taken back, also once a complaint is on show.
  await ask(page, "nonsense");
  await page.locator("#position-notes .fault").waitFor();
  await page.click("#take-back");
  await shows(page, "#answer", "Your move at 1. With best play you win");
});

const noughts = link({ rules: rules("tic-tac-toe"), value: "remoteness" });
onPage("a board is played by its cells, and the table wins against bad play", noughts, async (page) => {
  await answered(page);
  await page.locator(".cell").first().focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await shows(page, "#position-notes", pilebase("query tic-tac-toe .X./.../... 2 --best").split("\n")[1]);
  while (!(await page.textContent("#answer")).includes("won")) {
    await page.locator('.cell[data-mark="0"]').first().click();
    await answered(page);
  }
  assert.equal(await page.textContent("#answer"), "The table has won.");
});

onPage(
  "a piece falls down its column, and a domino takes two clicks",
  link({ rules: rules("connect-four"), set: "width=4" }),
  async (page) => {
    await answered(page);
    await page.locator(".cell").nth(2).click();
    await shows(page, "#position-notes", "The table played");
    assert.equal(await page.locator(".cell").nth(14).textContent(), "X");

    await page.selectOption("#examples", "cram");
    await answered(page);
    await page.locator(".cell").nth(0).click();
    assert.equal(await page.locator(".cell.possible").count(), 3);
    await page.locator(".cell").nth(1).click();
    await shows(page, "#position-notes", "The table played");
    assert.equal(await page.locator('.cell[data-mark="1"]').count(), 4);
  },
);

const phone = { viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
onPage(
  "it fits a phone",
  "",
  async (page) => {
    for (const name of ["nim", "connect-four"]) {
      await answered(page);
      await page.selectOption("#examples", name);
      await answered(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
    }
  },
  phone,
);
