// AWS's binary framing of a stream's events.

const utf8 = (text: string) => [...new TextEncoder().encode(text)];
const uint32 = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
const STRING_HEADER = 7;

function withCrc32(bytes: number[]): number[] {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...bytes, ...uint32(~crc)];
}

/** `event` has one key, which is its type. */
export function awsFrame(event: object): Uint8Array {
  const [type = "", value] = Object.entries(event)[0] ?? [];
  const kind = type.endsWith("Exception") ? "exception" : "event";
  const fields = { ":message-type": kind, [`:${kind}-type`]: type, ":content-type": "application/json" };
  const headers = Object.entries(fields).flatMap(([name, text]) => {
    return [name.length, ...utf8(name), STRING_HEADER, 0, text.length, ...utf8(text)];
  });
  const payload = utf8(JSON.stringify(value));
  const prelude = withCrc32([...uint32(16 + headers.length + payload.length), ...uint32(headers.length)]);
  return Uint8Array.from(withCrc32([...prelude, ...headers, ...payload]));
}
