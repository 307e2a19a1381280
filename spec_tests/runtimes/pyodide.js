// Run fingerprint.py under Pyodide: node pyodide.js TOOLS ROOT
const [tools, root] = process.argv.slice(2);
const { loadPyodide } = require(`${tools}/node_modules/pyodide`);

loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", root);
  pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.argv = ["", "/project"]
runpy.run_path("/project/spec_tests/runtimes/fingerprint.py", run_name="__main__")
`);
});
