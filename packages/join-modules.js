// Joins the library's modules into a few files, which Node loads much sooner than some 200 small ones. A bundler takes
// the export condition "module", and so gets the small ones and keeps only those that it needs.
// It is JavaScript so that any Node can build the package.
import { readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

const OUT = "dist/joined";
const { exports, imports, dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const entries = Object.values({ ...exports, ...imports }).filter((entry) => entry.module);

rmSync(OUT, { recursive: true, force: true });
buildSync({
  entryPoints: entries.map((entry) => ({ in: entry.module, out: basename(entry.default, ".js") })),
  outdir: OUT,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  conditions: ["module"],
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  // Without our tsconfig, whose paths lead to the source.
  tsconfigRaw: {},
});
