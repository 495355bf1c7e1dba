import { Sequence, SparkError, load } from "spark-web";
import { expect, test } from "vitest";

import { build, encode, keys, scene } from "../support/helpers.js";

const failure = (loading) =>
  loading.then(
    () => expect.unreachable(),
    (error) => error,
  );

/** Reads from a table, and notes what was asked for. */
function archive(files, asked = []) {
  const read = (url) => {
    asked.push(url.href);
    return encode(files[decodeURIComponent(url.pathname)] ?? expect.unreachable("no such file"));
  };
  return { read };
}

test("a file loads with what it includes, and describes itself", async () => {
  const harbour = await load(scene("harbour.json"));
  expect(harbour).toMatchObject({ name: "Harbour", duration: 25, fps: 24, languages: ["en", "fr"], warnings: [] });
  expect(harbour.variables).toEqual(
    new Map([
      ["asked", false],
      ["fades", true],
    ]),
  );
  expect(harbour.markers).toContainEqual({ name: "reply", time: 16, hold: true });
  expect(harbour.roles).toContain("Beam 1");
  expect(harbour.soundFolders.map((url) => url.pathname)).toContainEqual(expect.stringMatching(/\/harbour\/$/));
});

test("glTF, SRT, WebVTT and .spark load", async () => {
  const model = await load(scene("harbour/harbour.glb"), { animations: ["Timeline"], name: "set" });
  expect([model.name, model.roles.includes("Keeper")]).toEqual(["set", true]);
  for (const text of ["1\n00:00:01,000 --> 00:00:02,000\nÇa va\n", "WEBVTT\n\n00:01.000 --> 00:02.000\nÇa va\n"]) {
    const bytes = (await load(encode(text))).toBytes();
    for (const sequence of [await load(bytes), Sequence.fromBytes(bytes)]) {
      expect(sequence.sample(1.5).subtitles).toEqual([{ text: "Ça va" }]);
    }
  }
});

test("a bad file throws with its line, and the next one loads", async () => {
  const text = '{\n"tracks": [\n{ "type": "fade", "keys": [{ "time": 0, "opacity": 1, "easing": "easeOutBonce" }] }]}';
  const error = await failure(load(encode(text), { url: "https://example.test/scenes/bad.json" }));
  expect(error).toBeInstanceOf(SparkError);
  expect(error).toMatchObject({ file: "/scenes/bad.json", line: 3, column: 65 });
  expect(error.message).toContain('did you mean "easeOutBounce"?');
  expect((await build({ duration: 2 })).duration).toBe(2);
});

test("every truncation and every changed byte of a .spark file is an error", async () => {
  const bytes = (
    await build({ tracks: [{ type: "transform", target: "a", position: keys([0, [1, 2, 3]]) }] })
  ).toBytes();
  for (let place = 0; place < bytes.length; place++) {
    expect(await failure(load(bytes.slice(0, place)))).toBeInstanceOf(SparkError);
    expect(() => Sequence.fromBytes(bytes.with(place, bytes[place] ^ 1))).toThrow(SparkError);
  }
});

test("nesting that would overflow a stack is an error", async () => {
  const deep = `{"animations": ${"[".repeat(100_000)}`;
  expect(await failure(load(encode(deep)))).toBeInstanceOf(SparkError);
  expect(() => Sequence.fromKeyframes(deep)).toThrow(SparkError);
});

test("bad keyframes are an error at their line", () => {
  const text = '{ "animations": [{ "property": "position.w",\n "keyframes": [{ "frame": -1, "value": 0 }] }] }';
  expect(() => Sequence.fromKeyframes(text)).toThrow(
    expect.objectContaining({ line: 1, message: expect.stringContaining("position.w") }),
  );
  expect(() => Sequence.fromKeyframes({ tracks: [] })).toThrow("this is not keyframe JSON");
  expect(() => Sequence.fromKeyframes({ animations: [] }, { fps: -1 })).toThrow(SparkError);
});

test("a missing file is named, and a missing include is reported at the line that names it", async () => {
  expect((await failure(load(scene("absent.json")))).message).toMatch(/cannot read the file[^]*absent\.json/);
  const text = '{\n"include": [{ "file": "absent.json" }] }';
  expect(await failure(load(encode(text), { url: scene("own.json") }))).toMatchObject({
    line: 2,
    message: expect.stringContaining("absent.json"),
  });
  expect((await failure(load(encode(text)))).message).toContain("give the load a `url`");
});

test("includes are fetched once each, from the same server, whatever their names", async () => {
  const name = "ça 100% #1?.json";
  const files = {
    "/a b/main.json": { include: [{ file: `../${name}` }, { file: "../leaf.json" }] },
    [`/${name}`]: { include: [{ file: "leaf.json" }] },
    "/leaf.json": { tracks: [{ type: "event", cues: [{ time: 3, name: "end" }] }] },
  };
  const asked = [];
  const sequence = await load("https://example.test/a%20b/main.json?token=1", archive(files, asked));
  expect(sequence.duration).toBe(3);
  expect(asked.toSorted()).toEqual([
    "https://example.test/%C3%A7a%20100%25%20%231%3F.json",
    "https://example.test/a%20b/main.json?token=1",
    "https://example.test/leaf.json",
  ]);
});

test("a cycle of includes is an error, and so is a URL in a file", async () => {
  const files = {
    "/a.json": { include: [{ file: "a.json" }] },
    "/b.json": { include: [{ file: "//other.test/a.json" }] },
  };
  expect((await failure(load("https://example.test/a.json", archive(files)))).message).toContain("a.json");
  expect((await failure(load("https://example.test/b.json", archive(files)))).message).toContain("this is a URL");
});

test("a load can be aborted", async () => {
  const abort = new AbortController();
  const loading = load(scene("harbour.json"), { signal: abort.signal });
  abort.abort();
  expect((await failure(loading)).name).toBe("AbortError");
});
