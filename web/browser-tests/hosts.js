// The two ways that a program's page is served: by the program, and as static files.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";

const TARGET = process.env.CARGO_TARGET_DIR ?? "../target";
const PROGRAMS = process.env.ANYPLY_PROGRAMS ?? path.join(TARGET, "debug");
const SUBFOLDER = "/some/folder/";
/** WebAssembly is left out, as many servers leave it out. */
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

export function siteOf(program) {
  const folder = path.resolve(process.env.ANYPLY_SITES ?? path.join(TARGET, "sites"), program);
  assert(existsSync(folder), `build the site first: ${program} site --out ${folder}`);
  return folder;
}

export async function server(program) {
  const env = { ...globalThis.process.env, ANYPLY_LEARN: "0" };
  const process = spawn(path.join(PROGRAMS, program), ["serve", "--port", "0", "--json"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(process, "exit").then(() => assert.fail(`${program} did not serve`));
  const line = await Promise.race([once(createInterface(process.stdout), "line"), ended]);
  return { url: JSON.parse(line).url, close: () => process.kill() };
}

/**
 * A plain file server. `fetched` lists what it was asked for. A test may set `intercept`, which is
 * given a name, its file and the response, and returns true if the server is to leave that to it.
 */
export async function site(program) {
  const [folder, fetched] = [siteOf(program), []];
  const files = createServer(async ({ url }, response) => {
    const name = (url.startsWith(SUBFOLDER) ? url.slice(SUBFOLDER.length) : "?") || "index.html";
    const bytes = await readFile(path.join(folder, name)).catch(() => {});
    const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
    fetched.push(name);
    if (host.intercept?.(name, bytes, response)) return;
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  const close = () => files.close().closeAllConnections();
  const host = { url: `http://127.0.0.1:${files.address().port}${SUBFOLDER}`, fetched, close };
  return host;
}

export function findProgram(setting, ...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[setting] ?? paths.find(existsSync);
  assert(found, `${names[0]} is not on the PATH, and ${setting} is not set`);
  return found;
}
