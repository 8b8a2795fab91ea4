// Makes dist/, which any host can serve.

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
});
copyFileSync("pilebase/dist/pilebase.wasm", "dist/pilebase.wasm");

// The editor's licence asks that its notice go with it.
const folders = Object.keys(metafile.inputs).flatMap((file) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
const notices = [...new Set(folders)].map((folder) => `${folder.slice(13)}\n\n${readFileSync(`${folder}/LICENSE`)}`);
writeFileSync("dist/licences.txt", [`pilebase\n\n${readFileSync("../LICENSE-MIT")}`, ...notices].join("\n\n"));
