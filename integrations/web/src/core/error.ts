/** One error or warning about a file. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly help?: string;
  readonly file: string;
  /** It counts from 1. A binary file has none. */
  readonly line?: number;
  readonly column?: number;
  /** All of that, with the source line, as `sparkcine check` prints it. */
  readonly text: string;
}

/** A file that does not load, or a command that names what is not there. The runtime goes on working after it. */
export class SparkError extends Error {
  override readonly name = "SparkError";
  /** Every problem that a load found. */
  readonly diagnostics: readonly Diagnostic[];
  /** These three are of the first error. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(message: string, diagnostics: readonly Diagnostic[] = [], options?: ErrorOptions) {
    super(message, options);
    const first = diagnostics.find((diagnostic) => diagnostic.severity === "error");
    this.diagnostics = diagnostics;
    this.file = first?.file;
    this.line = first?.line;
    this.column = first?.column;
  }
}

/** What the WebAssembly modules throw. */
interface Failure {
  readonly sparkFailure: string;
  readonly diagnostics?: readonly Diagnostic[];
}

function isFailure(thrown: unknown): thrown is Failure {
  return typeof thrown === "object" && thrown !== null && "sparkFailure" in thrown;
}

/** Calls into WebAssembly, and turns a refusal into a {@link SparkError}. */
export function attempt<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (thrown) {
    throw isFailure(thrown) ? new SparkError(thrown.sparkFailure, thrown.diagnostics) : thrown;
  }
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** An error about a whole file. */
export function fileError(file: string, message: string, cause?: unknown): SparkError {
  const text = `error: ${message}\n --> ${file}`;
  return new SparkError(text, [{ severity: "error", message, file, text }], { cause });
}
