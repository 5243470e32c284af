import type { Attachment } from "./prompt.ts";
import { BEFORE_GPT_5_6 } from "./settings.ts";

/** A page is billed as its text and as a picture. */
const PDF_PAGE = 8000;
/** For a PDF that hides its pages in compressed streams. */
const PDF_BYTES_A_PAGE = 2000;
/** A file behind a URL or an id has no size that could be read here. This is an allowance, not a bound. */
const UNSEEN_FILE = 200_000;
/** No larger file fits the context of a model that reads files; the provider refuses it and bills nothing. */
const LARGEST_FILE = 1_050_000;

/** From GPT-5.6 an image keeps its size. One of over 30,000 patches is refused, and each is 1.2 tokens, rounded up. */
const UNSCALED_IMAGE = 36_001;

/** Providers scale an image down to a largest size, or refuse a larger one, so its bytes do not matter. */
function imageTokens(model: string): number {
  if (model.includes("gpt-4o-mini")) return 48_200;
  if (/claude|gemini|gpt-4/.test(model)) return 5000;
  // On Azure the id is a deployment's name, which may stand for any model.
  return !BEFORE_GPT_5_6.test(model) && /gpt|chat-latest|azure/.test(model) ? UNSCALED_IMAGE : 16_000;
}

function pdfPages(data: string | Uint8Array): number {
  try {
    const source = typeof data === "string" ? atob(data) : new TextDecoder().decode(data);
    const listed = source.match(/\/Type\s*\/Page\b/g)?.length ?? 0;
    if (listed && !source.includes("/ObjStm")) return listed;
    return Math.max(listed, Math.ceil(source.length / PDF_BYTES_A_PAGE));
  } catch {
    // Not plain base64.
    return Math.ceil(data.length / PDF_BYTES_A_PAGE);
  }
}

/** The most tokens to expect of an image or a file. */
export function attachmentTokens({ mediaType, data, inline }: Attachment, model: string): number {
  if (mediaType.startsWith("image")) return imageTokens(model);
  if (!inline) return UNSEEN_FILE;
  // Text is sent decoded or as base64, and neither has more tokens than the base64 has characters.
  let tokens = typeof data === "string" ? data.length : Math.ceil(data.length / 3) * 4;
  if (mediaType.includes("pdf")) tokens = pdfPages(data) * PDF_PAGE;
  // 32 tokens a second, at the 6 kbit/s of the thinnest speech codecs.
  if (mediaType.startsWith("audio")) tokens = Math.ceil(tokens / 30);
  return Math.min(tokens, LARGEST_FILE);
}
