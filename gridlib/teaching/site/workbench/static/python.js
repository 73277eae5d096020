// The page's one Python. It loads at the first request, answers one at a time, and is replaced if it gets stuck.
import { _ } from "../../../../views/static/language.js";
import { LoadError, download } from "./download.js";
import { Sandbox } from "./sandbox.js";

// In milliseconds.
const BEAT = 250;
const GRACE = 2000; // of silence, beyond the limit of what runs
const LONGEST_SILENCE = 120_000;
const TIME_TO_STOP = 2000;
const MOST_LOST_RUNS = 4;

let files, sandbox, starting;
const settings = () => JSON.parse(document.querySelector("#gridlib-python").textContent);
let turn = Promise.resolve();
let onLoading = () => {};

/**
 * Have kernel/session.py answer a request. `listener` gets its messages, and these: "status" with `text` and
 * perhaps a `share` that is done, and "again" when the request starts afresh. `signal` stops it.
 */
export function ask(request, listener, signal) {
  const hear = (message) => signal.aborted || listener(message);
  hear({ type: "status", text: _("Waiting for another run to end ...") });
  turn = turn.then(() => answer(request, hear, signal)).catch((error) => hear({ type: "error", text: error.message }));
  return Promise.race([turn, stopped(signal)]);
}

/** Give the next request a new Python, which nothing that ran before can have changed. */
export function forget() {
  turn = turn.then(() => starting).then(discard, discard);
}

const stopped = (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve));

function discard() {
  sandbox?.end();
  sandbox = starting = undefined;
}

/**
 * A run that takes Python with it is noted. A new Python then repeats the request, and knows how that run ends.
 * A request is also repeated when Python needs a problem's suite, which is fetched only then.
 */
async function answer(request, hear, signal) {
  const [lost, suites] = [[], {}];
  while (!signal.aborted) {
    onLoading = (text, share) => hear({ type: "status", text, share });
    onLoading(_("Starting Python ..."));
    await Promise.race([started(), stopped(signal)]); // After a stop, Python goes on loading for the next run.
    if (signal.aborted) return;
    hear({ type: "status", text: _("Running ...") });
    const { loss, needs } = await watched({ ...request, lost, suites }, hear, signal);
    if (loss) {
      discard();
      if (signal.aborted) return void started().catch(() => {});
      if (loss.key === undefined || !loss.cause || lost.push([loss.key, loss.cause]) > MOST_LOST_RUNS) {
        throw new Error(_("Python stopped before it had an answer ({cause}). Try again, or check this code in Jupyter.", { cause: loss.text ?? loss.cause }));
      }
    } else if (needs && !Object.hasOwn(suites, needs)) {
      suites[needs] = await Promise.race([suiteOf(needs), stopped(signal)]);
    } else return;
    hear({ type: "again" });
  }
}

async function suiteOf(name) {
  const { suite } = await download({ suite: { address: `${settings().suites}${name}.json.deflate` } });
  return suite.text();
}

function started() {
  starting ??= start().catch((error) => {
    discard();
    throw error;
  });
  return starting;
}

async function start() {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  onLoading(_("Loading Python ..."), 0);
  files ??= await download(settings().files, (loaded, total) =>
    onLoading(_("Loading Python: {loaded} of {total} MB", { loaded: megabytes(loaded), total: megabytes(total) }), loaded / total),
  );
  onLoading(_("Starting Python ..."));
  sandbox = new Sandbox(files, settings().language);
  const { type, text } = await new Promise((resolve) => {
    const timer = setTimeout(() => resolve({ text: _("it took too long") }), LONGEST_SILENCE);
    sandbox.onMessage = (message) => ["ready", "crashed"].includes(message.type) && (clearTimeout(timer), resolve(message));
  });
  if (type !== "ready") {
    throw new LoadError(_("Python cannot start in this browser ({cause}). Close other tabs and try again, or use a newer browser.", { cause: text }));
  }
}

/** How a request ended. `loss` is the run in which Python was lost, with the cause, and `needs` names a suite. */
function watched(request, hear, signal) {
  return new Promise((resolve) => {
    let [key, needs, patience, silence, stopping] = [undefined, undefined, LONGEST_SILENCE, 0, 0];
    // Beats are counted, and no clock is read, so that the time while a computer sleeps is no silence.
    const timer = setInterval(() => {
      stopping += BEAT * signal.aborted;
      if ((silence += BEAT) > patience || stopping > TIME_TO_STOP) end({ key, cause: "time" });
    }, BEAT);
    const interrupt = () => sandbox.interrupt();

    function end(loss) {
      clearInterval(timer);
      signal.removeEventListener("abort", interrupt);
      sandbox.onMessage = () => {};
      resolve({ loss, needs });
    }

    sandbox.onMessage = (message) => {
      silence = 0;
      if (message.type === "running") {
        [key, patience] = [message.key, message.key === undefined ? LONGEST_SILENCE : 1000 * message.seconds + GRACE];
      } else if (message.type === "done") end();
      else if (message.type === "needs") needs = settings().problems.find((name) => name === message.suite);
      else if (message.type === "crashed") end({ key, cause: message.cause, text: message.text });
      else if (message.type !== "alive") hear(message);
    };
    signal.addEventListener("abort", interrupt);
    sandbox.ask(request);
  });
}
