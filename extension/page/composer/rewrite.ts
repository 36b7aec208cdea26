// Editors keep a state of their own, so a change has to reach them as the person's would. It is then one step to undo.
import type { Rewrite } from "../../api/records";
import { pause } from "../../protocol/pacing";
import { unitsIn } from "../../protocol/spans";
import { askPaste } from "../bridge";
import { type Field, isField, pointAt, textIn } from "./text";

// Rich editors learn of the focus and the selection from events that come later, and redraw later still.
const SETTLE_MS = 50;
const PATIENCE_MS = 500;
// Draft.js still goes by keyCode and which.
const BACKSPACE = { key: "Backspace", code: "Backspace", keyCode: 8, which: 8, bubbles: true, cancelable: true };

// Editors differ in the spaces and breaks that they leave at a join.
const unspaced = (text: string): string => text.replace(/\s/g, "");

function replaceInField(field: Field, start: number, end: number, replacement: string): void {
  field.setSelectionRange(start, end);
  // Nothing else writes to a field's undo history.
  document.execCommand(replacement ? "insertText" : "delete", false, replacement);
}

async function replaceInEditor(editor: HTMLElement, start: number, end: number, replacement: string): Promise<void> {
  const text = textIn(editor);
  await pause(SETTLE_MS);
  const [from, to, selection] = [pointAt(editor, start), pointAt(editor, end), getSelection()];
  if (!from || !to || !selection || textIn(editor) !== text) return;
  const { promise: noticed, resolve } = Promise.withResolvers();
  document.addEventListener("selectionchange", resolve, { once: true });
  selection.setBaseAndExtent(...from, ...to);
  const selected = String(selection);
  await Promise.race([noticed, pause(PATIENCE_MS)]);
  await pause(SETTLE_MS);
  if (textIn(editor) !== text || String(selection) !== selected || document.activeElement !== editor) return;
  const redrawn = Promise.withResolvers();
  const observer = new MutationObserver(redrawn.resolve);
  observer.observe(editor, { subtree: true, childList: true, characterData: true });
  if (replacement) askPaste(replacement);
  else editor.dispatchEvent(new KeyboardEvent("keydown", BACKSPACE));
  await Promise.race([redrawn.promise, pause(PATIENCE_MS)]);
  observer.disconnect();
}

/** Only while the editor still holds `text`, which the rewrite was made for. Returns whether it now reads as promised. */
export async function applyRewrite(editor: HTMLElement, text: string, rewrite: Rewrite): Promise<boolean> {
  if (textIn(editor) !== text.trimEnd()) return false;
  const unit = unitsIn(text);
  const [start, end] = [unit(rewrite.start), unit(rewrite.end)];
  editor.focus();
  if (isField(editor)) replaceInField(editor, start, end, rewrite.replacement);
  else await replaceInEditor(editor, start, end, rewrite.replacement);
  return unspaced(textIn(editor)) === unspaced(text.slice(0, start) + rewrite.replacement + text.slice(end));
}
