// The script of the sandboxed frame. A worker that it starts has no origin either, and has its strict policy.
let worker, flag;

onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  if (data.script) {
    worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: "text/javascript" })));
    worker.onerror = (error) => parent.postMessage(String(error.message ?? "Worker"), "*");
    worker.postMessage(data, ports);
  } else {
    if (flag) URL.revokeObjectURL(flag);
    flag = URL.createObjectURL(new Blob(["go on"]));
    if (data.request) worker.postMessage({ request: data.request, flag });
  }
};
