/** The rules, with highlighting and the solver's remarks in place. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, type StringStream, bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Remark } from "pilebase";

import { shortened } from "./dom";

const STATEMENTS =
  /^(param|let|state|where|move|win|lose|draw|misere|value|opening|play|piles|reduce|start|symmetry)\b/;
const WORDS = /^(for|in|if|then|else|and|or|not|with)\b/;
const NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

/** Marks a change that nobody typed. */
const LOADED = Annotation.define<boolean>();

function token(stream: StringStream): string | null {
  if ((stream.sol() && stream.match(STATEMENTS)) || stream.match(WORDS) || stream.match("->")) {
    return "keyword";
  }
  if (stream.match(/^#.*/)) {
    return "comment";
  }
  if (stream.match(/^"[^"]*"?/)) {
    return "string";
  }
  if (stream.match(/^\d\w*/)) {
    return "number";
  }
  if (stream.match(NAME)) {
    return stream.peek() === "(" ? "macroName" : null;
  }
  stream.next();
  return null;
}

/** The solver counts characters, and the editor halves of some. */
function diagnostic(remark: Remark, severity: Diagnostic["severity"], text: Text): Diagnostic[] {
  if (remark.line === null || remark.line > text.lines) {
    return [];
  }
  const line = text.line(remark.line);
  const characters = [...line.text];
  const place = (column: number): number => line.from + characters.slice(0, column).join("").length;
  const first = (remark.column ?? 1) - 1;
  const message = shortened([remark.summary, remark.help].filter(Boolean).join("\n"));
  return [{ from: place(first), to: place(first + (remark.width ?? 1)), severity, message }];
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, onType: () => void) {
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      // Tab is left alone, so that it leads out of the editor.
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define({ token, languageData: { commentTokens: { line: "#" } } }),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Rules" }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((own) => own.docChanged && !own.annotation(LOADED))) {
          onType();
        }
      }),
    ];
    this.#view = new EditorView({ parent, extensions });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, annotations: LOADED.of(true), scrollIntoView: false });
    this.#view.scrollDOM.scrollTop = 0;
  }

  underline(remarks: Remark[], severity: Diagnostic["severity"]): void {
    const { state } = this.#view;
    const diagnostics = remarks.flatMap((remark) => diagnostic(remark, severity, state.doc));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }
}
