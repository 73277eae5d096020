// Fetch Python's files for the worker, which may fetch nothing itself.
import { _ } from "../../../../views/static/language.js";

const PATIENCE = 30_000; // milliseconds without a byte
let cache = "default";

/** An error whose message tells the reader why Python cannot load, and what to do. */
export class LoadError extends Error {}

/** Each file as a blob, by its role. `onProgress` gets the bytes so far and the bytes in all. */
export async function download(files, onProgress = () => {}) {
  if (location.protocol === "file:") {
    throw new LoadError(_("Python cannot load in a page that was opened from a disk. In the site's folder, run: python -m http.server. Then open http://localhost:8000."));
  }
  if (!globalThis.WebAssembly) {
    throw new LoadError(_("Python cannot load, because WebAssembly is switched off in this browser. Try another browser."));
  }
  const total = Object.values(files).reduce((sum, { size = 0 }) => sum + size, 0);
  let loaded = 0;
  const count = (bytes) => onProgress(Math.min((loaded += bytes), total), total);
  const pairs = Object.entries(files).map(async ([role, file]) => [role, await checked(file, await fetched(file, count))]);
  return Object.fromEntries(await Promise.all(pairs));
}

async function fetched({ address }, count) {
  const giveUp = new AbortController();
  const wait = () => setTimeout(() => giveUp.abort(), PATIENCE);
  let timer = wait();
  try {
    const response = await fetch(address, { cache, signal: giveUp.signal, referrerPolicy: "no-referrer" });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(part.value);
      count(part.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    const { host, pathname } = new URL(address, location.href);
    const values = { host, name: pathname.split("/").at(-1), cause: error.message };
    throw new LoadError(
      host === location.host
        ? _("Python cannot load, because this site did not send {name} ({cause}). Check your connection, and reload the page. Your work is kept.", values)
        : _("Python cannot load, because {host} did not send {name} ({cause}). Check your connection, and try again. If your network blocks that address, ask your teacher to export the site with --bundle-python.", values),
    );
  } finally {
    clearTimeout(timer);
  }
}

/** The browser's own integrity check also works without HTTPS, as on a classroom's server. */
async function checked({ address, integrity }, blob) {
  const copy = URL.createObjectURL(blob);
  try {
    await (await fetch(copy, { integrity })).arrayBuffer();
    return address.endsWith(".deflate") ? await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).blob() : blob;
  } catch {
    cache = "reload";
    const name = address.split("/").at(-1);
    throw new LoadError(_("Python cannot load, because {name} was changed on its way here. If your network has a sign-in page, sign in and try again.", { name }));
  } finally {
    URL.revokeObjectURL(copy);
  }
}
