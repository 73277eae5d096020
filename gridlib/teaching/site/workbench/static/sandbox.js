// One Python, in a worker inside a frame that has no origin. It cannot reach the page, its storage or any host.
import { element } from "../../../../views/static/dom.js";
import { ABI, FRAME, WORKER } from "./constants.js";

const POLICY = "default-src 'none'; script-src blob: 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; connect-src blob:";

export class Sandbox {
  /** Gets what the worker sends. A stranger's program may have written that, so it is never more than data. */
  onMessage = () => {};

  constructor(files, language) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.port.onmessage = ({ data }) => this.onMessage(JSON.parse(data));
    this.frame = element("iframe", { hidden: true, sandbox: "allow-scripts" });
    this.frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME}</script>`;
    this.frame.onload = () => this.frame.contentWindow.postMessage({ script: WORKER, files, language, abi: ABI }, "*", [port2]);
    this.onError = ({ source, data }) => source === this.frame.contentWindow && this.onMessage({ type: "crashed", text: data });
    addEventListener("message", this.onError);
    document.body.append(this.frame);
  }

  ask(request) {
    this.frame.contentWindow.postMessage({ request: JSON.stringify(request) }, "*");
  }

  /** Ask Python to stop by itself, which keeps it ready for the next request. */
  interrupt() {
    this.frame.contentWindow?.postMessage({}, "*");
  }

  end() {
    removeEventListener("message", this.onError);
    this.port.close();
    this.frame.remove();
  }
}
