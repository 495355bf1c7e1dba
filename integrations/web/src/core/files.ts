// Reading files, over the network or, in Node, from the disk.

/** The little of Node that is used. Asking `process` for it keeps bundlers from looking for these modules. */
interface NodeProcess {
  getBuiltinModule?: {
    (name: "node:fs/promises"): {
      readFile(url: URL, options: { signal?: AbortSignal }): Promise<Uint8Array<ArrayBuffer>>;
    };
    (name: "node:url"): { pathToFileURL(path: string): URL };
  };
}

const node = (globalThis as { process?: NodeProcess }).process;

/** In a page, text counts from the page's address. In Node it is a path, unless it is a whole URL. */
export function toUrl(source: string | URL): URL {
  const base =
    (globalThis as { document?: Document }).document?.baseURI ?? (globalThis as { location?: Location }).location?.href;
  const isPath = typeof source === "string" && base === undefined && !/^[a-z][a-z0-9+.-]+:/i.test(source);
  return isPath && node?.getBuiltinModule
    ? node.getBuiltinModule("node:url").pathToFileURL(source)
    : new URL(source, base);
}

/** What the readers call the file at `url`, and count its includes from. */
export function pathOf(url: URL): string | undefined {
  if (!url.pathname.startsWith("/") || url.protocol === "data:") {
    return undefined;
  }
  // A run that is not valid UTF-8 is no escape, and stays as it is.
  return url.pathname.replace(/(%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** The file that the readers call `path`. It is always on the server of `base`. */
export function urlOf(path: string, base: URL): URL {
  const url = new URL(base);
  url.pathname = path.replace(/[%?#\\]/g, encodeURIComponent);
  url.search = "";
  url.hash = "";
  return url;
}

export async function readBytes(url: URL, signal?: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:" && node?.getBuiltinModule) {
    return node.getBuiltinModule("node:fs/promises").readFile(url, signal ? { signal } : {});
  }
  const response = await fetch(url, { signal: signal ?? null });
  if (!response.ok) {
    throw new Error(`the server answered ${String(response.status)} ${response.statusText}`.trim());
  }
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error("the server sent a web page, as many do for a file that is not there");
  }
  return new Uint8Array(await response.arrayBuffer());
}
