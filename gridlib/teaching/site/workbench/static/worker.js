// The worker in which Python runs. It has no origin, no network and no storage: every file is handed to it.
const TICK = 25; // milliseconds between two calls of stopwatch.tick
const BETWEEN_LOOKS = 120; // milliseconds between two looks at the stop flag
const MOST_MEMORY = 1100 * 2 ** 20; // a run's 1,024 MB, and Python's own
const SIGINT = 2;

let port, answer, flag;
let [canReadFlags, isStopped, hasRunOutOfMemory] = [false, false, false];
let [nextTick, nextLook] = [0, 0];
const post = (message) => port.postMessage(JSON.stringify(message));

// Python reads this "buffer" every few loops. A real one would need headers that a static host does not send.
const signals = {
  get 0() {
    const now = performance.now();
    if (now < nextTick) return 0;
    nextTick = now + TICK;
    return SIGINT;
  },
  set 0(value) {},
};

/** A busy worker gets no messages. So the flag is a blob's address, which frame.js revokes to say Stop. */
function isRevoked(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

const page = {
  post: (text) => port.postMessage(text),
  announce: (key, seconds) => post({ type: "running", key, seconds }),
  wants_stop() {
    if (performance.now() > nextLook) {
      post({ type: "alive" });
      isStopped ||= canReadFlags && isRevoked(flag);
      nextLook = performance.now() + BETWEEN_LOOKS;
    }
    return isStopped;
  },
};

/** When memory may not grow, Python raises MemoryError, also in the middle of a call into C. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    hasRunOutOfMemory = true;
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("out of memory");
    const before = grow.call(this, pages);
    hasRunOutOfMemory = false;
    return before;
  };
}

async function start({ files, language, abi }) {
  const address = (role, type) => URL.createObjectURL(new Blob([files[role]], { type }));
  const load = (role) => import(address(role, "text/javascript"));
  // Pyodide refuses a worker that has importScripts, and Chromium refuses a module worker that has no origin.
  self.importScripts = undefined;
  self.fetch = async (url) => {
    const isWasm = String(url).endsWith(".wasm");
    return new Response(files[isWasm ? "wasm" : "stdlib"], { headers: { "Content-Type": "application/wasm" } });
  };
  limitMemory();
  const [{ loadPyodide }, glue] = await Promise.all([load("loader"), load("glue")]);
  const pyodide = await loadPyodide({
    indexURL: "https://python.invalid/",
    createPyodideModule: glue.default,
    lockFileContents: { info: { abi_version: abi }, packages: {} }, // It is to load no package by itself.
    jsglobals: {},
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", GRIDLIB_LANGUAGE: language },
  });
  const extractDir = pyodide.pyimport("site").getsitepackages().get(0);
  pyodide.unpackArchive(await files.numpy.arrayBuffer(), "zip", { extractDir });
  pyodide.unpackArchive(await files.library.arrayBuffer(), "xztar", { extractDir });
  answer = pyodide.pyimport("gridlib.teaching.site.workbench.kernel.session").start(page);
  pyodide.setInterruptBuffer(signals);
  post({ type: "ready" });
}

onmessage = async ({ data, ports }) => {
  port ??= ports[0];
  try {
    if (data.files) return await start(data);
    canReadFlags ||= !isRevoked(data.flag); // In a browser that cannot, the page ends this worker instead.
    [flag, isStopped, hasRunOutOfMemory] = [data.flag, false, false];
    answer(data.request);
  } catch (error) {
    const isDeep = /call stack|too much recursion/i.test(error);
    post({ type: "crashed", cause: hasRunOutOfMemory ? "memory" : isDeep ? "stack" : "", text: String(error) });
  }
};
