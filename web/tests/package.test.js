// The package, packed and installed outside the checkout, against the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ROOT, pilebase, scratch } from "./support.js";

const run = (program, ...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8" }).trim();
const write = (name, text) => writeFileSync(join(scratch, name), text);

const packed = run("npm", "pack", "--silent", "--ignore-scripts", join(ROOT, "web/pilebase"));
write("package.json", '{ "type": "module" }');
run("npm", "install", "--silent", "--offline", `./${packed}`);
write("entry.js", 'export * from "pilebase";');
const { generate, open, games, describe, readRules } = await import(pathToFileURL(join(scratch, "entry.js")));

const briefly = (own) => [own.outcome, own.grundy ?? own.remoteness].filter((it) => it !== undefined).join(" ");
const fault = (kind, message) => ({ name: "PilebaseError", kind, message });

test("the example in the manual prints its comments, and has sound types", () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/javascript.md"), "utf8"));
  write("example.js", code);
  assert.equal(run("node", "example.js"), [...code.matchAll(/ \/\/ (.*)/g)].map((own) => own[1]).join("\n"));
  write("example.ts", `${code}\n// @ts-expect-error\ntable.outcome({});`);
  run(join(ROOT, "web/node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "example.ts");
});

test("every game of the catalogue has the bytes and the answers of the command line", async () => {
  const catalogue = await games();
  assert.deepEqual(
    catalogue.map(({ name }) => name),
    JSON.parse(pilebase("games --json")).map(({ name }) => name),
  );
  for (const { name } of catalogue) {
    const table = await generate(name);
    pilebase(`generate ${name} -o t.ptb`);
    assert.ok(readFileSync(join(scratch, "t.ptb")).equals(table.bytes()), name);
    const { example } = table.info;
    const moves = table.allMoves(example);
    const lines = [briefly(table.value(example)), ...moves.map((move) => `${move.text}: ${briefly(move)}`)];
    assert.equal(lines.join("\n"), pilebase("query t.ptb --all-moves --", example), name);
    for (const move of moves.filter(({ position }) => position !== "").slice(0, 3)) {
      assert.equal(briefly(table.value(move.position)), briefly(move), `${name}: ${move.text}`);
    }
  }
});

test("numbers past 2^53 are BigInts, both ways", async () => {
  const nim = await generate("nim", { value: "grundy", prove: true });
  assert.equal(nim.value([2n ** 53n - 2n, 1, 0]).grundy, 2 ** 53 - 1);
  assert.equal(nim.value([2n ** 53n, 1, 0]).grundy, 2n ** 53n + 1n);
  assert.deepEqual(nim.bestMoves([2n ** 62n + 1n, 2n ** 62n, 0])[0].parts, [[2n ** 62n, 2n ** 62n, 0]]);
  assert.equal(nim.allMoves([10n ** 18n, 0, 0], 7).length, 7);
  assert.throws(() => nim.value([1e18, 0, 0]), fault("argument", /write it as a BigInt/));
  assert.throws(() => nim.play(), fault("argument", /a position is needed/));
  assert.throws(() => nim.value([2n ** 63n, 0, 0]), fault("position", /64 bits/));
});

test("a proof is sought on request", async () => {
  const position = [618033988749894848n, 10n ** 18n];
  const plain = await generate("wythoff");
  assert.throws(() => plain.outcome(position), fault("position", /prove: true/));
  assert.equal(plain.prove().text, pilebase("prove wythoff"));
  assert.equal(plain.pattern(600)[0].text, pilebase("pattern wythoff --budget 600"));
  assert.equal(plain.cHeader("wythoff", { prove: true }).trimEnd(), pilebase("export wythoff --prove --format c"));

  const seeking = await open(plain.bytes(), { seekProof: true });
  assert.equal(seeking.outcome(position), "lose");
  assert.equal(seeking.cHeader("wythoff").trimEnd(), pilebase("export wythoff --format c"));
  await assert.rejects(generate("squares", { prove: true }), fault("not-proved", /no automaton/));
});

test("files open from a path, a URL, a Blob or bytes, and damage is an error", async () => {
  const path = join(ROOT, "tables/merge.ptb");
  const bytes = readFileSync(path);
  for (const file of [path, pathToFileURL(path), new Blob([bytes]), bytes, new Uint8Array(bytes).buffer]) {
    const table = await open(file);
    assert.deepEqual([table.outcome("3 4"), table.outcome([2, 2])], ["lose", "win"]);
  }
  await assert.rejects(open(bytes.subarray(0, 3000)), fault("table", /bytes/));
  await assert.rejects(open(Buffer.from("state n in 0..9")), fault("table", /table/));
  const large = (await generate("wythoff", { layout: "dense" })).bytes();
  large[large.length >> 1] ^= 1;
  const damaged = await open(large);
  assert.throws(() => damaged.outcome([500, 0]), fault("table", /checksum|damaged/));
  assert.equal(await readRules(Buffer.from("\ufeffstate n in 0..9", "utf16le")), "state n in 0..9");
});

test("faulty rules and arguments are errors, and slips are warnings", async () => {
  const remark = { summary: "unknown name `mm`", help: "for a product, write `m * m`", line: 2, column: 15, width: 2 };
  await assert.rejects(describe("state m in 0..=9\nmove take -> [mm - 1]"), { kind: "rules", remark });
  await assert.rejects(generate("wythof"), fault("rules", /did you mean `wythoff`/));
  await assert.rejects(generate("nim", { value: "size" }), fault("argument", /value must be/));
  await assert.rejects(generate("nim", { parameters: { size: 1.5 } }), fault("argument", /not an integer/));
  await assert.rejects(generate("wythoff", { value: "grundy", parameters: { size: 9000 }, memory: 1e8 }), {
    kind: "memory",
  });
  await assert.rejects(generate("nim", { misère: true }), fault("argument", /no option misère; they are .*misere/));
  const merge = await generate("merge", { parameters: { max_piles: 3, max_stones: 3 } });
  assert.throws(() => merge.value([1, 1, 2]), fault("position", /real piles as in the string '1 1 2'/));
  assert.throws(() => merge.picture({ ranges: { ones: [0, 2] } }), fault("argument", /ranges must be an array of/));
  await assert.rejects(generate("nim", { memory: "1G" }), fault("argument", /memory must be a whole number/));
  await assert.rejects(open("missing.ptb"), fault("file", /missing.ptb/));
  const deepest = `state n in 0..=9\nmove take -> [${"(1 * ".repeat(95)}n${")".repeat(95)} - 1]`;
  assert.equal((await generate(deepest)).outcome(9), "win");

  const warnings = [];
  await generate("state n in 0..=9\nlose if n < 0\nmove take -> [n - 2]", { onWarning: (own) => warnings.push(own) });
  assert.deepEqual(warnings, ["line 2: this `lose if` line never decides a position"]);
});

test("what a progress callback throws stops the run", async () => {
  const onProgress = ({ done, total }) => assert.fail(`${done <= total}`);
  await assert.rejects(generate("wythoff", { parameters: { size: 3_000_000 }, onProgress }), { message: "true" });
});

test("moves that make sums are judged from a table of outcomes", async () => {
  const moves = (await generate("kayles", { value: "outcome" })).winningMoves(5).map(({ text }) => text);
  assert.deepEqual(moves, pilebase("query kayles 5 --value outcome --moves").split("\n").slice(1));
});

test("the table never loses a match of tic-tac-toe", async () => {
  const match = (await generate("tic-tac-toe")).play("start");
  let endings = 0;
  const tryAll = (state) => {
    for (const index of state.moves.keys()) {
      const own = match.move(index);
      const reply = own.over ? own : match.moveBest();
      assert.notEqual(own.outcome, "lose");
      endings += Number(reply.over);
      tryAll(reply);
      match.takeBack(own.over ? 1 : 2);
    }
  };
  tryAll(match.state());
  assert.ok(endings > 100);
  assert.throws(() => match.move("mark r=7 c=7"), { kind: "position" });
});
