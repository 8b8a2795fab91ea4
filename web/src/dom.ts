/** Making and finding elements. Text only ever goes in as text. */

type Tags = HTMLElementTagNameMap;

/** No message or formula is shown at a greater length. */
const LONGEST_TEXT = 2000;

export function byId<Tag extends keyof Tags>(id: string, tag: Tag): Tags[Tag] {
  const element = document.querySelector<Tags[Tag]>(`${tag}#${id}`);
  if (!element) {
    throw new Error(`the page has no ${tag}#${id}`);
  }
  return element;
}

export function make<Tag extends keyof Tags>(tag: Tag, className = "", ...children: (Node | string)[]): Tags[Tag] {
  const element = document.createElement(tag);
  if (className) {
    element.className = className;
  }
  element.append(...children.map((child) => (typeof child === "string" ? shortened(child) : child)));
  return element;
}

/** The solver's messages put code between backticks. */
export function prose(className: string, text: string): HTMLParagraphElement {
  const pieces = shortened(text).split("`");
  return make("p", className, ...pieces.map((piece, at) => (at % 2 === 1 ? make("code", "", piece) : piece)));
}

export function shortened(text: string, most = LONGEST_TEXT): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export function onClick(id: string, action: () => unknown): HTMLButtonElement {
  const button = byId(id, "button");
  button.addEventListener("click", () => void action());
  return button;
}

/** Runs only the latest of the jobs that come while one is running. */
export class Latest {
  #next: (() => Promise<void>) | undefined;
  #isRunning = false;

  async run(job: () => Promise<void>): Promise<void> {
    this.#next = job;
    if (this.#isRunning) {
      return;
    }
    this.#isRunning = true;
    try {
      while (this.#next) {
        const own: () => Promise<void> = this.#next;
        this.#next = undefined;
        await own();
      }
    } finally {
      this.#isRunning = false;
    }
  }
}
