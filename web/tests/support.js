// The command line, whose answers are the expected ones, and a browser.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const COMMAND = process.env.PILEBASE ?? join(ROOT, "target/debug/pilebase");

export const scratch = mkdtempSync(join(tmpdir(), "pilebase-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** The output of a line of words, and of further arguments as they are. */
export function pilebase(line, ...more) {
  const options = { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity };
  return execFileSync(COMMAND, [...line.split(" "), ...more], options).trimEnd();
}

export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const found = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  if (!executablePath) {
    throw new Error("these tests need `chromium` on the PATH, or its path in CHROMIUM");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function link(fields) {
  return `#${new URLSearchParams(fields)}`;
}

/** Waits until the page shows an answer from the rules that it has now. */
export function answered(page) {
  return page.locator("#position:not([inert]) #answer[data-value]:not([aria-busy])").getAttribute("data-value");
}
