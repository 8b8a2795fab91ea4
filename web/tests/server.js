// Serves dist/ on this machine alone: `npm run serve`, and for the tests.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = new URL("../dist/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The site is under a path of its own, as it may be on any host. */
export async function serve(port = 0) {
  const server = createServer(async (request, response) => {
    const [, name] = /^\/pilebase\/([\w.]*)$/.exec(request.url) ?? [];
    const file = name || "index.html";
    const bytes = name === undefined ? null : await readFile(new URL(file, SITE)).catch(() => null);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" }).end(bytes);
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", resolve));
  return { server, url: `http://127.0.0.1:${server.address().port}/pilebase/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log((await serve(8000)).url);
}
