// A transcript can be far too large to parse or search between two frames, so it lives here.
import { EVIDENCE, InputError, messageOf, Trajectory, validate } from "@mileage/schema";
import { passagesOf, search, type Anchor, type Hit, type Passage } from "./reader.ts";

export interface Calls {
  /** WebKit cannot read a Blob in a worker of a page that was opened from disk. */
  open(given: { file: ArrayBuffer; anchors: Anchor[] }): Promise<void>;
  read(index: number): Passage[];
  search(sought: string): Hit[];
}

let passages: Passage[][] = [];

const calls: Calls = {
  async open({ file, anchors }) {
    const place = { file: EVIDENCE.trajectory };
    const json: unknown = await new Response(file).json().catch(() => {
      throw new InputError("the file is damaged: it is not JSON.", place);
    });
    passages = passagesOf(validate(Trajectory, json, place).steps, anchors);
  },
  read: (index) => passages[index] ?? [],
  search: (sought) => search(passages, sought),
};

onmessage = async ({
  data: { name, given },
  ports: [port],
}: MessageEvent<{ name: keyof Calls; given: never }>) => {
  try {
    port?.postMessage({ value: await calls[name](given) });
  } catch (error) {
    port?.postMessage({ problem: messageOf(error) });
  }
};
