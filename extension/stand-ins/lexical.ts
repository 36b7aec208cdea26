// The editor that Facebook and Instagram use. It keeps its own state, so a draft survives only if its DOM is left alone.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerPlainText } from "@lexical/plain-text";
import { $getRoot, COMMAND_PRIORITY_HIGH, createEditor, KEY_ENTER_COMMAND } from "lexical";

export interface Editor {
  element: HTMLElement;
  /** From Lexical's state, as the site would post it. */
  text(): string;
  clear(): void;
}

/** With `onEnter`, plain Enter calls it, as in a comment box. */
export function lexicalEditor(label: string, onEnter?: () => void): Editor {
  const element = Object.assign(document.createElement("div"), {
    contentEditable: "true",
    role: "textbox",
    ariaLabel: label,
  });
  const editor = createEditor({ namespace: "stand-in" });
  editor.setRootElement(element);
  registerPlainText(editor);
  registerHistory(editor, createEmptyHistoryState(), 1000);
  const entered = (event: KeyboardEvent | null): boolean => {
    if (!onEnter || event?.shiftKey) return false;
    event?.preventDefault();
    onEnter();
    return true;
  };
  editor.registerCommand(KEY_ENTER_COMMAND, entered, COMMAND_PRIORITY_HIGH);
  return {
    element,
    text: () => editor.getEditorState().read(() => $getRoot().getTextContent()),
    clear: () => editor.update(() => $getRoot().clear()),
  };
}
