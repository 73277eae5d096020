// The browser's half of `_compressed` in files.py: the default export of a module that comes compressed.
async function unpack(base64) {
  const { body } = await fetch(`data:;base64,${base64}`);
  const text = await new Response(body.pipeThrough(new DecompressionStream("deflate"))).text();
  return (await import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })))).default;
}
