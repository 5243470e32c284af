import type { Ajv } from "ajv";
import formats from "ajv-formats";

type Check = (text: string) => boolean;

/** The engine's time to parse groups and references to them is quadratic, or worse. */
const MAX_REGEX_LENGTH = 10_000;

/**
 * Accepts what ajv-formats does. Its expression reads the rest of the text again at each `:` and `@` that could belong
 * to a user's name, so it is shown only each possible host, with its port.
 */
function linearUrl(isUrl: Check): Check {
  return (text) => {
    const scheme = /^(?:https?|ftp):\/\//iu.exec(text)?.[0];
    if (!scheme) return false;
    const rest = text.slice(scheme.length);
    // Neither the user's name nor the path may hold a space. A host may hold one that is not ASCII.
    const firstSpace = rest.search(/\s/);
    const lastSpace = firstSpace < 0 ? -1 : rest.search(/\s\S*$/);
    for (const { 0: host, index } of rest.matchAll(/(?<=^|.@)[^@/:]+(?::\d{2,5})?(?=\/|$)/g)) {
      if (firstSpace >= 0 && firstSpace < index) return false;
      if (lastSpace < index + host.length && isUrl(scheme + host)) return true;
    }
    return false;
  };
}

/** An expression overflows its stack on some megabytes of text. A reply must not be able to make a condition throw. */
function withinStack(check: Check): Check {
  return (text) => {
    try {
      return check(text);
    } catch {
      return false;
    }
  };
}

/** Adds the formats of ajv-formats, each in linear time. */
export function addFormats(ajv: Ajv): void {
  formats.default(ajv);
  for (const [name, format] of Object.entries(ajv.formats)) {
    if (typeof format !== "function" && !(format instanceof RegExp)) continue;
    const check: Check = format instanceof RegExp ? (text) => format.test(text) : format;
    if (name === "regex") ajv.addFormat(name, (text) => text.length <= MAX_REGEX_LENGTH && check(text));
    else ajv.addFormat(name, withinStack(name === "url" ? linearUrl(check) : check));
  }
}
