// Compiles the Rust half into dist/, and fetches the licences from the root of the project.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync } from "node:fs";
import process from "node:process";

const TARGET = "wasm32-unknown-unknown";
// Rules may nest 200 levels deep, and the default stack is too small for that.
const FLAGS = ["-Ctarget-feature=+simd128", `-Clink-arg=-zstack-size=${4 << 20}`];

function compile() {
  const options = ["--locked", "--package", "pilebase-wasm", "--profile", "wasm", "--target", TARGET];
  const flags = ["--config", `target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`];
  const run = spawnSync("cargo", ["build", ...options, ...flags, "--message-format", "json-render-diagnostics"], {
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (run.status !== 0) {
    process.stderr.write(`error: cargo failed; this needs Rust, and \`rustup target add ${TARGET}\`\n`);
    process.exit(1);
  }
  const messages = run.stdout.trim().split("\n");
  return messages.flatMap((line) => JSON.parse(line).filenames ?? []).find((file) => file.endsWith(".wasm"));
}

mkdirSync("dist", { recursive: true });
copyFileSync(compile(), "dist/pilebase.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, licence);
}
