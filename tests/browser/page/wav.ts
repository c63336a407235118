const RATE = 48_000;

/** A mono WAV file of a sine at half of full scale. */
export function wav(seconds, hertz = 1000) {
  return tones([seconds, hertz]);
}

/** The same for several sines in a row, each as its seconds and hertz. */
export function tones(...parts) {
  const lengths = parts.map(([seconds]) => Math.round(seconds * RATE));
  const samples = new Int16Array(lengths.reduce((a, b) => a + b));
  let at = 0;
  parts.forEach(([, hertz], part) => {
    for (let i = 0; i < lengths[part]; i++)
      samples[at++] = Math.sin((2 * Math.PI * hertz * i) / RATE) * 0x4000;
  });
  const word = (text) => new Uint32Array(new TextEncoder().encode(text).buffer)[0];
  const format = [word('fmt '), 16, 1 | (1 << 16), RATE, RATE * 2, 2 | (16 << 16)];
  const size = samples.byteLength;
  const header = Uint32Array.of(word('RIFF'), 36 + size, word('WAVE'), ...format, word('data'), size);
  const bytes = new Uint8Array(44 + size);
  bytes.set(new Uint8Array(header.buffer));
  bytes.set(new Uint8Array(samples.buffer), 44);
  return bytes;
}
