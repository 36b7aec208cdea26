import { isField } from "./text";

/** Returns a function that focuses the editor with its caret where it is now, or else at the end. */
export function keepCaret(editor: HTMLElement): () => void {
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0 } = getSelection() ?? {};
  return () => {
    editor.focus();
    // A field remembers its caret; a rich editor would start again from the top.
    if (isField(editor)) return;
    if (anchorNode && focusNode && editor.contains(anchorNode) && editor.contains(focusNode)) {
      getSelection()?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
    } else {
      let last: Node = editor;
      while (last.lastChild) last = last.lastChild;
      getSelection()?.collapse(last, last instanceof Text ? last.length : 0);
    }
  };
}
