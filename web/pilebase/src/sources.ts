/** Getting bytes from wherever they are. */

import { PilebaseError } from "./errors.js";

/** A string is a path in Node, and a URL in a browser. */
export type Bytes = ArrayBuffer | ArrayBufferView | Blob | URL | string;

interface FileSystem {
  readFile(path: string | URL): Promise<Uint8Array>;
}

/** Node's, in a way that a bundler for browsers does not try to follow. */
function fileSystem(): FileSystem | undefined {
  const host = globalThis as { process?: { getBuiltinModule?: (name: string) => FileSystem } };
  return host.process?.getBuiltinModule?.("node:fs/promises");
}

export async function read(source: Bytes): Promise<Uint8Array> {
  if (typeof source === "string" || source instanceof URL) {
    return readFrom(source).catch((cause: Error) => {
      throw Object.assign(new PilebaseError("file", `cannot read ${source.toString()}: ${cause.message}`), { cause });
    });
  }
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) {
    return new Uint8Array(source);
  }
  if (source instanceof Blob) {
    return new Uint8Array(await source.arrayBuffer());
  }
  throw new PilebaseError("argument", "give bytes, a Blob, a URL or a path");
}

async function readFrom(place: string | URL): Promise<Uint8Array> {
  const files = fileSystem();
  if (files && (typeof place === "string" || place.protocol === "file:")) {
    return files.readFile(place);
  }
  const response = await fetch(place);
  if (!response.ok) {
    throw new Error(`the status is ${response.status}`);
  }
  return new Uint8Array(await response.arrayBuffer());
}
