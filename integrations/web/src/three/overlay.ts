import type { Subtitle } from "../core/cues.js";
import type { ScreenSink } from "../core/stage.js";
import type { Color, Fade } from "../core/values.js";

function css([red, green, blue, alpha]: Color): string {
  return `rgb(${[red, green, blue].map((part) => String(part * 255)).join(" ")} / ${String(alpha)})`;
}

/**
 * Subtitles and the fade, as plain elements over a canvas. A file's text is only ever set as text.
 *
 * The container must be positioned, and its font is inherited. The classes `spark-fade`, `spark-subtitles`,
 * `spark-subtitle` and `spark-speaker` name the parts, and these variables restyle them: `--spark-subtitle-color`,
 * `--spark-subtitle-background`, `--spark-subtitle-size` and `--spark-subtitles-bottom`.
 */
export class Overlay implements ScreenSink {
  readonly #fade: HTMLElement;
  readonly #lines: HTMLElement;
  readonly #shown = new Map<number, HTMLElement>();

  constructor(container: HTMLElement) {
    const cover = { position: "absolute", pointerEvents: "none" };
    this.#fade = append(container, "div", "spark-fade", { ...cover, inset: "0", opacity: "0" });
    this.#lines = append(container, "div", "spark-subtitles", {
      ...cover,
      inset: "auto 5% var(--spark-subtitles-bottom, 5%)",
      display: "flex",
      flexDirection: "column",
      alignItems: "center",
      gap: "0.2em",
      fontSize: "var(--spark-subtitle-size, 1.1em)",
    });
    this.#lines.setAttribute("aria-live", "polite");
  }

  showSubtitle({ id, text, speaker, color }: Subtitle): void {
    const line = append(this.#lines, "p", "spark-subtitle", {
      margin: "0",
      padding: "0.15em 0.5em",
      textAlign: "center",
      whiteSpace: "pre-line",
      overflowWrap: "anywhere",
      color: color ? css(color) : "var(--spark-subtitle-color, white)",
      background: "var(--spark-subtitle-background, rgb(0 0 0 / 0.65))",
    });
    line.dir = "auto";
    if (speaker !== undefined) {
      append(line, "b", "spark-speaker", {}).textContent = `${speaker}: `;
    }
    line.append(text);
    this.#shown.set(id, line);
  }

  hideSubtitle({ id }: Subtitle): void {
    this.#shown.get(id)?.remove();
    this.#shown.delete(id);
  }

  setFade(fade: Fade | undefined): void {
    this.#fade.style.opacity = String(fade?.opacity ?? 0);
    this.#fade.style.background = fade ? css(fade.color) : "";
  }

  /** Takes its elements out of the container. */
  dispose(): void {
    this.#fade.remove();
    this.#lines.remove();
  }
}

function append(parent: HTMLElement, tag: string, className: string, style: Partial<CSSStyleDeclaration>): HTMLElement {
  const element = parent.ownerDocument.createElement(tag);
  element.className = className;
  Object.assign(element.style, style);
  parent.append(element);
  return element;
}
