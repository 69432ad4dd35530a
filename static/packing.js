// Sends a text file gzipped where that is quicker. No link speed is guessed: the plain upload
// starts at once, and gives way only if more of it is left than the whole gzipped file.
const packing = (() => {
  const HEAD_START_MS = 150, SMALLEST = 2 ** 17;
  // Zip and so workbooks, gzip, Parquet, and the old workbooks.
  const NO_TEXT = ["504b0304", "1f8b", "50415231", "d0cf11e0"];
  const started = new WeakMap(), finished = new WeakMap();
  const smallest = (file) => finished.get(file) ?? file;

  async function pack(file) {
    const bytes = new Uint8Array(await file.slice(0, 4).arrayBuffer());
    const start = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if (file.size < SMALLEST || NO_TEXT.some((known) => start.startsWith(known))) return;
    finished.set(file, await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob());
  }

  function race(request, files, startAgain) {
    const size = () => files.reduce((sum, file) => sum + smallest(file).size, 0);
    let left = size();
    request.upload.addEventListener("progress", ({ loaded, total }) => (left = total - loaded));
    request.upload.addEventListener("loadend", () => (left = 0));
    setTimeout(async () => {
      if (!left || !window.CompressionStream) return;
      for (const file of files) if (!started.has(file)) started.set(file, pack(file));
      await Promise.allSettled(files.map((file) => started.get(file)));
      if (size() < 0.9 * left) startAgain();
    }, HEAD_START_MS);
  }

  return { smallest, race };
})();
