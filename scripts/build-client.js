// Builds static/src into static/built. With --check it writes nothing, and fails if that is stale.

import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path/posix";
import { build } from "esbuild";

const [SOURCE, BUILT] = ["static/src", "static/built"];
/** The one page that comes in parts, so that its door opens early. Any other is a single file. */
const ROOM = `${SOURCE}/rooms/room.page.js`;
const TABLE = `${SOURCE}/rooms/table.js`;
const BANNER = "/* Generated from static/src by `make client`. Do not edit. */";
const OPTIONS = {
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome108", "firefox121", "safari16", "ios16"],
  outbase: SOURCE,
  outdir: BUILT,
  banner: { js: BANNER, css: BANNER },
  metafile: true,
  write: false,
  preserveSymlinks: true,
  logOverride: { "empty-glob": "silent" }, // A feature may be absent.
};

/** @param {string} folder */
const filesOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile())
    .sort();

/** @param {[string, string][]} edges Who imports whom. */
function forbidCircles(edges) {
  const sound = new Set();
  function visit(name, way) {
    if (way.includes(name))
      throw new Error(`An import circle: ${[...way.slice(way.indexOf(name)), name].join(" > ")}`);
    if (sound.has(name)) return;
    for (const [from, to] of edges) if (from === name && to !== name) visit(to, [...way, name]);
    sound.add(name);
  }
  for (const [from] of edges) visit(from, []);
}

/**
 * esbuild makes a file for each set of parts that share a module: thirty for the room. Once every
 * part is said to import the table, which a room always fetches, nearly all of those are one.
 */
async function buildRoom() {
  const options = { ...OPTIONS, entryPoints: [ROOM], splitting: true, chunkNames: "rooms/[name]-[hash]" };
  const { outputs } = (await build(options)).metafile;
  const parts = Object.values(outputs).map(({ entryPoint }) => entryPoint);
  /** @param {{path: string}} file */
  function importTable(file) {
    const path = relative(".", file.path);
    if (!parts.includes(path) || path === ROOM || path === TABLE) return undefined;
    return { contents: `import "#rooms/table.js";\n${readFileSync(path, "utf8")}` };
  }
  const setup = ({ onLoad }) => onLoad({ filter: /\.js$/ }, importTable);
  return build({ ...options, plugins: [{ name: "parts", setup }] });
}

const sources = filesOf(SOURCE);
const pages = sources.filter((path) => path.endsWith(".page.js"));
const sheets = sources.filter((path) => /\/(board|inside)\.css$/.test(path));
const scripts = sources.filter((path) => /\/(theme|service-worker)\.js$/.test(path));
const [whole, ...results] = await Promise.all([
  build({ ...OPTIONS, entryPoints: pages, splitting: true }),
  build({ ...OPTIONS, entryPoints: [...pages.filter((path) => path !== ROOM), ...sheets] }),
  build({ ...OPTIONS, entryPoints: scripts, format: "iife" }),
  buildRoom(),
]);

const imports = Object.entries(whole.metafile.inputs).flatMap(([from, { imports }]) =>
  imports.filter(({ path }) => path.startsWith(SOURCE)).map(({ path }) => [from, path]),
);
forbidCircles(imports);
forbidCircles(imports.map((ends) => ends.map((path) => relative(SOURCE, path).split("/")[0])));

const outputs = Object.assign({}, ...results.map(({ metafile }) => metafile.outputs));
const files = new Map(
  results
    .flatMap(({ outputFiles }) => outputFiles.map(({ path, text }) => [relative(".", path), text]))
    .filter(([path]) => /(\.js|\.page\.css|\/(board|inside)\.css)$/.test(path)),
);

/** For a page's script and each of its parts, the files that a browser needs to run it. */
const manifest = Object.entries(outputs)
  .filter(([path, { entryPoint }]) => entryPoint && path.endsWith(".js"))
  .map(([path, { entryPoint, imports }]) => {
    const needed = imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);
    return [relative(SOURCE, entryPoint), [path, ...needed].map((each) => relative("static", each))];
  });
files.set(`${BUILT}/manifest.json`, `${JSON.stringify(Object.fromEntries(manifest.sort()), null, 1)}\n`);

if (process.argv.includes("--check")) {
  const found = new Map(filesOf(BUILT).map((path) => [path, readFileSync(path, "utf8")]));
  const stale = [...files.keys(), ...found.keys()].find((path) => files.get(path) !== found.get(path));
  if (stale) throw new Error(`${stale} is stale: run \`make client\`, and commit ${BUILT}.`);
} else {
  rmSync(BUILT, { recursive: true, force: true });
  for (const [path, text] of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
