import { _, Ajv, type CodeKeywordDefinition, type KeywordCxt, Name, type Options } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { addFormats } from "./formats.ts";
import { uniqueItems } from "./unique-items.ts";

export type Draft = "2020-12" | "draft-07";

// Unknown keywords and formats are refused. ajv's other strict checks refuse schemas that are valid.
const OPTIONS: Options = {
  strictTypes: false,
  strictTuples: false,
  allowMatchingProperties: true,
  ownProperties: true,
  keywords: ["$anchor"],
  // So that 19.99 is a multiple of 0.01.
  multipleOfPrecision: 6,
  // The drafts define these, and ajv-formats has no check for them.
  formats: { iri: true, "iri-reference": true, "idn-email": true, "idn-hostname": true },
  logger: false,
};

/** Puts code of ours around the code that ajv writes for a keyword, if the draft has it. */
function amend(ajv: Ajv, keyword: string, around: (context: KeywordCxt, own: () => void) => void): void {
  const definition = ajv.getKeyword(keyword) as CodeKeywordDefinition | false;
  if (!definition) return;
  const { code } = definition;
  definition.trackErrors = true;
  definition.code = (context) => around(context, () => code(context));
}

/** An ajv without the faults and the slow checks that a reply could run into. */
export function createAjv(draft: Draft, options: Options): Ajv {
  const ajv = new (draft === "2020-12" ? Ajv2020 : Ajv)({ ...OPTIONS, ...options });
  addFormats(ajv);
  ajv.removeKeyword("uniqueItems").addKeyword(uniqueItems);
  // Unless it collects all errors, ajv skips `contains` and `uniqueItems` for a list that is shorter than its tuple.
  for (const keyword of ["items", "prefixItems"]) {
    amend(ajv, keyword, (context, own) => {
      context.gen.block(own);
      context.ok(_`${context.errsCount} === errors`);
    });
  }
  // It notes each key that matches in an object which a branch before may never have made.
  amend(ajv, "patternProperties", ({ gen, it: { props } }, own) => {
    if (props instanceof Name) gen.assign(props, _`${props} || {}`);
    own();
  });
  return ajv;
}
