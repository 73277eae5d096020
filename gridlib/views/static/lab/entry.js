// JupyterLab loads an extension as a container with these two methods. Ours holds plain modules, so it needs no build.
{
  const here = document.currentScript.src;
  (window._JUPYTERLAB ??= {}).gridlib = {
    init() {},
    async get(name) {
      const { plugin } = await import(new URL(name, here));
      return () => plugin;
    },
  };
}
