/** @jsxImportSource react */
import { Editor, EditorState, getDefaultKeyBinding } from "draft-js";
import "draft-js/dist/Draft.css";
import { type JSX, useRef, useState } from "react";
import { choosers, takeFrom, uploader } from "../uploads";
import { graphql } from "./backend";

export function Composer({ modal, posted }: { modal?: boolean; posted(): void }): JSX.Element {
  const [thread, setThread] = useState([EditorState.createEmpty()]);
  const texts = thread.map((state) => state.getCurrentContent().getPlainText());
  const previews = useRef<HTMLDivElement>(null);
  const [take] = useState(() => uploader(() => previews.current));
  const took = (files: Blob[], way: string): "handled" => {
    take(files, way);
    return "handled";
  };

  async function submit(): Promise<void> {
    for (const tweet_text of texts) await graphql("CreateTweet", { tweet_text });
    setThread([EditorState.moveFocusToEnd(EditorState.createEmpty())]);
    previews.current?.replaceChildren();
    posted();
  }

  return (
    <div className="composer">
      {thread.map((state, index) => (
        <div key={index}>
          <div data-testid={`tweetTextarea_${index}_label`} className="editor">
            <Editor
              editorState={state}
              onChange={(next) => setThread((states) => states.map((old, at) => (at === index ? next : old)))}
              webDriverTestID={`tweetTextarea_${index}`}
              ariaLabel="Post text"
              placeholder="What’s happening?"
              handlePastedFiles={(files) => took(files, "paste")}
              handleDroppedFiles={(_, files) => took(files, "drop")}
              keyBindingFn={(event) =>
                event.keyCode === 13 && (event.ctrlKey || event.metaKey) ? "submit" : getDefaultKeyBinding(event)
              }
              handleKeyCommand={(command) => {
                if (command !== "submit") return "not-handled";
                void submit();
                return "handled";
              }}
            />
          </div>
        </div>
      ))}
      <div data-testid="attachments" ref={previews} />
      <div ref={(slot) => void (slot && !slot.firstChild && slot.append(choosers(take)))} />
      <div className="tools">
        <input
          type="file"
          multiple
          aria-label="input"
          data-testid="fileInput"
          onInput={({ currentTarget, type }) => takeFrom(currentTarget, type, take)}
          onChange={({ currentTarget, type }) => takeFrom(currentTarget, type, take)}
        />
        {modal && (
          <button
            type="button"
            data-testid="addButton"
            onClick={() => setThread([...thread, EditorState.createEmpty()])}
          >
            Add
          </button>
        )}
        <button
          type="button"
          className="solid"
          data-testid={modal ? "tweetButton" : "tweetButtonInline"}
          disabled={!texts.join("")}
          onClick={submit}
        >
          Post
        </button>
      </div>
    </div>
  );
}
