// In the folder edition: a worker in which Pyodide runs the application, and answers requests.
const root = new URL("..", import.meta.url).href, nativeFetch = fetch;

async function fetched(address, options) {
  const reply = await nativeFetch(address, options);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

async function start() {
  const { runtime, codes } = await (await fetched(`${root}mcc-calculator.json`, { cache: "no-cache" })).json();
  const home = `${root}${runtime}/`;
  // All at once. Pyodide is then given these two, since it would wait for ever on a failed one.
  const [{ loadPyodide }, { default: createPyodideModule }, packages, stdlib, wasm] = await Promise.all([
    import(`${home}pyodide.js`),
    import(`${home}pyodide.asm.js`),
    ...["packages.zip", "stdlib.zip", "pyodide.asm.wasm"].map(async (name) => (await fetched(home + name)).arrayBuffer()),
  ]);
  // Some hosts also give WebAssembly the wrong type.
  const ready = { [`${home}stdlib.zip`]: stdlib, [`${home}pyodide.asm.wasm`]: wasm };
  self.fetch = async (address, options) =>
    address in ready ? new Response(ready[address], { headers: { "content-type": "application/wasm" } }) : nativeFetch(address, options);
  const pyodide = await loadPyodide({ indexURL: home, stdLibURL: `${home}stdlib.zip`, createPyodideModule, env: { PYTHONDONTWRITEBYTECODE: "1" } });
  self.fetch = nativeFetch;
  const unpack = (bytes) => pyodide.unpackArchive(bytes, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });

  // An import cannot wait for a promise.
  function fetchNumpy() {
    postMessage({ state: "loading" });
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    try {
      request.open("GET", `${home}numpy.zip`, false);
      request.send();
      unpack(request.response);
    } catch (error) {
      postMessage({ state: "failed" });
      throw error;
    }
  }

  unpack(packages);
  return pyodide.pyimport("mcc_calculator.folder.browser").Site(root.slice(0, -1), codes.join(" "), fetchNumpy);
}

const site = start();
site.catch(() => {}); // Each request reports it.
onmessage = async ({ data: { id, address, headers, body } }) => {
  try {
    const reply = await (await site).answer(address, JSON.stringify(headers), new Uint8Array(body));
    const [about, content] = reply.toJs();
    reply.destroy();
    postMessage({ id, state: "ready", ...JSON.parse(about), content }, [content.buffer]);
  } catch (error) {
    console.error(error);
    postMessage({ state: "failed" });
  }
};
