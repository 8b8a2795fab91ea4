/** The page: from a source or a file to a table, and from that to the panels that show it. */

import { type TableInfo, games, load } from "pilebase";

import { isBoard } from "./board";
import { byId, onClick } from "./dom";
import { download, holdsTable, onOpen } from "./files";
import { Findings } from "./findings";
import { Form } from "./form";
import { PictureView } from "./picture/view";
import { PositionPanel } from "./position";
import { Failed, Remote, attempt } from "./remote";
import { type Source, commandFor, fromFragment, plainSource, toFragment } from "./source";
import { Status } from "./status";
import { count, datum, size, time } from "./words";

const FIRST_GAME = "wythoff";
/** Solving begins so many milliseconds after the last key. */
const PAUSE = 300;

class Page {
  readonly #status: Status;
  readonly #solver: Remote;
  readonly #findings: Findings;
  readonly #position: PositionPanel;
  readonly #picture: PictureView;
  readonly #form = new Form(
    (isTyped) => this.#solveAfter(isTyped ? PAUSE : 0),
    (source) => this.#load(source, ""),
  );
  readonly #withProof = byId("with-proof", "input");
  /** The position to ask of the next table, and the shape of the last. */
  #asked = "";
  #shape: string | undefined;
  #timer: number | undefined;

  constructor(module: WebAssembly.Module, status: Status) {
    this.#status = status;
    this.#solver = new Remote(module);
    this.#solver.onBusy = (isBusy) => status.setBusy(isBusy);
    this.#solver.onProgress = (progress) => status.showProgress(progress);
    this.#findings = new Findings(new Remote(module), (isProved) => (this.#withProof.disabled = !isProved));
    this.#position = new PositionPanel(this.#solver);
    this.#picture = new PictureView(this.#solver, (position) => void this.#position.choose(position));
    this.#position.onShow = ({ position, coordinates }) => {
      this.#asked = position;
      this.#picture.mark(coordinates ?? []);
      this.#remember();
    };
    this.#listen();
  }

  #listen(): void {
    onClick("stop", () => {
      this.#status.end("Stopped.", true);
      this.#dropTable();
    });
    onClick("again", () => this.#solveAfter(0));
    onClick("save-table", () => this.#try(() => this.#saveTable()));
    onClick("save-header", () => this.#try(() => this.#saveHeader()));
    const copy = onClick("copy-link", () => this.#copyLink(copy));
    onOpen((file) => void this.#open(file));
    addEventListener("hashchange", () => this.#followLink());
  }

  async start(): Promise<void> {
    this.#solver.warmUp();
    const catalogue = await games();
    this.#form.offer(catalogue);
    this.#followLink(plainSource(catalogue.find(({ name }) => name === FIRST_GAME)?.rules ?? ""));
  }

  #followLink(otherwise?: Source): void {
    const link = fromFragment(location.hash.slice(1));
    if (link === "too long") {
      this.#status.end("");
      this.#status.fail({ message: "This link is too long to be read. Open the rules as a file.", remark: null });
    } else if (link) {
      this.#load(link.source, link.position);
    } else if (otherwise) {
      this.#load(otherwise, "");
    }
  }

  /** The address always holds the rules, so that a reload loses nothing. Says whether it could. */
  #remember(): boolean {
    const fragment = toFragment(this.#form.source, this.#asked);
    try {
      history.replaceState(null, "", `#${fragment ?? ""}`);
    } catch {
      // Some browsers limit how often that may be done.
      return false;
    }
    return fragment !== undefined;
  }

  async #copyLink(button: HTMLButtonElement): Promise<void> {
    let words = "Too long for a link";
    if (this.#remember()) {
      // Only a page from a secure host may use the clipboard.
      const copied = navigator.clipboard?.writeText(location.href) ?? Promise.reject(new Error("no clipboard"));
      words = await copied.then(
        () => "Copied",
        () => "Copy it from the address bar",
      );
    }
    button.textContent = words;
    setTimeout(() => (button.textContent = "Copy link"), 2500);
  }

  #load(source: Source, position: string): void {
    this.#form.source = source;
    [this.#asked, this.#shape] = [position, undefined];
    this.#solveAfter(0);
  }

  /** From now on, what the panels show is not of the rules in the editor. */
  #dropTable(): void {
    clearTimeout(this.#timer);
    this.#picture.freeze();
    this.#solver.stop();
    this.#findings.stop();
    this.#setPanels(false);
  }

  #setPanels(areUsable: boolean): void {
    document.querySelectorAll<HTMLElement>(".needs-table").forEach((panel) => (panel.inert = !areUsable));
  }

  #solveAfter(delay: number): void {
    this.#dropTable();
    this.#status.end("Solving…");
    this.#timer = setTimeout(
      () =>
        void attempt(
          () => this.#solve(),
          (failure) => this.#fail(failure),
        ),
      delay,
    );
  }

  #fail(failure: Failed): void {
    this.#status.end("Not solved.");
    this.#status.fail(failure);
    this.#form.editor.underline(failure.remark ? [failure.remark] : [], "error");
  }

  #try(work: () => Promise<void>): Promise<void> {
    return attempt(work, (failure) => this.#status.fail(failure));
  }

  async #solve(): Promise<void> {
    this.#status.begin();
    this.#remember();
    const irregular = await this.#describe();
    const [source, started] = [this.#form.source, performance.now()];
    this.#status.watch(irregular, commandFor(source, this.#form.name));
    const info = await this.#solver.call("solve", source);
    await this.#show(info, `Solved ${count(info.cells, "cell")} in ${time(performance.now() - started)}`);
  }

  /** Shows the parameters and the warnings, and says whether the rules are irregular. */
  async #describe(): Promise<boolean> {
    const form = this.#form;
    // The fields must be there to mend, even if what is typed in one is at fault.
    if (form.source.parameters.size > 0) {
      const showPlain = async (): Promise<void> => {
        const { parameters } = await this.#solver.call("describe", plainSource(form.source.rules));
        form.keepOnly(parameters.map(([name]) => name));
        form.showParameters(parameters);
      };
      await showPlain().catch((error: Error) => (error instanceof Failed ? undefined : Promise.reject(error)));
    }
    const { parameters, misere, warnings, irregular } = await this.#solver.call("describe", form.source);
    form.showParameters(parameters);
    form.showMisere(misere);
    form.editor.underline(warnings, "warning");
    this.#status.warn(warnings);
    return irregular;
  }

  async #show(info: TableInfo, words: string): Promise<void> {
    this.#status.end(`${words}. The table takes ${size(info.byteLength)}.`);
    // A position is kept only while it is written in the same way.
    const shape = info.axes.map(({ name }) => name).join();
    const wanted = (this.#shape ?? shape) === shape ? this.#asked : "";
    this.#shape = shape;
    byId("table-title", "h2").textContent = isBoard(info) ? "Board" : "Table";
    this.#setPanels(true);
    const answered = this.#position.setTable(info, wanted);
    this.#picture.setTable(info, !isBoard(info));
    const bytes = await this.#solver.call("bytes");
    await Promise.all([answered, this.#findings.study(bytes, info.rules !== null)]);
  }

  async #open(file: File): Promise<void> {
    const isTable = await holdsTable(file);
    this.#dropTable();
    this.#status.begin();
    const open = async (): Promise<void> => {
      if (!isTable) {
        return this.#load(plainSource(await this.#solver.call("readRules", file)), "");
      }
      await this.#showFile(await this.#solver.call("open", file), file.name);
    };
    await attempt(open, ({ message }) => {
      this.#status.end("Not opened.", true);
      this.#status.fail({ message: `${file.name}: ${message}`, remark: null });
    });
  }

  async #showFile(info: TableInfo, name: string): Promise<void> {
    const { parameters = {}, value = "", misere = false } = info.settings ?? {};
    const set = new Map(Object.entries(parameters).map(([own, given]) => [own, datum(given)]));
    this.#form.source = { rules: info.rules ?? "", parameters: set, value, misere };
    [this.#asked, this.#shape] = ["", undefined];
    if (info.rules !== null) {
      await this.#describe();
    }
    await this.#show(info, `Opened ${name}`);
  }

  get #wantsProof(): boolean {
    return this.#withProof.checked && !this.#withProof.disabled;
  }

  async #saveTable(): Promise<void> {
    const bytes = this.#wantsProof ? this.#solver.call("provedBytes", this.#form.source) : this.#solver.call("bytes");
    download(`${this.#form.name}.ptb`, await bytes);
  }

  async #saveHeader(): Promise<void> {
    download(`${this.#form.name}.h`, await this.#solver.call("header", this.#form.name, this.#wantsProof));
  }
}

byId("no-script", "p").remove();
const status = new Status();
try {
  await new Page(await load(), status).start();
} catch (error) {
  status.end("");
  status.fail({ message: `The solver could not start: ${(error as Error).message}`, remark: null });
}
