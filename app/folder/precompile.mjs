// node precompile.mjs PYODIDE WORK: runs precompiling.py on the packages unpacked in WORK.
import { pathToFileURL } from "node:url";

const [runtime, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONPATH: "/work/packages:/work/numpy" } });
pyodide.mountNodeFS("/work", work);
await pyodide.runPythonAsync(`
import importlib
importlib.invalidate_caches()
from mcc_calculator.folder.precompiling import precompile
await precompile("/work/stdlib")
`).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
