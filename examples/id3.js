// A small ID3 that answers dtref's protocol.
//
//   dtref conform --algorithm id3 --no-missing --no-weights -- node id3.js

const readline = require("node:readline");

const label = (row) => row[row.length - 1];

function groups(rows, key) {
  const found = new Map();
  for (const row of rows) {
    if (!found.has(key(row))) found.set(key(row), []);
    found.get(key(row)).push(row);
  }
  return found;
}

function entropy(rows) {
  const shares = [...groups(rows, label).values()].map((part) => part.length / rows.length);
  return -shares.reduce((sum, share) => sum + share * Math.log2(share), 0);
}

function* tests(rows, { name, type }, column) {
  const byValue = groups(rows, (row) => row[column]);
  const values = [...byValue.keys()];
  if (type === "nominal") {
    if (values.length > 1) yield [{ attribute: name, values }, [...byValue.values()]];
    return;
  }
  for (const threshold of values.sort((a, b) => a - b).slice(0, -1)) {
    const below = rows.filter((row) => row[column] <= threshold);
    yield [{ attribute: name, threshold }, [below, rows.filter((row) => row[column] > threshold)]];
  }
}

function grow(rows, attributes) {
  const classes = [...groups(rows, label)].sort((a, b) => b[1].length - a[1].length);
  let best = null;
  for (const [column, attribute] of classes.length > 1 ? attributes.entries() : []) {
    for (const [test, parts] of tests(rows, attribute, column)) {
      const info = parts.reduce((sum, part) => sum + part.length * entropy(part), 0);
      if (best === null || info < best.info) best = { info, test, parts };
    }
  }
  if (best === null) return { class: classes[0][0] };
  return { ...best.test, children: best.parts.map((part) => grow(part, attributes)) };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { attributes, rows, weights, learner } = JSON.parse(line);
  const plain = learner.algorithm === "id3" && learner.criterion === "gain";
  const supported = plain && !weights && !rows.some((row) => row.includes(null));
  const reply = supported ? { tree: grow(rows, attributes) } : { unsupported: "not plain ID3" };
  console.log(JSON.stringify(reply));
});
