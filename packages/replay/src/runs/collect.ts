import { kindByName } from "../formats/kind-by-name.ts";
import { readSpans } from "../formats/read.ts";
import type { Span } from "../formats/span.ts";
import { type Bytes, utf8 } from "../input/bytes.ts";
import { MAX_RECORD_MB } from "../input/scanner.ts";
import { causeOf, type Source } from "../input/sources.ts";
import { split } from "../input/split.ts";
import type { Notes } from "../notes.ts";
import { some } from "../words.ts";
import { createShrinker, type Needs } from "./shrink.ts";
import { Traces } from "./traces.ts";

async function* counted(bytes: Bytes, onRead: (bytes: number) => void): Bytes {
  for await (const chunk of bytes) {
    yield chunk;
    onRead(chunk.length);
  }
}

/** Reads every source, and gathers the spans by their trace. */
export async function collect(
  sources: readonly Source[],
  needs: Needs,
  notes: Notes,
  onRead: (bytes: number) => void,
): Promise<Traces> {
  const [traces, shrink] = [new Traces(), createShrinker(needs)];
  for (const { name: file, open } of sources) {
    let [spans, unknown, damaged, firstDamaged] = [0, 0, 0, 0];
    const add = (id: string, span: Span): void => {
      span.kind = kindByName(span);
      shrink(id, span);
      traces.add(id, file, span);
      spans++;
    };

    try {
      await split(utf8(counted(open(), onRead)), {
        value(value) {
          unknown += readSpans(value, add);
        },
        damage(line, isTooLarge) {
          if (isTooLarge)
            return notes.add(file, `the record at line ${line} is over ${MAX_RECORD_MB} MB, and is skipped`);
          firstDamaged ||= line;
          damaged++;
        },
      });
    } catch (error) {
      notes.add(file, `cannot be read${spans ? " to its end" : ""}: ${causeOf(error)}`);
      if (!spans) continue;
    }

    const others = damaged > 1 ? ` and at ${some(damaged - 1, "other place")}` : "";
    const damage = `cut off or damaged at line ${firstDamaged}`;
    if (spans && damaged) notes.add(file, `${damage}${others}; the rest is read, so a run may lack some of its calls`);
    const skipped = (count: number) => `skipped ${some(count, "record")} of an unknown format`;
    if (spans && unknown) notes.count(file, "unknown", skipped, unknown);
    if (spans) continue;
    if (unknown) notes.add(file, "skipped, since its format is unknown: it has no spans, observations or runs");
    else if (damaged) notes.add(file, `skipped, since its format is unknown: it is not JSON, or is ${damage}`);
    else notes.add(file, "skipped, since it is empty or has no spans");
  }
  return traces;
}
