// Turns `#core` and the like into relative paths in the built declarations. Under `"module": "commonjs"`, TypeScript 5
// does not read `imports`, and would take those types for `any`. It is JavaScript so that any Node can build the package.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const { imports } = JSON.parse(readFileSync("package.json", "utf8"));

for (const name of readdirSync("dist", { recursive: true })) {
  if (!name.endsWith(".d.ts")) continue;
  const file = join("dist", name);
  const linked = readFileSync(file, "utf8").replace(/(?<=from "|import\(")#[\w-]+(?=")/g, (alias) =>
    relative(dirname(file), imports[alias].module)
      .replaceAll(sep, "/")
      .replace(/^(?!\.)/, "./"),
  );
  writeFileSync(file, linked);
}
