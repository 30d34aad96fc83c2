// The start of every page's bundle: see app/web/pages/bundles.py.

{
  /** @type {Map<string, () => unknown>} */
  const sources = new Map();
  /** @type {Map<string, unknown>} */
  const modules = new Map();
  /** The part that the others count on, if the page has one. */
  let rest = "";

  /** @param {string} path */
  const fetchPart = (path) => sources.has(path) || import(`${import.meta.url}?part=${path}`);

  /** @param {string} path */
  const need = (path) => {
    const source = sources.get(path);
    if (!source) throw new Error(`No bundle has ${path}`);
    if (!modules.has(path)) modules.set(path, source());
    return modules.get(path);
  };

  const tablee = {
    need,
    /** @param {string} path @param {() => unknown} source */
    define: (path, source) => sources.set(path, source),
    /** @param {string} script @param {string} later */
    start: (script, later) => ((rest = later), need(script)),
    /** In place of a dynamic import. @param {string} from @param {string} name */
    async load(from, name) {
      const path = new URL(name, `file:///${from}`).pathname.slice(1);
      await Promise.all([path, rest].filter(Boolean).map(fetchPart));
      return need(path);
    },
  };
  Object.assign(globalThis, { tablee });
}
