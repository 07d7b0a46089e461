/** @file Connects the editor, the service and the views. */
import { showDiagnostics } from "./editor/diagnostics.js";
import { createSourceEditor, createViewer, replaceText } from "./editor/editors.js";
import { spirv } from "./editor/languages.js";
import { LineLinks, withoutLineTable } from "./editor/line-links.js";
import { byId, onClick } from "./page/dom.js";
import { onFiles, readFiles, readExample, saveFile } from "./page/files.js";
import { enableSplitter } from "./page/splitter.js";
import { attempt, copy, showFailure, showTranslated, showWorking } from "./page/status.js";
import { Tabs } from "./page/tabs.js";
import { enableThemeButton } from "./page/theme.js";
import { keepDraft, linkTo, restore } from "./page/workspace.js";
import { RunPanel } from "./run/run-panel.js";
import { enableKeyButton } from "./service/api-key.js";
import { Refusal, compileToBinary, translate } from "./service/client.js";
import { curlForCompile } from "./service/curl.js";
import { Latest } from "./service/latest.js";
import { Inspector } from "./views/inspector.js";
import { KernelsView } from "./views/kernels.js";

/** @import { Workspace } from "./page/workspace.js" */

/** Just longer than a held key takes to repeat, and about a translation's time on top. */
const TYPING_PAUSE_MS = 40;
const EXTRA_PAUSE_MS_PER_CHARACTER = 0.0001;

const fileName = byId("file-name", HTMLElement);
const profile = byId("profile", HTMLSelectElement);
const results = byId("results", HTMLElement);

const links = new LineLinks();
const editor = createSourceEditor(byId("source", HTMLElement), links.source, translateSoon);
const assembly = createViewer(byId("spirv-view", HTMLElement), "SPIR-V", [spirv, links.output]);
const inspector = new Inspector(currentModule);
const kernelsView = new KernelsView();
const runPanel = new RunPanel(currentModule);
const tabs = new Tabs(byId("tabs", HTMLElement), refreshView);
const translations = new Latest();
let typingTimer = 0;

function currentModule() {
  return { source: editor.state.doc.toString(), profile: profile.value };
}

/** @returns {Workspace} */
function workspace() {
  const name = fileName.textContent;
  return { ...currentModule(), name, view: tabs.selected, launch: runPanel.launch };
}

function translateSoon() {
  translations.cancel();
  clearTimeout(typingTimer);
  const pause = TYPING_PAUSE_MS + editor.state.doc.length * EXTRA_PAUSE_MS_PER_CHARACTER;
  typingTimer = setTimeout(translateNow, pause);
}

/** @returns {Promise<boolean>} whether the views now show the current source */
async function translateNow() {
  clearTimeout(typingTimer);
  const signal = translations.next();
  const module = currentModule();
  showWorking();
  try {
    const translated = await translate(module, signal);
    const { text, sourceLines } = withoutLineTable(translated.assembly);
    replaceText(assembly, text);
    links.connect(sourceLines);
    showDiagnostics(editor, translated.result.diagnostics);
    kernelsView.setTranslation(translated.result);
    runPanel.setKernels(translated.result.kernels, module.source);
    showTranslated(translated);
    results.classList.remove("stale");
    refreshView();
    return true;
  } catch (error) {
    if (!signal.aborted) {
      links.connect([]);
      showDiagnostics(editor, error instanceof Refusal ? error.diagnostics : []);
      showFailure(error);
      results.classList.add("stale");
    }
    return false;
  }
}

/** The costly views are drawn, or ask the service, only while they are shown. */
function refreshView() {
  if (tabs.selected === "kernels") {
    kernelsView.draw();
  }
  inspector.show(tabs.selected);
  if (tabs.selected === "run") {
    void runPanel.findDevices();
  }
}

/** @param {Partial<Workspace>} opened */
async function open(opened) {
  if (opened.source !== undefined) {
    replaceText(editor, opened.source);
    editor.dispatch({ selection: { anchor: 0 }, scrollIntoView: true });
    fileName.textContent = opened.name ?? "input.ptx";
  }
  for (const button of exampleButtons()) {
    button.ariaCurrent = String(`${button.dataset.example}.ptx` === fileName.textContent);
  }
  profile.value = opened.profile ?? profile.value;
  runPanel.reset(opened.launch);
  tabs.select(opened.view ?? tabs.selected);
  const translated = await translateNow();
  links.revealFirstLink(assembly);
  return translated;
}

function exampleButtons() {
  return byId("examples", HTMLElement).querySelectorAll("button");
}

async function run() {
  tabs.select("run");
  if (await translateNow()) {
    await runPanel.run();
  }
}

/** A link never launches its kernel: only the user's click does. */
async function start() {
  const restored = await attempt(restore);
  await open(restored ?? (await readExample("saxpy")));
}

for (const button of exampleButtons()) {
  onClick(button, async () => {
    const translated = await open(await readExample(button.dataset.example ?? ""));
    if (translated && tabs.selected === "run") {
      await runPanel.run();
    }
  });
}
onFiles(async (files) => open(await readFiles(files)));
onClick(byId("run", HTMLElement), run);
onClick(byId("share", HTMLElement), async () => copy(await linkTo(workspace()), "the link"));
onClick(byId("copy-curl", HTMLElement), () => copy(curlForCompile(workspace()), "the command"));
onClick(byId("download", HTMLElement), async () =>
  saveFile(fileName.textContent, await compileToBinary(currentModule())),
);
profile.addEventListener("change", translateNow);
window.addEventListener("hashchange", () => attempt(start));
window.addEventListener("pagehide", () => keepDraft(workspace()));
window.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      event.stopPropagation();
      void attempt(run);
    }
  },
  { capture: true },
);
enableKeyButton(translateNow);
enableThemeButton(byId("theme", HTMLElement));
enableSplitter(byId("splitter", HTMLElement), byId("panes", HTMLElement));
await attempt(start);
