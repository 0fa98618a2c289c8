import { createHash } from "node:crypto";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Waits until a file, or a folder's list of names, is on the disk. */
export async function sync(path: string, flags: "r" | "r+"): Promise<void> {
  // Windows cannot open a folder, and has no need to.
  if (flags === "r" && process.platform === "win32") return;
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export const flushFile = (file: string): Promise<void> => sync(file, "r+");

/** Replaces a file, so that a crash leaves the old content or the new. */
export async function replaceFile(file: string, content: string): Promise<void> {
  try {
    await writeFile(`${file}.new`, content, { flush: true });
  } catch (error) {
    await rm(`${file}.new`, { force: true });
    throw error;
  }
  await rename(`${file}.new`, file);
  await sync(dirname(file), "r");
}

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  const handle = await open(file);
  try {
    // One buffer for all: a stream's many would set off the garbage collector.
    const buffer = Buffer.allocUnsafe(Math.min((await handle.stat()).size + 1, 1 << 22));
    for (let size; (size = (await handle.read(buffer)).bytesRead) > 0;) hash.update(buffer.subarray(0, size));
  } finally {
    await handle.close();
  }
  return hash.digest("hex");
}
